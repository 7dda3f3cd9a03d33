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
            objrun_arch::pass_return_address!(2 => $body)
        }
    )*};
}
use with_caller;
