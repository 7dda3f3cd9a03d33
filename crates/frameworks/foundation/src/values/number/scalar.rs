//! What a number holds, and how that converts, compares, hashes and prints.

use std::cmp::Ordering;
use std::ffi::c_void;
use std::fmt;

/// A number's value. `NSNumber::get` gives `Unsigned` only for one above `i64::MAX`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f32),
    Double(f64),
}

macro_rules! from {
    ($($case:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Number {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$case(value as _)
            }
        }
    )*)*};
}

from! {
    Bool: bool;
    Signed: i8, i16, i32, i64, isize;
    Unsigned: u8, u16, u32, u64, usize;
    Float: f32;
    Double: f64;
}

impl Number {
    /// The C value there, if the encoding is a number's.
    ///
    /// # Safety
    /// A value of that type is there.
    pub unsafe fn read(encoding: &[u8], place: *const c_void) -> Option<Self> {
        macro_rules! read {
            ($type:ty) => {
                // SAFETY: the caller's promise.
                unsafe { place.cast::<$type>().read_unaligned() }
            };
        }
        Some(match encoding {
            b"B" => (read!(u8) != 0).into(),
            b"c" => read!(i8).into(),
            b"s" => read!(i16).into(),
            b"i" | b"l" => read!(i32).into(),
            b"q" => read!(i64).into(),
            b"C" => read!(u8).into(),
            b"S" => read!(u16).into(),
            b"I" | b"L" => read!(u32).into(),
            b"Q" => read!(u64).into(),
            b"f" => read!(f32).into(),
            b"d" => read!(f64).into(),
            _ => return None,
        })
    }

    /// Stores it as C would convert it. False if the encoding is not a number's.
    ///
    /// # Safety
    /// There is room for a value of that type.
    pub unsafe fn write(self, encoding: &[u8], place: *mut c_void) -> bool {
        macro_rules! write {
            ($value:expr) => {
                // SAFETY: the caller's promise.
                unsafe { std::ptr::write_unaligned(place.cast(), $value) }
            };
        }
        match encoding {
            b"B" => write!(self.to_bool()),
            b"c" | b"C" => write!(self.to_i64() as i8),
            b"s" | b"S" => write!(self.to_i64() as i16),
            b"i" | b"I" | b"l" | b"L" => write!(self.to_i64() as i32),
            b"q" => write!(self.to_i64()),
            b"Q" => write!(self.to_u64()),
            b"f" => write!(self.to_f32()),
            b"d" => write!(self.to_f64()),
            _ => return false,
        }
        true
    }

    /// Its value, unless it is of a floating type.
    #[inline]
    pub fn integer(self) -> Option<i128> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Signed(value) => Some(value.into()),
            Self::Unsigned(value) => Some(value.into()),
            Self::Float(_) | Self::Double(_) => None,
        }
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::Signed(value) => value as f64,
            Self::Unsigned(value) => value as f64,
            Self::Float(value) => value.into(),
            Self::Double(value) => value,
        }
    }

    #[inline]
    pub fn to_f32(self) -> f32 {
        match self {
            Self::Signed(value) => value as f32,
            Self::Unsigned(value) => value as f32,
            _ => self.to_f64() as f32,
        }
    }

    /// An integer wraps, and a floating value saturates.
    #[inline]
    pub fn to_i64(self) -> i64 {
        (self.integer()).map_or_else(|| self.to_f64() as i64, |value| value as i64)
    }

    #[inline]
    pub fn to_u64(self) -> u64 {
        match self {
            Self::Float(0.0..) | Self::Double(0.0..) => self.to_f64() as u64,
            _ => self.to_i64() as u64,
        }
    }

    #[inline]
    pub fn to_bool(self) -> bool {
        self.to_f64() != 0.0
    }

    /// Compares the exact values. NaN equals itself, and is below any other.
    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        fn doubles(left: f64, right: f64) -> Ordering {
            (left.partial_cmp(&right)).unwrap_or_else(|| right.is_nan().cmp(&left.is_nan()))
        }
        // Rounding keeps order, so only a tie needs a closer look, and then the double is whole.
        let mixed = |integer: i128, double: f64| {
            doubles(integer as f64, double).then_with(|| integer.cmp(&(double as i128)))
        };
        match (self.integer(), other.integer()) {
            (Some(left), Some(right)) => left.cmp(&right),
            (Some(left), None) => mixed(left, other.to_f64()),
            (None, Some(right)) => mixed(right, self.to_f64()).reverse(),
            (None, None) => doubles(self.to_f64(), other.to_f64()),
        }
    }

    /// The same for equal values of any type.
    #[inline]
    pub fn hash_code(self) -> usize {
        const GOLDEN: usize = 2_654_435_761;
        let magnitude = self.to_f64().abs();
        match self.integer() {
            Some(value) => (value.unsigned_abs() as usize).wrapping_mul(GOLDEN),
            None if magnitude.is_nan() => 0,
            None if magnitude as usize as f64 == magnitude => {
                (magnitude as usize).wrapping_mul(GOLDEN)
            }
            None => (magnitude.to_bits() ^ magnitude.to_bits() >> 32) as usize,
        }
    }
}

/// As `-stringValue`.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Bool(value) => u8::from(value).fmt(formatter),
            Self::Signed(value) => value.fmt(formatter),
            Self::Unsigned(value) => value.fmt(formatter),
            Self::Float(value) => SignificantDigits(value.into(), 7).fmt(formatter),
            Self::Double(value) => SignificantDigits(value, 16).fmt(formatter),
        }
    }
}

/// Displays as C's `%.*g` does with that precision, whatever the C locale.
pub struct SignificantDigits(pub f64, pub usize);

impl fmt::Display for SignificantDigits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fn trimmed(text: &str) -> &str {
            match text.contains('.') {
                true => text.trim_end_matches('0').trim_end_matches('.'),
                false => text,
            }
        }
        let (value, decimals) = (self.0, self.1.saturating_sub(1));
        let scientific = format!("{value:.decimals$e}");
        let Some((digits, exponent)) = scientific.split_once('e') else {
            return formatter.write_str(&scientific.to_lowercase());
        };
        let exponent: isize = exponent.parse().map_err(|_| fmt::Error)?;
        match usize::try_from(decimals as isize - exponent) {
            Ok(places) if exponent >= -4 => {
                formatter.write_str(trimmed(&format!("{value:.places$}")))
            }
            _ => write!(formatter, "{}e{exponent:+03}", trimmed(digits)),
        }
    }
}
