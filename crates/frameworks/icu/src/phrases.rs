//! Phrases that are built on numbers and words: "3 hours", "in 3 hours" and "a, b, and c".

use std::ffi::c_char;
use std::mem::ManuallyDrop;
use std::ptr::null_mut;

use crate::calls::{Handle, Raw, Status, c_string, checked, filled_string, length, utf16};
use crate::library::functions;
use crate::number_format::NumberFormat;
use crate::{Result, version};

functions! {
    fn ureldatefmt_open(locale: *const c_char, numbers: Raw, width: Width, context: Capitalization, status: &mut Status) -> Raw;
    fn ureldatefmt_close(format: Raw);
    fn ureldatefmt_format(format: Raw, offset: f64, unit: TimeUnit, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ureldatefmt_formatNumeric(format: Raw, offset: f64, unit: TimeUnit, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ulistfmt_open(locale: *const c_char, status: &mut Status) -> Raw;
    fn ulistfmt_openForType(locale: *const c_char, kind: i32, width: Width, status: &mut Status) -> Raw;
    fn ulistfmt_close(format: Raw);
    fn ulistfmt_format(format: Raw, items: *const *const u16, lengths: *const i32, count: i32, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn unumf_openForSkeletonAndLocale(skeleton: *const u16, length: i32, locale: *const c_char, status: &mut Status) -> Raw;
    fn unumf_close(format: Raw);
    fn unumf_openResult(status: &mut Status) -> Raw;
    fn unumf_closeResult(result: Raw);
    fn unumf_formatDouble(format: Raw, number: f64, result: Raw, status: &mut Status);
    fn unumf_resultToString(result: Raw, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
}

/// Where the text will stand, which decides whether it starts with a capital.
#[derive(Clone, Copy, PartialEq, Default)]
#[repr(i32)]
pub enum Capitalization {
    #[default]
    None = 0x100,
    MiddleOfSentence,
    BeginningOfSentence,
    ListItem,
    Standalone,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Width {
    Wide,
    Short,
    Narrow,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum TimeUnit {
    Year,
    Month = 2,
    Week,
    Day,
    Hour,
    Minute,
    Second,
}

pub struct RelativeFormat(Handle);

impl RelativeFormat {
    pub fn open(
        locale: &str,
        numbers: Option<NumberFormat>,
        width: Width,
        context: Capitalization,
    ) -> Result<Self> {
        let locale = c_string(locale);
        let numbers = numbers.map_or(null_mut(), |numbers| ManuallyDrop::new(numbers).0.raw());
        // SAFETY: ICU takes over the number format, and the result is ours to close.
        unsafe {
            Handle::open(ureldatefmt_close, |status| {
                ureldatefmt_open(locale.as_ptr(), numbers, width, context, status)
            })
        }
        .map(Self)
    }

    /// "in 1 day".
    pub fn numeric(&self, offset: f64, unit: TimeUnit) -> Result<String> {
        // SAFETY: the format is open, and the buffer has that capacity.
        filled_string(|text, capacity, status| unsafe {
            ureldatefmt_formatNumeric(self.0.raw(), offset, unit, text, capacity, status)
        })
    }

    /// "tomorrow", or the numeric form where the language has no word.
    pub fn named(&self, offset: f64, unit: TimeUnit) -> Result<String> {
        // SAFETY: as above.
        filled_string(|text, capacity, status| unsafe {
            ureldatefmt_format(self.0.raw(), offset, unit, text, capacity, status)
        })
    }
}

/// "3 hours". It needs ICU 62.
pub fn duration(amount: f64, unit: TimeUnit, width: Width, locale: &str) -> Result<String> {
    let unit = [
        "year", "quarter", "month", "week", "day", "hour", "minute", "second",
    ][unit as usize];
    let width = ["full-name", "short", "narrow"][width as usize];
    let skeleton = utf16(&format!("measure-unit/duration-{unit} unit-width-{width}"));
    let (length, locale) = (length(&skeleton)?, c_string(locale));
    // SAFETY: the skeleton has that length, both objects are ours to close, and the buffer has that capacity.
    unsafe {
        let format = Handle::open(unumf_close, |status| {
            unumf_openForSkeletonAndLocale(skeleton.as_ptr(), length, locale.as_ptr(), status)
        })?;
        let result = Handle::open(unumf_closeResult, |status| unumf_openResult(status))?;
        checked(|status| unumf_formatDouble(format.raw(), amount, result.raw(), status))?;
        filled_string(|text, capacity, status| {
            unumf_resultToString(result.raw(), text, capacity, status)
        })
    }
}

/// "a, b, and c".
pub fn list(items: &[String], locale: &str) -> Result<String> {
    let locale = c_string(locale);
    // SAFETY: the result is ours to close.
    join(
        unsafe {
            Handle::open(ulistfmt_close, |status| {
                ulistfmt_open(locale.as_ptr(), status)
            })
        }?,
        items,
    )
}

/// "3 hours, 5 minutes". Before version 67, ICU's C interface does not know how a locale joins them.
pub fn list_of_units(items: &[String], width: Width, locale: &str) -> Result<String> {
    const UNITS: i32 = 2;
    if version() < 67 {
        return Ok(items.join(if width == Width::Narrow { " " } else { ", " }));
    }
    let locale = c_string(locale);
    // SAFETY: the result is ours to close.
    join(
        unsafe {
            Handle::open(ulistfmt_close, |status| {
                ulistfmt_openForType(locale.as_ptr(), UNITS, width, status)
            })
        }?,
        items,
    )
}

fn join(format: Handle, items: &[String]) -> Result<String> {
    let items: Vec<_> = items.iter().map(|item| utf16(item)).collect();
    let starts: Vec<_> = items.iter().map(|item| item.as_ptr()).collect();
    let lengths = items
        .iter()
        .map(|item| length(item))
        .collect::<Result<Vec<_>>>()?;
    let count = length(&items)?;
    // SAFETY: there are that many items, of those lengths, and the buffer has that capacity.
    filled_string(|text, capacity, status| unsafe {
        ulistfmt_format(
            format.raw(),
            starts.as_ptr(),
            lengths.as_ptr(),
            count,
            text,
            capacity,
            status,
        )
    })
}
