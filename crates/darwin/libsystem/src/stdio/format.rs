//! The format language of `printf` and `wprintf`, in Darwin's dialect.
//!
//! It differs from glibc's in null pointers and strings, the sign of NaN, zero-padded strings and
//! `%D`, `%O` and `%U`. Only the digits of floating-point numbers come from glibc.

use std::io::Write;

use super::conversion::{Conversion, Parser, Source};
use super::unit::Unit;
use crate::prelude::*;
use crate::wchar::Wide;

struct Printer<'a, U> {
    sink: &'a mut dyn FnMut(&[U]) -> Result<()>,
    count: usize,
}

impl<U: Unit> Printer<'_, U> {
    fn put(&mut self, units: &[U]) -> Result<()> {
        self.count += units.len();
        require(self.count <= c_int::MAX as usize, libc::EOVERFLOW)?;
        if units.is_empty() {
            Ok(())
        } else {
            (self.sink)(units)
        }
    }

    fn repeat(&mut self, byte: u8, mut count: usize) -> Result<()> {
        while count > 0 {
            let run = [U::from(byte); 32];
            let length = count.min(run.len());
            self.put(&run[..length])?;
            count -= length;
        }
        Ok(())
    }

    /// Prints `prefix`, `zeros` zeros and `body`, padded to the field's width.
    fn padded(&mut self, field: &Conversion, prefix: &str, zeros: usize, body: &[U]) -> Result<()> {
        let padding = field
            .width
            .saturating_sub(prefix.len() + zeros + body.len());
        let (before, more_zeros, after) = match field {
            Conversion { left: true, .. } => (0, 0, padding),
            Conversion { zero: true, .. } => (0, padding, 0),
            _ => (padding, 0, 0),
        };
        self.repeat(b' ', before)?;
        self.put(&U::widen(prefix.as_bytes()))?;
        self.repeat(b'0', zeros + more_zeros)?;
        self.put(body)?;
        self.repeat(b' ', after)
    }

    fn integer(&mut self, field: &mut Conversion, word: u64) -> Result<()> {
        let Conversion {
            letter,
            alternate,
            bits,
            sign,
            grouped,
            ..
        } = *field;
        let unused = if letter == b'p' { 0 } else { 64 - bits };
        let (signed, unsigned) = ((word << unused) as i64 >> unused, word << unused >> unused);
        let (prefix, magnitude) = match letter {
            b'd' | b'i' => (if signed < 0 { "-" } else { sign }, signed.unsigned_abs()),
            b'p' => ("0x", unsigned),
            b'x' if alternate && unsigned != 0 => ("0x", unsigned),
            b'X' if alternate && unsigned != 0 => ("0X", unsigned),
            _ => ("", unsigned),
        };
        let mut buffer = [0; 128];
        let digits = match letter {
            _ if magnitude == 0 && field.precision == Some(0) => &[],
            b'o' => digits::<8>(magnitude, b'a', &mut buffer),
            b'x' | b'p' => digits::<16>(magnitude, b'a', &mut buffer),
            b'X' => digits::<16>(magnitude, b'A', &mut buffer),
            _ if grouped => {
                let length = host!(snprintf(&mut buffer, 128, c"%'lu", magnitude) -> c_int);
                &buffer[..length as usize]
            }
            _ => digits::<10>(magnitude, b'a', &mut buffer),
        };
        let octal_mark = letter == b'o' && alternate && digits != b"0";
        let zeros = field
            .precision
            .unwrap_or(0)
            .saturating_sub(digits.len())
            .max(octal_mark.into());
        field.zero &= field.precision.is_none();
        self.padded(field, prefix, zeros, &U::widen(digits))
    }

    fn float(&mut self, field: &mut Conversion) -> Result<()> {
        let bits = field.value;
        let Conversion {
            letter,
            long_double,
            ..
        } = *field;
        let is_nan = match long_double {
            true => crate::arch::float::classify_long_double(bits) == std::num::FpCategory::Nan,
            false => f64::from_bits(bits as u64).is_nan(),
        };
        if is_nan {
            field.zero = false;
            let name = if letter.is_ascii_uppercase() {
                b"NAN"
            } else {
                b"nan"
            };
            return self.padded(field, "", 0, &U::widen(name));
        }
        let format = host_format(field);
        let print = |into: &mut [u8]| {
            let room = into.len();
            objrun_arch::variadic::HostList::of_float(bits, |list| {
                check(host!(vsnprintf(into, room, &format, list) -> c_int))
            })
            .map(|length| length as usize)
        };
        let mut short = [0; 128];
        let length = print(&mut short)?;
        if length < short.len() {
            return self.put(&U::widen(&short[..length]));
        }
        let mut long = vec![0; length + 1];
        print(&mut long)?;
        self.put(&U::widen(&long[..length]))
    }

    fn string(&mut self, field: &Conversion, word: u64) -> Result<()> {
        let limit = field.precision.unwrap_or(usize::MAX);
        // SAFETY: the C caller's format says that this argument is a string.
        let (narrow, wide) = unsafe { (Ptr::from_word(word), Ptr::from_word(word)) };
        let text = match field.bits {
            _ if word == 0 => U::widen(&b"(null)"[..limit.min(6)]),
            64 => U::wide(&wide, limit)?,
            _ => U::narrow(&narrow, limit)?,
        };
        self.padded(field, "", 0, &text)
    }

    fn convert(&mut self, field: &mut Conversion) -> Result<()> {
        let word = field.value as u64;
        match field.letter {
            b'd' | b'i' | b'o' | b'p' | b'u' | b'x' | b'X' => self.integer(field, word),
            b's' => self.string(field, word),
            b'c' if field.bits == 64 && word as Wide != 0 => {
                let mut text = [word as Wide, 0];
                self.padded(field, "", 0, &U::wide(&Ptr::array(&mut text), usize::MAX)?)
            }
            b'c' => self.padded(field, "", 0, &[U::from(word as u8)]),
            b'n' => {
                let bytes = field.bits as usize / 8;
                // SAFETY: the C caller's format says that this argument points to such an integer.
                unsafe { Ptr::from_word(word).copy_from(&self.count.to_le_bytes()[..bytes]) };
                Ok(())
            }
            _ if field.class().is_some() => self.float(field),
            // `%%`, and any letter that has no meaning, prints itself.
            letter => self.padded(field, "", 0, &[U::from(letter)]),
        }
    }
}

fn digits<const BASE: u64>(mut number: u64, ten: u8, buffer: &mut [u8]) -> &[u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        let digit = (number % BASE) as u8;
        buffer[start] = if digit < 10 {
            b'0' + digit
        } else {
            ten + digit - 10
        };
        number /= BASE;
        if number == 0 {
            return &buffer[start..];
        }
    }
}

/// A floating-point conversion spelled for glibc, with its terminator.
fn host_format(field: &Conversion) -> [u8; 40] {
    let Conversion {
        left,
        zero,
        alternate,
        grouped,
        sign,
        long_double,
        letter,
        ..
    } = *field;
    let (mut format, mut scratch) = ([0; 40], [0; 20]);
    let mut rest = &mut format[..];
    // The longest format is 31 bytes, so no write is short.
    let mut add = |wanted: bool, part: &[u8]| _ = wanted.then(|| rest.write(part));
    add(true, b"%");
    add(true, sign.as_bytes());
    for (wanted, flag) in [
        (left, b"-"),
        (zero, b"0"),
        (alternate, b"#"),
        (grouped, b"'"),
    ] {
        add(wanted, flag);
    }
    add(
        field.width > 0,
        digits::<10>(field.width as u64, b'a', &mut scratch),
    );
    if let Some(precision) = field.precision {
        add(true, b".");
        add(true, digits::<10>(precision as u64, b'a', &mut scratch));
    }
    add(long_double, b"L");
    add(true, &[letter]);
    format
}

/// Formats into `sink`, and gives the number of units.
pub fn format<U: Unit>(
    format: &[U],
    list: &mut Arguments,
    sink: &mut dyn FnMut(&[U]) -> Result<()>,
) -> Result<usize> {
    let (mut source, mut field) = (Source::new(format, list), Conversion::default());
    let (mut parser, mut printer) = (Parser(format), Printer { sink, count: 0 });
    loop {
        printer.put(parser.literal())?;
        if parser.0.is_empty()
            || !parser.read(&mut field, &mut |position, class| {
                source.take(position, class)
            })?
        {
            return Ok(printer.count);
        }
        printer.convert(&mut field)?;
    }
}

/// Formats into a new vector.
pub fn to_vec<U: Unit>(text: &[U], list: &mut Arguments) -> Result<Vec<U>> {
    let mut output = Vec::new();
    format(text, list, &mut |units| {
        output
            .try_reserve(units.len())
            .map_err(|_| Errno(libc::ENOMEM))?;
        output.extend_from_slice(units);
        Ok(())
    })?;
    Ok(output)
}

/// Formats as much as fits in `capacity` units with a terminator, and gives the whole length.
pub fn to_buffer<U: Unit>(
    buffer: Ptr<U>,
    capacity: usize,
    text: &[U],
    list: &mut Arguments,
) -> Result<usize> {
    let (room, mut used) = (capacity.saturating_sub(1), 0);
    let result = format(text, list, &mut |units| {
        let kept = &units[..units.len().min(room - used)];
        buffer.at(used).copy_from(kept);
        used += kept.len();
        Ok(())
    });
    if capacity > 0 {
        buffer.at(used).set(U::from(0));
    }
    result
}
