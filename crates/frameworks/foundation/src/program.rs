//! The program that Foundation serves. To the kernel and glibc, a Mach-O one is just objrun.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;
use std::sync::OnceLock;

type FindSymbol = unsafe extern "C" fn(*const c_char) -> Option<NonNull<()>>;

static DARWIN: OnceLock<FindSymbol> = OnceLock::new();

/// objrun calls this as soon as it has loaded the library for a Mach-O program.
#[unsafe(no_mangle)]
extern "C" fn objrun_serve_mach_o(find: FindSymbol) {
    DARWIN.get_or_init(|| find);
}

pub fn is_mach_o() -> bool {
    DARWIN.get().is_some()
}

/// One of libSystem's symbols, spelled as in C, if the program is Mach-O.
pub fn darwin_symbol(name: &CStr) -> Option<NonNull<()>> {
    // SAFETY: the name is a C string.
    unsafe { DARWIN.get()?(name.as_ptr()) }
}
