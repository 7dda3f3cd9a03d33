//! The calls that programs make to dyld, one module per header.

pub mod dlfcn;
pub mod dyld;
pub mod getsect;

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::NonNull;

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
