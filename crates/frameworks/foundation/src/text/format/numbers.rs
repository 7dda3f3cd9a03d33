//! One conversion's text: its digits, sign and padding, in C's form or a locale's.

use std::ffi::{CString, c_char, c_int};
use std::fmt::Write;
use std::sync::OnceLock;

use objrun_arch::variadic::HostList;
use objrun_formats::format_string::Flags;
use objrun_icu::number_format::{Attribute, NumberFormat, Style, Text};
use parking_lot::Mutex;

use crate::prelude::*;
use crate::text::recent::Recent;

/// A specifier, with the arguments of its `*`s read.
pub struct Field<'a> {
    pub conversion: u8,
    pub flags: Flags,
    pub width: usize,
    pub precision: Option<usize>,
    pub locale: Option<&'a AnyObject>,
}

#[inline]
fn repeat(buffer: &mut UnitBuffer, byte: u8, count: usize) {
    (0..count).for_each(|_| buffer.push_point(byte.into()));
}

impl Field<'_> {
    /// Appends a prefix, at least so many zeros, and a body, filled out to the width.
    #[inline]
    pub fn pad(&self, buffer: &mut UnitBuffer, prefix: &str, zeros: usize, body: Units) {
        let room = self.width.saturating_sub(prefix.len() + zeros + body.len());
        let (before, within, after) = match (self.flags.left, self.flags.zeros) {
            (true, _) => (0, 0, room),
            (false, true) => (0, room, 0),
            (false, false) => (room, 0, 0),
        };
        repeat(buffer, b' ', before);
        buffer.push_units(Units::Ascii(prefix));
        repeat(buffer, b'0', zeros + within);
        buffer.push_units(body);
        repeat(buffer, b' ', after);
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match (is_negative, self.flags.plus, self.flags.space) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (_, _, true) => " ",
            _ => "",
        }
    }

    /// The value is in the low `size` bits.
    pub fn push_integer(mut self, buffer: &mut UnitBuffer, bits: u64, size: u8) {
        let (high, unused) = (bits << (64 - size), 64 - size);
        let (prefix, value) = match self.conversion {
            b'd' => (
                self.sign((high as i64) < 0),
                (high as i64 >> unused).unsigned_abs(),
            ),
            b'p' => ("0x", bits),
            b'x' if self.flags.alternate && high != 0 => ("0x", high >> unused),
            b'X' if self.flags.alternate && high != 0 => ("0X", high >> unused),
            _ => ("", high >> unused),
        };
        let (mut decimal, mut other) = (itoa::Buffer::new(), [0; 22]);
        let digits = match self.conversion {
            _ if value == 0 && self.precision == Some(0) => "",
            b'd' | b'u' => decimal.format(value),
            b'o' => binary_digits(value, 3, b"01234567", &mut other),
            b'X' => binary_digits(value, 4, b"0123456789ABCDEF", &mut other),
            _ => binary_digits(value, 4, b"0123456789abcdef", &mut other),
        };
        self.flags.zeros &= self.precision.is_none();
        let needs_zero = self.conversion == b'o' && self.flags.alternate && digits != "0";
        let zeros =
            (self.precision.unwrap_or(0).saturating_sub(digits.len())).max(needs_zero.into());
        match self.conversion {
            b'd' | b'u' => self.push_decimal(buffer, prefix, zeros, digits),
            _ => self.pad(buffer, prefix, zeros, Units::Ascii(digits)),
        }
    }

    pub fn push_float(mut self, buffer: &mut UnitBuffer, bits: u128, is_long: bool) {
        let is_plain = self.conversion == b'f' && !is_long && !self.flags.alternate;
        let text = (is_plain
            .then(|| fixed(f64::from_bits(bits as u64), self.precision.unwrap_or(6)))
            .flatten())
        .unwrap_or_else(|| self.printed(bits, is_long));
        let magnitude = text.trim_start_matches('-');
        let sign = self.sign(magnitude.len() < text.len());
        if magnitude.starts_with(['n', 'N', 'i', 'I']) {
            self.flags.zeros = false;
            let sign = if magnitude.starts_with(['n', 'N']) {
                ""
            } else {
                sign
            };
            self.pad(buffer, sign, 0, Units::Ascii(magnitude));
        } else if let (b'a' | b'A', Some((base, rest))) =
            (self.conversion, magnitude.split_at_checked(2))
        {
            self.pad(buffer, &format!("{sign}{base}"), 0, Units::Ascii(rest));
        } else {
            self.push_decimal(buffer, sign, 0, magnitude);
        }
    }

    /// The host's `printf` of it, whatever locale the program has set.
    fn printed(&self, bits: u128, is_long: bool) -> String {
        unsafe extern "C" {
            fn vsnprintf(
                text: *mut u8,
                room: usize,
                format: *const c_char,
                list: &mut HostList,
            ) -> c_int;
        }
        static C_LOCALE: OnceLock<usize> = OnceLock::new();
        let mut format = String::from(if self.flags.alternate { "%#" } else { "%" });
        if let Some(precision) = self.precision {
            _ = write!(format, ".{precision}");
        }
        format.extend(
            is_long
                .then_some('L')
                .into_iter()
                .chain([self.conversion.into()]),
        );
        let format = CString::new(format).unwrap_or_default();
        let mut text = vec![0; 64];
        loop {
            // SAFETY: the list holds what the format takes, and the buffer has that room.
            let length = HostList::of_float(bits, |list| unsafe {
                let new = || {
                    libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), std::ptr::null_mut()) as usize
                };
                let old = libc::uselocale(*C_LOCALE.get_or_init(new) as _);
                let length = vsnprintf(text.as_mut_ptr(), text.len(), format.as_ptr(), list);
                libc::uselocale(old);
                length.max(0) as usize
            });
            if length < text.len() {
                text.truncate(length);
                return String::from_utf8(text).unwrap_or_default();
            }
            text.resize(length + 1, 0);
        }
    }

    #[inline]
    fn push_decimal(mut self, buffer: &mut UnitBuffer, sign: &str, zeros: usize, digits: &str) {
        let localized = self
            .locale
            .and_then(|locale| self.localized(locale, sign, zeros, digits));
        match localized {
            Some(text) => {
                self.flags.zeros = false;
                self.pad(buffer, "", 0, text.units());
            }
            None => self.pad(buffer, sign, zeros, Units::Ascii(digits)),
        }
    }

    fn localized(
        &self,
        locale: &AnyObject,
        sign: &str,
        zeros: usize,
        digits: &str,
    ) -> Option<UnitBuffer> {
        static FORMATS: Recent<(), Mutex<NumberFormat>> = Recent::new();
        let filling = match self.flags.zeros && !self.flags.left {
            true => self.width.saturating_sub(sign.len() + digits.len()),
            false => 0,
        };
        let zeros = zeros.max(filling);
        let Some(locale) = locale.as_kind::<NSLocale>() else {
            let point = locale
                .as_kind::<NSDictionary>()?
                .objectForKey(Some(ns!("NSDecimalSeparator")))?;
            let digits = digits.replace('.', &point.to_string());
            return Some(format!("{sign}{}{digits}", "0".repeat(zeros)).into());
        };
        let open = |name: &str| {
            NumberFormat::open(Style::Decimal, name)
                .ok()
                .map(Mutex::new)
        };
        let format = locale
            .localeIdentifier()
            .with_text(|name| FORMATS.get(name, (), || open(name)))?;
        let mut format = format.lock();
        let mut write = |sign: &str, zeros: usize, digits: &str| {
            let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
            let places = fraction.len().try_into().ok()?;
            format.set_attribute(
                Attribute::MinimumIntegerDigits,
                (zeros + whole.len()).try_into().ok()?,
            );
            format.set_attribute(Attribute::MaximumFractionDigits, places);
            format.set_attribute(Attribute::MinimumFractionDigits, places);
            let (own, kept) = if sign == "-" { (sign, "") } else { ("", sign) };
            let mut text = UnitBuffer::from(Units::Ascii(kept));
            text.push_units(Units::Wide(
                &format.format_decimal(&format!("{own}{digits}")).ok()?,
            ));
            Some(text)
        };
        let Some((mantissa, exponent)) = digits.split_once(['e', 'E']) else {
            return write(sign, zeros, digits);
        };
        let (exponent_sign, exponent) = exponent.split_at_checked(1)?;
        let (mut text, exponent) = (
            write(sign, zeros, mantissa)?,
            write(exponent_sign, 0, exponent)?,
        );
        text.push_str(&format.text(Text::Exponent).ok()?);
        text.push_units(exponent.units());
        Some(text)
    }
}

/// The digits of a value, each of so many bits.
fn binary_digits<'a>(mut value: u64, bits: u32, names: &[u8], room: &'a mut [u8; 22]) -> &'a str {
    let count = (value.max(1).ilog2() / bits + 1) as usize;
    for digit in room[..count].iter_mut().rev() {
        *digit = names[value as usize & (names.len() - 1)];
        value >>= bits;
    }
    str::from_utf8(&room[..count]).unwrap_or_default()
}

/// `%.*f`, exactly, for the values and precisions whose scaled digits fit in integers.
fn fixed(value: f64, precision: usize) -> Option<String> {
    let scale = 10u64.checked_pow(precision.try_into().ok()?)?;
    let bits = value.abs().to_bits();
    let scaled = if bits == 0 {
        0
    } else {
        let shift = 1075u64
            .checked_sub(bits >> 52)
            .filter(|shift| (1..128).contains(shift))?;
        let exact = u128::from(bits & ((1 << 52) - 1) | 1 << 52) * u128::from(scale);
        // A tie goes to the even digit.
        let rounded = (exact + (1 << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift;
        u64::try_from(rounded).ok()?
    };
    let mut text = String::with_capacity(24);
    text.extend(value.is_sign_negative().then_some('-'));
    text.push_str(itoa::Buffer::new().format(scaled / scale));
    if precision > 0 {
        // Adding the scale gives the fraction its leading zeros, after a one.
        text.push('.');
        text.push_str(&itoa::Buffer::new().format(scale.checked_add(scaled % scale)?)[1..]);
    }
    Some(text)
}
