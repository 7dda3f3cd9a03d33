//! Apple's `NSDecimal`: a sign, a 128-bit mantissa, and a power of ten from -128 to 127.

mod arithmetic;
#[cfg(test)]
mod tests;
mod text;

use std::cmp::Ordering;

pub use arithmetic::{Calculated, Fault, Rounding};

/// Any bytes are a value. One with a sign and no mantissa is not a number.
#[repr(C)]
#[derive(Clone, Copy, Default, Debug)]
pub struct Decimal {
    /// From the lowest: 8 bits of exponent, 4 that count the mantissa's words, the sign, and whether it is compact.
    bits: u32,
    mantissa: [u16; 8],
}

const LENGTH_SHIFT: u32 = 8;
const NEGATIVE: u32 = 1 << 12;
const COMPACT: u32 = 1 << 13;

impl Decimal {
    pub const ZERO: Self = Self::new(false, 0, 0);
    pub const ONE: Self = Self::new(false, 1, 0);
    pub const MAX: Self = Self::new(false, u128::MAX, i8::MAX);
    pub const MIN: Self = Self::new(true, u128::MAX, i8::MAX);
    pub const NAN: Self = Self {
        bits: NEGATIVE,
        mantissa: [0; 8],
    };

    /// The number in compact form, with no zeros at the end of its mantissa.
    pub const fn new(is_negative: bool, mut mantissa: u128, mut exponent: i8) -> Self {
        if mantissa == 0 {
            return Self::exactly(false, 0, 0);
        }
        while mantissa.is_multiple_of(10) && exponent < i8::MAX {
            (mantissa, exponent) = (mantissa / 10, exponent + 1);
        }
        let mut number = Self::exactly(is_negative, mantissa, exponent);
        number.bits |= COMPACT;
        number
    }

    /// The number with these very parts.
    pub const fn exactly(is_negative: bool, mantissa: u128, exponent: i8) -> Self {
        let length = (u128::BITS - mantissa.leading_zeros()).div_ceil(u16::BITS);
        let sign = if is_negative && mantissa != 0 {
            NEGATIVE
        } else {
            0
        };
        let (mut words, mut index) = ([0; 8], 0);
        while index < length {
            words[index as usize] = (mantissa >> (index * u16::BITS)) as u16;
            index += 1;
        }
        Self {
            bits: exponent as u8 as u32 | length << LENGTH_SHIFT | sign,
            mantissa: words,
        }
    }

    pub fn from_integer(value: i128) -> Self {
        Self::new(value < 0, value.unsigned_abs(), 0)
    }

    /// The shortest decimal that gives this double back. A whole one within 64 bits keeps all its
    /// digits, and so equals the same integer. It is NaN if it is out of range.
    pub fn from_f64(value: f64) -> Self {
        match value.fract() == 0.0 && value.abs() <= u64::MAX as f64 {
            true => Self::from_integer(value as i128),
            false => Self::from_float_text(ryu::Buffer::new().format(value)),
        }
    }

    pub fn from_f32(value: f32) -> Self {
        Self::from_float_text(ryu::Buffer::new().format(value))
    }

    fn from_float_text(text: &str) -> Self {
        let scanned = Self::scan(text, ".").filter(|(_, length)| *length == text.len());
        scanned.map_or(Self::NAN, |(number, _)| number)
    }

    /// How many 16-bit words its mantissa has.
    pub fn length(self) -> usize {
        (self.bits >> LENGTH_SHIFT & 0xf).min(8) as usize
    }

    pub fn mantissa(self) -> u128 {
        let words = self.mantissa[..self.length()].iter().rev();
        words.fold(0, |sum, &word| sum << u16::BITS | u128::from(word))
    }

    pub fn exponent(self) -> i8 {
        self.bits as i8
    }

    pub fn is_negative(self) -> bool {
        self.bits & NEGATIVE != 0
    }

    pub fn is_nan(self) -> bool {
        self.is_negative() && self.length() == 0
    }

    pub fn compact(self) -> Self {
        match self.is_nan() {
            true => Self::NAN,
            false => Self::new(self.is_negative(), self.mantissa(), self.exponent()),
        }
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        if self.is_nan() {
            return f64::NAN;
        }
        let sign = if self.is_negative() { "-" } else { "" };
        let text = format!("{sign}{}e{}", self.mantissa(), self.exponent());
        text.parse().unwrap_or(f64::NAN)
    }

    /// The low bits of its whole part.
    pub fn to_wrapped_integer(self) -> i64 {
        let places = self.exponent().unsigned_abs().into();
        let magnitude = match self.exponent() {
            0.. => self.mantissa().wrapping_mul(10_u128.wrapping_pow(places)),
            _ => (10_u128.checked_pow(places)).map_or(0, |unit| self.mantissa() / unit),
        } as i64;
        if self.is_negative() {
            magnitude.wrapping_neg()
        } else {
            magnitude
        }
    }

    /// Its magnitude, if that is whole and fits.
    pub fn whole_magnitude(self) -> Option<u64> {
        let number = Some(self.compact()).filter(|number| !number.is_nan())?;
        let unit = 10_u128.checked_pow(number.exponent().try_into().ok()?)?;
        number.mantissa().checked_mul(unit)?.try_into().ok()
    }

    fn compare_magnitudes(self, other: Self) -> Ordering {
        let Ok(gap) = u32::try_from(i32::from(self.exponent()) - i32::from(other.exponent()))
        else {
            return other.compare_magnitudes(self).reverse();
        };
        let scaled = (10_u128.checked_pow(gap)).and_then(|unit| self.mantissa().checked_mul(unit));
        scaled.map_or(Ordering::Greater, |scaled| scaled.cmp(&other.mantissa()))
    }
}

/// NaN equals itself, and is below any number.
impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let sign = |number: &Self| match number.mantissa() {
            _ if number.is_nan() => -2,
            0 => 0,
            _ if number.is_negative() => -1,
            _ => 1,
        };
        sign(self).cmp(&sign(other)).then_with(|| match sign(self) {
            1 => self.compare_magnitudes(*other),
            -1 => other.compare_magnitudes(*self),
            _ => Ordering::Equal,
        })
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}
