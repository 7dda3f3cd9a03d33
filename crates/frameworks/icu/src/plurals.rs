//! Which of a language's plural forms a number takes.

use std::ffi::c_char;

use crate::Result;
use crate::calls::{Handle, Raw, Status, c_string, filled_string};
use crate::library::functions;

functions! {
    fn uplrules_open(locale: *const c_char, status: &mut Status) -> Raw;
    fn uplrules_close(rules: Raw);
    fn uplrules_select(rules: Raw, number: f64, keyword: *mut u16, capacity: i32, status: &mut Status) -> i32;
}

/// `zero`, `one`, `two`, `few`, `many` or `other`.
pub fn category(locale: &str, number: f64) -> Result<String> {
    let locale = c_string(locale);
    // SAFETY: the rules are ours to close, and the keyword's buffer has that capacity.
    unsafe {
        let rules = Handle::open(uplrules_close, |status| {
            uplrules_open(locale.as_ptr(), status)
        })?;
        filled_string(|keyword, capacity, status| {
            uplrules_select(rules.raw(), number, keyword, capacity, status)
        })
    }
}
