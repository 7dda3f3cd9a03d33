//! libffi.

use std::ffi::CStr;

use crate::{HostLibrary, host};

const HOST: &CStr = c"libffi.so.8";

pub const LIBRARY: HostLibrary = HostLibrary::new("/usr/lib/libffi.dylib", "libffi8", &[HOST])
    .replacing(&EXPORTS)
    .with_variadic(crate::variadic::FFI);

/// The host's `ffi_closure` is longer, by the `endbr64` in its trampoline and padding.
extern "C" fn ffi_closure_alloc(size: usize, code: usize) -> usize {
    host!(HOST, ffi_closure_alloc(size.saturating_add(8), code))
}

objrun_exports::exports! {
    own: [ffi_closure_alloc],
}
