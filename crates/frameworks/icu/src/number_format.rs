//! Numbers as text: `unum.h`.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use crate::Result;
use crate::calls::{
    Handle, Raw, Status, c_string, checked, filled, filled_ascii, filled_string, length, utf16,
};
use crate::library::functions;
use crate::phrases::Capitalization;

functions! {
    fn unum_open(style: Style, pattern: *const u16, length: i32, locale: *const c_char, error: *mut c_void, status: &mut Status) -> Raw;
    fn unum_close(format: Raw);
    fn unum_formatInt64(format: Raw, number: i64, text: *mut u16, capacity: i32, field: *mut c_void, status: &mut Status) -> i32;
    fn unum_formatDouble(format: Raw, number: f64, text: *mut u16, capacity: i32, field: *mut c_void, status: &mut Status) -> i32;
    fn unum_formatDecimal(format: Raw, number: *const c_char, length: i32, text: *mut u16, capacity: i32, field: *mut c_void, status: &mut Status) -> i32;
    fn unum_parseDecimal(format: Raw, text: *const u16, length: i32, position: &mut i32, number: *mut c_char, capacity: i32, status: &mut Status) -> i32;
    fn unum_toPattern(format: Raw, is_localized: i8, pattern: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn unum_applyPattern(format: Raw, is_localized: i8, pattern: *const u16, length: i32, error: *mut c_void, status: &mut Status);
    fn unum_getAttribute(format: Raw, attribute: Attribute) -> i32;
    fn unum_setAttribute(format: Raw, attribute: Attribute, value: i32);
    fn unum_getDoubleAttribute(format: Raw, attribute: i32) -> f64;
    fn unum_setDoubleAttribute(format: Raw, attribute: i32, value: f64);
    fn unum_getTextAttribute(format: Raw, attribute: i32, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn unum_setTextAttribute(format: Raw, attribute: i32, text: *const u16, length: i32, status: &mut Status);
    fn unum_getSymbol(format: Raw, symbol: i32, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn unum_setSymbol(format: Raw, symbol: i32, text: *const u16, length: i32, status: &mut Status);
    fn unum_setContext(format: Raw, context: Capitalization, status: &mut Status);
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Style {
    Decimal = 1,
    Currency,
    Percent,
    Scientific,
    SpellOut,
    Ordinal,
    CurrencyCode = 10,
    CurrencyPlural,
    CurrencyAccounting,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Attribute {
    ParsesIntegersOnly,
    UsesGrouping,
    AlwaysShowsDecimalSeparator,
    MaximumIntegerDigits,
    MinimumIntegerDigits,
    MaximumFractionDigits = 6,
    MinimumFractionDigits,
    Multiplier = 9,
    GroupingSize,
    RoundingMode,
    Width = 13,
    PaddingPosition,
    SecondaryGroupingSize,
    UsesSignificantDigits,
    MinimumSignificantDigits,
    MaximumSignificantDigits,
    IsLenient,
    MinimumGroupingDigits = 22,
}

const ROUNDING_INCREMENT: i32 = 12;

/// What ICU calls a symbol, or from `PositivePrefix` on, a text attribute.
#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Text {
    DecimalSeparator,
    GroupingSeparator,
    Percent = 3,
    Minus = 6,
    Plus,
    Currency,
    InternationalCurrency,
    CurrencyDecimalSeparator,
    Exponent,
    PerMill,
    Infinity = 14,
    NotANumber,
    CurrencyGroupingSeparator = 17,
    PositivePrefix = 100,
    PositiveSuffix,
    NegativePrefix,
    NegativeSuffix,
    Padding,
    CurrencyCode,
}

impl Text {
    fn attribute(self) -> Option<i32> {
        Some(self as i32 - Self::PositivePrefix as i32).filter(|number| *number >= 0)
    }
}

pub struct NumberFormat(pub(crate) Handle);

impl NumberFormat {
    pub fn open(style: Style, locale: &str) -> Result<Self> {
        let locale = c_string(locale);
        // SAFETY: these styles take no pattern, and the result is ours to close.
        unsafe {
            Handle::open(unum_close, |status| {
                unum_open(style, null(), 0, locale.as_ptr(), null_mut(), status)
            })
        }
        .map(Self)
    }

    pub fn format_integer(&self, number: i64) -> Result<Vec<u16>> {
        // SAFETY: the format is open, the buffer has that capacity, and the field is optional.
        filled(|text, capacity, status| unsafe {
            unum_formatInt64(self.0.raw(), number, text, capacity, null_mut(), status)
        })
    }

    pub fn format_double(&self, number: f64) -> Result<Vec<u16>> {
        // SAFETY: as above.
        filled(|text, capacity, status| unsafe {
            unum_formatDouble(self.0.raw(), number, text, capacity, null_mut(), status)
        })
    }

    /// The number is written as in C, with any number of digits.
    pub fn format_decimal(&self, number: &str) -> Result<Vec<u16>> {
        let number = c_string(number);
        // SAFETY: as above, and a length of -1 means a C string.
        filled(|text, capacity, status| unsafe {
            unum_formatDecimal(
                self.0.raw(),
                number.as_ptr(),
                -1,
                text,
                capacity,
                null_mut(),
                status,
            )
        })
    }

    /// The number that the text starts with, written as in C, and how much of the text it took.
    pub fn parse(&self, text: &[u16]) -> Result<(String, usize)> {
        let (length, mut position) = (length(text)?, 0);
        let number = filled_ascii(|number, capacity, status| {
            position = 0;
            // SAFETY: the format is open, the text has that length, and the buffer that capacity.
            unsafe {
                unum_parseDecimal(
                    self.0.raw(),
                    text.as_ptr(),
                    length,
                    &mut position,
                    number,
                    capacity,
                    status,
                )
            }
        })?;
        Ok((number, position as usize))
    }

    pub fn pattern(&self) -> Result<String> {
        // SAFETY: the format is open, and the buffer has that capacity.
        filled_string(|pattern, capacity, status| unsafe {
            unum_toPattern(self.0.raw(), 0, pattern, capacity, status)
        })
    }

    pub fn set_pattern(&mut self, pattern: &str) -> Result<()> {
        let pattern = utf16(pattern);
        let length = length(&pattern)?;
        // SAFETY: the format is open, the pattern has that length, and the error is optional.
        checked(|status| unsafe {
            unum_applyPattern(
                self.0.raw(),
                0,
                pattern.as_ptr(),
                length,
                null_mut(),
                status,
            )
        })
    }

    /// Negative if it is not set, or if the style has no such thing.
    pub fn attribute(&self, attribute: Attribute) -> i32 {
        // SAFETY: the format is open.
        unsafe { unum_getAttribute(self.0.raw(), attribute) }
    }

    pub fn set_attribute(&mut self, attribute: Attribute, value: i32) {
        // ICU casts these two to its enumerations unchecked.
        let value = match attribute {
            Attribute::RoundingMode => value.clamp(0, 6),
            Attribute::PaddingPosition => value.clamp(0, 3),
            _ => value,
        };
        // SAFETY: the format is open.
        unsafe { unum_setAttribute(self.0.raw(), attribute, value) }
    }

    pub fn rounding_increment(&self) -> f64 {
        // SAFETY: the format is open.
        unsafe { unum_getDoubleAttribute(self.0.raw(), ROUNDING_INCREMENT) }
    }

    pub fn set_rounding_increment(&mut self, increment: f64) {
        // SAFETY: the format is open.
        unsafe { unum_setDoubleAttribute(self.0.raw(), ROUNDING_INCREMENT, increment) }
    }

    pub fn text(&self, which: Text) -> Result<String> {
        // SAFETY: the format is open, and the buffer has that capacity.
        filled_string(|text, capacity, status| unsafe {
            match which.attribute() {
                Some(attribute) => {
                    unum_getTextAttribute(self.0.raw(), attribute, text, capacity, status)
                }
                None => unum_getSymbol(self.0.raw(), which as i32, text, capacity, status),
            }
        })
    }

    pub fn set_text(&mut self, which: Text, text: &str) -> Result<()> {
        let mut text = utf16(text);
        let length = length(&text)?;
        // ICU reads three units of a currency code, whatever its length.
        text.extend([0; 4]);
        // SAFETY: the format is open, and the text has that length.
        checked(|status| unsafe {
            match which.attribute() {
                Some(attribute) => {
                    unum_setTextAttribute(self.0.raw(), attribute, text.as_ptr(), length, status)
                }
                None => unum_setSymbol(self.0.raw(), which as i32, text.as_ptr(), length, status),
            }
        })
    }

    pub fn set_capitalization(&mut self, capitalization: Capitalization) -> Result<()> {
        // SAFETY: the format is open.
        checked(|status| unsafe { unum_setContext(self.0.raw(), capitalization, status) })
    }
}
