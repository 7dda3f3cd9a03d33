//! Dates as text: `udat.h`, `udatpg.h` and `udateintervalformat.h`. A time is in milliseconds since 1970.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use crate::Result;
use crate::calendar::Calendar;
use crate::calls::{Handle, Raw, Status, c_string, checked, filled, filled_string, length, utf16};
use crate::library::functions;
use crate::phrases::Capitalization;

functions! {
    fn udat_open(time: i32, date: i32, locale: *const c_char, zone: *const u16, zone_length: i32, pattern: *const u16, pattern_length: i32, status: &mut Status) -> Raw;
    fn udat_close(format: Raw);
    fn udat_format(format: Raw, time: f64, text: *mut u16, capacity: i32, field: *mut c_void, status: &mut Status) -> i32;
    fn udat_parseCalendar(format: Raw, calendar: Raw, text: *const u16, length: i32, position: &mut i32, status: &mut Status);
    fn udat_toPattern(format: Raw, is_localized: i8, pattern: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn udat_setLenient(format: Raw, is_lenient: i8);
    fn udat_setContext(format: Raw, context: Capitalization, status: &mut Status);
    fn udat_getCalendar(format: Raw) -> Raw;
    fn udat_setCalendar(format: Raw, calendar: Raw);
    fn udat_set2DigitYearStart(format: Raw, time: f64, status: &mut Status);
    fn udat_countSymbols(format: Raw, kind: Symbols) -> i32;
    fn udat_getSymbols(format: Raw, kind: Symbols, index: i32, symbol: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn udat_setSymbols(format: Raw, kind: Symbols, index: i32, symbol: *const u16, length: i32, status: &mut Status);
    fn udatpg_open(locale: *const c_char, status: &mut Status) -> Raw;
    fn udatpg_close(generator: Raw);
    fn udatpg_getBestPattern(generator: Raw, skeleton: *const u16, length: i32, pattern: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn udatpg_getSkeleton(generator: Raw, pattern: *const u16, length: i32, skeleton: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn udtitvfmt_open(locale: *const c_char, skeleton: *const u16, skeleton_length: i32, zone: *const u16, zone_length: i32, status: &mut Status) -> Raw;
    fn udtitvfmt_close(format: Raw);
    fn udtitvfmt_format(format: Raw, from: f64, to: f64, text: *mut u16, capacity: i32, field: *mut c_void, status: &mut Status) -> i32;
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Style {
    None = -1,
    Full,
    Long,
    Medium,
    Short,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Symbols {
    Eras,
    Months,
    ShortMonths,
    Weekdays,
    ShortWeekdays,
    DayPeriods,
    LongEras = 7,
    NarrowMonths,
    NarrowWeekdays,
    StandaloneMonths,
    StandaloneShortMonths,
    StandaloneNarrowMonths,
    StandaloneWeekdays,
    StandaloneShortWeekdays,
    StandaloneNarrowWeekdays,
    Quarters,
    ShortQuarters,
    StandaloneQuarters,
    StandaloneShortQuarters,
}

impl Symbols {
    /// ICU numbers weekdays from one.
    fn first(self) -> i32 {
        use Symbols::*;
        matches!(
            self,
            Weekdays
                | ShortWeekdays
                | NarrowWeekdays
                | StandaloneWeekdays
                | StandaloneShortWeekdays
                | StandaloneNarrowWeekdays
        )
        .into()
    }
}

pub struct DateFormat(Handle);

impl DateFormat {
    pub fn with_styles(date: Style, time: Style, locale: &str) -> Result<Self> {
        Self::open(date as i32, time as i32, locale, "GMT", "")
    }

    pub fn with_pattern(pattern: &str, locale: &str, zone: &str) -> Result<Self> {
        const PATTERN: i32 = -2;
        Self::open(PATTERN, PATTERN, locale, zone, pattern)
    }

    fn open(date: i32, time: i32, locale: &str, zone: &str, pattern: &str) -> Result<Self> {
        let (locale, zone, pattern) = (c_string(locale), utf16(zone), utf16(pattern));
        let (zone_length, pattern_length) = (length(&zone)?, length(&pattern)?);
        // SAFETY: the texts have those lengths, and the result is ours to close.
        unsafe {
            Handle::open(udat_close, |status| {
                udat_open(
                    time,
                    date,
                    locale.as_ptr(),
                    zone.as_ptr(),
                    zone_length,
                    pattern.as_ptr(),
                    pattern_length,
                    status,
                )
            })
        }
        .map(Self)
    }

    pub fn pattern(&self) -> Result<String> {
        // SAFETY: the format is open, and the buffer has that capacity.
        filled_string(|pattern, capacity, status| unsafe {
            udat_toPattern(self.0.raw(), 0, pattern, capacity, status)
        })
    }

    pub fn format(&mut self, time: f64) -> Result<Vec<u16>> {
        // SAFETY: the format is open, the buffer has that capacity, and the field is optional.
        filled(|text, capacity, status| unsafe {
            udat_format(self.0.raw(), time, text, capacity, null_mut(), status)
        })
    }

    /// Sets the calendar's fields from the start of the text, and says how much of it was read.
    pub fn parse(&mut self, text: &[u16], calendar: &mut Calendar) -> Result<usize> {
        let (length, mut position) = (length(text)?, 0);
        // SAFETY: both are open, and the text has that length.
        checked(|status| unsafe {
            udat_parseCalendar(
                self.0.raw(),
                calendar.0.raw(),
                text.as_ptr(),
                length,
                &mut position,
                status,
            )
        })?;
        Ok(position as usize)
    }

    /// This also sets the calendar's leniency.
    pub fn set_lenient(&mut self, is_lenient: bool) {
        // SAFETY: the format is open.
        unsafe { udat_setLenient(self.0.raw(), is_lenient.into()) }
    }

    pub fn set_capitalization(&mut self, capitalization: Capitalization) -> Result<()> {
        // SAFETY: the format is open.
        checked(|status| unsafe { udat_setContext(self.0.raw(), capitalization, status) })
    }

    /// A copy.
    pub fn calendar(&self) -> Result<Calendar> {
        // SAFETY: the format is open, and has a calendar.
        unsafe { Calendar::copy_of(udat_getCalendar(self.0.raw())) }
    }

    pub fn set_calendar(&mut self, calendar: &Calendar) {
        // SAFETY: both are open, and the format takes a copy.
        unsafe { udat_setCalendar(self.0.raw(), calendar.0.raw()) }
    }

    pub fn set_two_digit_year_start(&mut self, time: f64) -> Result<()> {
        // SAFETY: the format is open.
        checked(|status| unsafe { udat_set2DigitYearStart(self.0.raw(), time, status) })
    }

    fn indexes(&self, kind: Symbols) -> std::ops::Range<i32> {
        // SAFETY: the format is open.
        kind.first()..unsafe { udat_countSymbols(self.0.raw(), kind) }
    }

    pub fn symbols(&self, kind: Symbols) -> Result<Vec<String>> {
        let symbol = |index| {
            // SAFETY: the format is open and has that symbol, and the buffer has that capacity.
            filled_string(|symbol, capacity, status| unsafe {
                udat_getSymbols(self.0.raw(), kind, index, symbol, capacity, status)
            })
        };
        self.indexes(kind).map(symbol).collect()
    }

    /// Replaces as many as both have.
    pub fn set_symbols(&mut self, kind: Symbols, symbols: &[String]) -> Result<()> {
        self.indexes(kind)
            .zip(symbols)
            .try_for_each(|(index, symbol)| {
                let symbol = utf16(symbol);
                let length = length(&symbol)?;
                // SAFETY: the format is open and has that symbol, and the new one has that length.
                checked(|status| unsafe {
                    udat_setSymbols(self.0.raw(), kind, index, symbol.as_ptr(), length, status)
                })
            })
    }
}

/// Turns skeletons, which only list fields, into a locale's patterns and back.
pub struct PatternGenerator(Handle);

impl PatternGenerator {
    pub fn open(locale: &str) -> Result<Self> {
        let locale = c_string(locale);
        // SAFETY: the result is ours to close.
        unsafe { Handle::open(udatpg_close, |status| udatpg_open(locale.as_ptr(), status)) }
            .map(Self)
    }

    pub fn pattern(&mut self, skeleton: &str) -> Result<String> {
        self.convert(udatpg_getBestPattern, skeleton)
    }

    pub fn skeleton(&mut self, pattern: &str) -> Result<String> {
        self.convert(udatpg_getSkeleton, pattern)
    }

    fn convert(
        &mut self,
        convert: unsafe fn(Raw, *const u16, i32, *mut u16, i32, &mut Status) -> i32,
        text: &str,
    ) -> Result<String> {
        let text = utf16(text);
        let length = length(&text)?;
        // SAFETY: the generator is open, the text has that length, and the buffer that capacity.
        filled_string(|result, capacity, status| unsafe {
            convert(
                self.0.raw(),
                text.as_ptr(),
                length,
                result,
                capacity,
                status,
            )
        })
    }
}

pub struct IntervalFormat(Handle);

impl IntervalFormat {
    pub fn open(skeleton: &str, locale: &str, zone: &str) -> Result<Self> {
        let (locale, skeleton, zone) = (c_string(locale), utf16(skeleton), utf16(zone));
        let (skeleton_length, zone_length) = (length(&skeleton)?, length(&zone)?);
        // SAFETY: the texts have those lengths, and the result is ours to close.
        unsafe {
            Handle::open(udtitvfmt_close, |status| {
                udtitvfmt_open(
                    locale.as_ptr(),
                    skeleton.as_ptr(),
                    skeleton_length,
                    zone.as_ptr(),
                    zone_length,
                    status,
                )
            })
        }
        .map(Self)
    }

    pub fn format(&mut self, from: f64, to: f64) -> Result<String> {
        // SAFETY: the format is open, the buffer has that capacity, and the field is optional.
        filled_string(|text, capacity, status| unsafe {
            udtitvfmt_format(self.0.raw(), from, to, text, capacity, null_mut(), status)
        })
    }
}
