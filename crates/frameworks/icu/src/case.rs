//! A language's rules of case.

use std::ffi::c_char;

use crate::Result;
use crate::calls::{Raw, Status, c_string, filled, length};
use crate::library::functions;

functions! {
    fn u_strToLower(result: *mut u16, capacity: i32, text: *const u16, length: i32, locale: *const c_char, status: &mut Status) -> i32;
    fn u_strToUpper(result: *mut u16, capacity: i32, text: *const u16, length: i32, locale: *const c_char, status: &mut Status) -> i32;
    fn u_strToTitle(result: *mut u16, capacity: i32, text: *const u16, length: i32, words: Raw, locale: *const c_char, status: &mut Status) -> i32;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
    Title,
}

impl Case {
    pub fn apply(self, text: &[u16], locale: &str) -> Result<Vec<u16>> {
        let (name, count) = (c_string(locale), length(text)?);
        let (text, locale) = (text.as_ptr(), name.as_ptr());
        // SAFETY: both buffers have their lengths, the name is a C string, and the iterator is optional.
        filled(|result, capacity, status| unsafe {
            match self {
                Self::Lower => u_strToLower(result, capacity, text, count, locale, status),
                Self::Upper => u_strToUpper(result, capacity, text, count, locale, status),
                Self::Title => u_strToTitle(
                    result,
                    capacity,
                    text,
                    count,
                    std::ptr::null_mut(),
                    locale,
                    status,
                ),
            }
        })
    }
}
