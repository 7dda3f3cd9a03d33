//! The calls that programs make to dyld, one module to a subject.

pub mod addresses;
pub mod dlfcn;
pub mod dyld;
pub mod getsect;
mod header;
pub mod modules;
pub mod object_files;
pub mod versions;

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::NonNull;

/// Defines `$name` as `$body` with the caller's address as a third argument.
macro_rules! with_caller {
    ($($name:ident => $body:ident),*) => {$(
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            std::arch::naked_asm!(".cfi_startproc", "mov rdx, [rsp]", "jmp {}", ".cfi_endproc", sym $body)
        }
    )*};
}
use with_caller;

/// A C string argument, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(Option<NonNull<c_char>>);

impl Text {
    fn bytes(&self) -> Option<&[u8]> {
        // SAFETY: only a C caller can make a `Text`, and it promises a string that outlasts the call.
        self.0
            .map(|text| unsafe { CStr::from_ptr(text.as_ptr()) }.to_bytes())
    }

    fn path(&self) -> Option<&Path> {
        self.bytes().map(|bytes| OsStr::from_bytes(bytes).as_ref())
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path()
            .unwrap_or("NULL".as_ref())
            .display()
            .fmt(formatter)
    }
}
