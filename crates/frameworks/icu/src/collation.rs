//! A language's order of strings.

use std::cmp::Ordering;
use std::ffi::c_char;

use crate::Result;
use crate::calls::{Handle, Raw, Status, c_string, checked, length};
use crate::library::functions;

functions! {
    fn ucol_open(locale: *const c_char, status: &mut Status) -> Raw;
    fn ucol_close(collator: Raw);
    fn ucol_setAttribute(collator: Raw, attribute: i32, value: i32, status: &mut Status);
    fn ucol_strcoll(collator: Raw, left: *const u16, left_length: i32, right: *const u16, right_length: i32) -> i32;
    fn ucol_strcollUTF8(collator: Raw, left: *const u8, left_length: i32, right: *const u8, right_length: i32, status: &mut Status) -> i32;
}

// `UColAttribute` and `UColAttributeValue`.
const CASE_LEVEL: i32 = 3;
const NORMALIZATION: i32 = 4;
const STRENGTH: i32 = 5;
const NUMERIC: i32 = 7;
const PRIMARY: i32 = 0;
const SECONDARY: i32 = 1;
const ON: i32 = 17;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct CollationOptions {
    pub ignores_case: bool,
    pub ignores_accents: bool,
    pub is_numeric: bool,
}

pub struct Collator(Handle);

// SAFETY: it is only used to compare, which ICU documents as thread-safe.
unsafe impl Sync for Collator {}

impl Collator {
    pub fn new(locale: &str, options: CollationOptions) -> Result<Self> {
        let locale = c_string(locale);
        // SAFETY: the name is a C string.
        let handle =
            unsafe { Handle::open(ucol_close, |status| ucol_open(locale.as_ptr(), status)) }?;
        let settings = [
            (true, NORMALIZATION, ON),
            (options.is_numeric, NUMERIC, ON),
            (options.ignores_case, STRENGTH, SECONDARY),
            (options.ignores_accents, STRENGTH, PRIMARY),
            (
                options.ignores_accents && !options.ignores_case,
                CASE_LEVEL,
                ON,
            ),
        ];
        for (_, attribute, value) in settings.into_iter().filter(|setting| setting.0) {
            // SAFETY: it is open.
            checked(|status| unsafe { ucol_setAttribute(handle.raw(), attribute, value, status) })?;
        }
        Ok(Self(handle))
    }

    pub fn order(&self, left: &[u16], right: &[u16]) -> Result<Ordering> {
        // SAFETY: it is open, and the texts have those lengths.
        let order = unsafe {
            ucol_strcoll(
                self.0.raw(),
                left.as_ptr(),
                length(left)?,
                right.as_ptr(),
                length(right)?,
            )
        };
        Ok(order.cmp(&0))
    }

    pub fn order_utf8(&self, left: &str, right: &str) -> Result<Ordering> {
        let lengths = (length(left.as_bytes())?, length(right.as_bytes())?);
        // SAFETY: as in `order`.
        checked(|status| unsafe {
            ucol_strcollUTF8(
                self.0.raw(),
                left.as_ptr(),
                lengths.0,
                right.as_ptr(),
                lengths.1,
                status,
            )
            .cmp(&0)
        })
    }
}
