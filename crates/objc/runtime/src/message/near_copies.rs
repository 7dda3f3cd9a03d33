//! Copies of a hot path, mapped beside callers that are far from the runtime.
//!
//! An executable and its shared libraries lie terabytes apart, and a call that goes there and back
//! takes twice as long. A copy serves the usual case, and goes on to the runtime for the rest.
//!
//! There is no lock. Threads that race may each map a copy, and all use the first.

use crate::support::code::map_code;
use crate::support::slot::Slot;

/// Between the longest branch measured to be fast, 2^34 bytes, and the shortest slow one, 2^38.
const NEAR: usize = 1 << 36;

/// One piece of code, for the one other region of the address space that calls it.
pub struct NearCopy(Slot<usize>);

impl NearCopy {
    pub const fn unmapped() -> Self {
        Self(Slot::new(0))
    }

    /// The address of a copy of `code()` that is near `caller`, unless the runtime itself is.
    pub fn serving(&self, caller: usize, code: impl FnOnce() -> Vec<u8>) -> Option<*const ()> {
        if caller.abs_diff(Self::unmapped as *const () as usize) < NEAR {
            return None;
        }
        if self.0.get() == 0 {
            // Where new code is forbidden, an address that is near nothing stops further tries.
            self.0
                .set_if(0, map_code(caller, &code(), 0).unwrap_or(usize::MAX));
        }
        (caller.abs_diff(self.0.get()) < NEAR).then(|| self.0.get() as *const ())
    }
}

/// A function's first `size` bytes, of which the last are replaced by `words`.
///
/// # Safety
/// The function is that long, and `T` has no padding.
pub unsafe fn filled_in<T>(template: *const (), size: usize, words: &T) -> Vec<u8> {
    let (words, words_size) = (std::ptr::from_ref(words).cast(), size_of::<T>());
    let parts = [(template, size - words_size), (words, words_size)];
    // SAFETY: the caller's promise, and code is readable.
    (parts.map(|(start, size)| unsafe { std::slice::from_raw_parts(start.cast::<u8>(), size) }))
        .concat()
}
