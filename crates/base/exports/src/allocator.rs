//! The allocator as the program sees it, which an inserted library may have replaced.
//!
//! A block that the system libraries hand to the program, or take from it, goes through here. What
//! they keep to themselves does not, so a replacement may itself call them.
//!
//! The functions are chosen once, before any of the program's code runs.

use std::ffi::c_void;
use std::sync::OnceLock;

#[derive(Clone, Copy)]
pub struct Allocator {
    pub malloc: unsafe extern "C" fn(usize) -> *mut c_void,
    pub realloc: unsafe extern "C" fn(*mut c_void, usize) -> *mut c_void,
    pub free: unsafe extern "C" fn(*mut c_void),
}

static CHOSEN: OnceLock<Allocator> = OnceLock::new();

/// The program's allocator. Outside a Mach-O program it is the host's.
#[inline]
pub fn get() -> Allocator {
    let (malloc, realloc, free) = (libc::malloc, libc::realloc, libc::free);
    *CHOSEN.get().unwrap_or(&Allocator {
        malloc,
        realloc,
        free,
    })
}

/// Chooses `original`, with each function exchanged for what the program's calls of it reach.
///
/// # Safety
/// `interposed` gives the address of a function of the same type as the one that it is given.
pub unsafe fn choose(original: Allocator, interposed: impl Fn(*const ()) -> *const ()) {
    unsafe fn exchanged<F: Copy>(function: F, by: impl Fn(*const ()) -> *const ()) -> F {
        // SAFETY: `F` is a function pointer, and `by` keeps its type.
        unsafe { std::mem::transmute_copy(&by(std::mem::transmute_copy(&function))) }
    }
    // SAFETY: the caller's promise.
    _ = CHOSEN.set(unsafe {
        Allocator {
            malloc: exchanged(original.malloc, &interposed),
            realloc: exchanged(original.realloc, &interposed),
            free: exchanged(original.free, &interposed),
        }
    });
}
