//! The calls that programs make to dyld, one module to a subject.

pub mod addresses;
pub mod dlfcn;
pub mod dyld;
pub mod getsect;
mod header;
pub mod modules;
pub mod object_files;
pub mod versions;

use objrun_exports::Text;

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
