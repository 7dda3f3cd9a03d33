//! Where words and sentences end, and where a line may.

use std::ffi::c_char;

use crate::Result;
use crate::calls::{Handle, Raw, Status, c_string, length};
use crate::library::functions;

functions! {
    fn ubrk_open(kind: i32, locale: *const c_char, text: *const u16, length: i32, status: &mut Status) -> Raw;
    fn ubrk_close(iterator: Raw);
    fn ubrk_next(iterator: Raw) -> i32;
}

/// `UBreakIteratorType`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Word = 1,
    Line = 2,
    Sentence = 3,
}

impl Break {
    /// The end of each piece of the text.
    pub fn ends(self, text: &[u16], locale: &str) -> Result<Vec<usize>> {
        let (locale, count) = (c_string(locale), length(text)?);
        let open = |status: &mut Status| {
            // SAFETY: the name is a C string, and the text outlives the iterator.
            unsafe { ubrk_open(self as i32, locale.as_ptr(), text.as_ptr(), count, status) }
        };
        // SAFETY: that is how it is closed.
        let iterator = unsafe { Handle::open(ubrk_close, open) }?;
        // SAFETY: it is open. It gives -1 when it is done.
        Ok(std::iter::from_fn(|| unsafe { ubrk_next(iterator.raw()) }.try_into().ok()).collect())
    }
}
