//! What runs at `exit`, or when an image is unloaded.

use std::ffi::c_int;

use crate::image::Loaded;
use crate::process::current;

type Destructor = extern "C-unwind" fn(u64);

unsafe extern "C-unwind" {
    fn __cxa_atexit(destructor: Destructor, argument: u64, image: u64) -> c_int;
    fn __cxa_finalize(image: u64);
}

/// Has `destructor` run at `exit`, or when the image with this header is unloaded.
///
/// glibc keeps the list. A Mach-O's `__dso_handle` is its header, so `__cxa_atexit` needs no help.
pub fn at_exit(destructor: Destructor, argument: u64, header: u64) -> c_int {
    // SAFETY: glibc only stores these, and `run_terminators` removes them before their code goes.
    unsafe { __cxa_atexit(destructor, argument, header) }
}

pub fn run_terminators(image: &Loaded) {
    // SAFETY: the image is still mapped, and each function is run only once.
    unsafe { __cxa_finalize(image.header) };
}

/// The function belongs to whichever image holds its code.
extern "C" fn atexit(function: Destructor) -> c_int {
    at_exit(
        function,
        0,
        current()
            .image_at(function as usize as u64)
            .map_or(0, |image| image.header),
    )
}

objrun_exports::exports! {
    own: [atexit, __cxa_atexit, __cxa_finalize],
}
