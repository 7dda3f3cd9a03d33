//! The format language of `printf` and `wprintf`, in Darwin's dialect.
//!
//! It differs from glibc's in null pointers and strings, the sign of NaN, zero-padded strings and
//! `%D`, `%O` and `%U`. Only the digits of floating-point numbers come from glibc.

use std::borrow::Cow;
use std::io::Write;

use crate::prelude::*;
use crate::wchar::{self, Wide};

/// Darwin's `NL_ARGMAX` is 9, but its `printf` takes any position.
const MAX_POSITION: usize = 4096;

/// A unit of output: a byte, or a wide character.
pub trait Unit: Copy + From<u8> + Into<u32> {
    /// At most `limit` units of a multibyte string.
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [Self]>>;
    /// At most `limit` units of a wide string, in whole characters.
    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [Self]>>;
    fn widen(bytes: &[u8]) -> Cow<'_, [Self]>;
}

impl Unit for u8 {
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [u8]>> {
        Ok(text.slice(linked!(strnlen(*text, limit) -> usize)).into())
    }

    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [u8]>> {
        wchar::encode(text.until(limit, |unit| unit == 0), limit).map(Cow::Owned)
    }

    fn widen(bytes: &[u8]) -> Cow<'_, [u8]> {
        bytes.into()
    }
}

impl Unit for Wide {
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [Wide]>> {
        wchar::decode(*text, limit).map(Cow::Owned)
    }

    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [Wide]>> {
        Ok(text.until(limit, |unit| unit == 0).into())
    }

    fn widen(bytes: &[u8]) -> Cow<'_, [Wide]> {
        bytes.iter().map(|&byte| Wide::from(byte)).collect()
    }
}

/// A width or precision.
#[derive(Clone, Copy, Default)]
enum Amount {
    #[default]
    Absent,
    Given(usize),
    /// `*`, or `*3$` with its position.
    Argument(Option<usize>),
}

#[derive(Clone, Copy, Default)]
enum Class {
    #[default]
    Word,
    Double,
    LongDouble,
}

/// One conversion, such as `%-8.3ld`.
#[derive(Default)]
struct Conversion {
    position: Option<usize>,
    left: bool,
    zero: bool,
    alternate: bool,
    grouped: bool,
    /// What precedes a number that is not negative.
    sign: &'static str,
    width: Amount,
    precision: Amount,
    /// The bits of an integer argument; 64 also marks a wide character or string.
    bits: u32,
    long_double: bool,
    letter: u8,
}

impl Conversion {
    fn class(&self) -> Option<Class> {
        match self.letter.to_ascii_lowercase() {
            b'a' | b'e' | b'f' | b'g' if self.long_double => Some(Class::LongDouble),
            b'a' | b'e' | b'f' | b'g' => Some(Class::Double),
            b'c' | b'd' | b'o' | b's' | b'u' | b'x' => Some(Class::Word),
            _ => matches!(self.letter, b'i' | b'n' | b'p').then_some(Class::Word),
        }
    }
}

struct Parser<'a, U>(&'a [U]);

impl<'a, U: Unit> Parser<'a, U> {
    fn peek(&self) -> u8 {
        self.0
            .first()
            .map_or(0, |&unit| unit.into().try_into().unwrap_or(b'?'))
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.0 = &self.0[found.into()..];
        found
    }

    /// The text before the next conversion.
    fn literal(&mut self) -> &'a [U] {
        let end = self
            .0
            .iter()
            .position(|&unit| unit.into() == u32::from(b'%'));
        let (text, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        text
    }

    fn number(&mut self) -> usize {
        let mut number = 0usize;
        while let digit @ b'0'..=b'9' = self.peek() {
            number = number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
            self.0 = &self.0[1..];
        }
        number
    }

    fn position(&mut self) -> Option<usize> {
        let mut ahead = Self(self.0);
        let position = ahead.number().checked_sub(1).filter(|_| ahead.eat(b'$'))?;
        *self = ahead;
        Some(position)
    }

    fn amount(&mut self) -> Amount {
        if self.eat(b'*') {
            Amount::Argument(self.position())
        } else {
            Amount::Given(self.number())
        }
    }

    /// The conversion that starts here, if any is left. As on Darwin, its parts come in any order.
    fn conversion(&mut self) -> Option<Conversion> {
        self.eat(b'%').then_some(())?;
        let mut conversion = Conversion {
            position: self.position(),
            bits: 32,
            ..Default::default()
        };
        loop {
            let byte = self.peek();
            if matches!(byte, b'1'..=b'9' | b'*') {
                conversion.width = self.amount();
                continue;
            }
            self.0 = self.0.get(1..)?;
            match byte {
                b'-' => conversion.left = true,
                b'0' => conversion.zero = true,
                b'#' => conversion.alternate = true,
                b'\'' => conversion.grouped = true,
                b'+' => conversion.sign = "+",
                b' ' if conversion.sign.is_empty() => conversion.sign = " ",
                b' ' => {}
                b'.' => conversion.precision = self.amount(),
                b'h' => conversion.bits = if conversion.bits == 16 { 8 } else { 16 },
                b'l' | b'q' | b'j' | b'z' | b't' => conversion.bits = 64,
                b'L' => conversion.long_double = true,
                b'C' | b'D' | b'O' | b'S' | b'U' => {
                    return Some(Conversion {
                        letter: byte.to_ascii_lowercase(),
                        bits: 64,
                        ..conversion
                    });
                }
                letter => {
                    return Some(Conversion {
                        letter,
                        ..conversion
                    });
                }
            }
        }
    }
}

/// The arguments. Numbered ones are all read first, since each one's place depends on the others.
struct Source<'a> {
    list: &'a mut Arguments,
    numbered: Vec<u128>,
    next: usize,
}

impl<'a> Source<'a> {
    fn new<U: Unit>(format: &[U], list: &'a mut Arguments) -> Result<Self> {
        let mut source = Self {
            list,
            numbered: Vec::new(),
            next: 0,
        };
        if !format.iter().any(|&unit| unit.into() == u32::from(b'$')) {
            return Ok(source);
        }
        let (mut parser, mut classes, mut next) = (Parser(format), Vec::new(), 0);
        while let (_, Some(conversion)) = (parser.literal(), parser.conversion()) {
            let amounts = [conversion.width, conversion.precision].map(|amount| match amount {
                Amount::Argument(position) => Some((position, Class::Word)),
                _ => None,
            });
            let value = conversion.class().map(|class| (conversion.position, class));
            for (position, class) in amounts.into_iter().chain([value]).flatten() {
                let index = position.unwrap_or(next);
                require(index < MAX_POSITION, libc::EINVAL)?;
                next = index + 1;
                classes.resize(classes.len().max(next), Class::Word);
                classes[index] = class;
            }
        }
        source.numbered = classes
            .into_iter()
            .map(|class| source.take(None, class))
            .collect();
        source.next = 0;
        Ok(source)
    }

    fn take(&mut self, position: Option<usize>, class: Class) -> u128 {
        let index = position.unwrap_or(self.next);
        self.next = index + 1;
        self.numbered
            .get(index)
            .copied()
            .unwrap_or_else(|| match class {
                Class::Word => self.list.word().into(),
                Class::Double => self.list.double().into(),
                Class::LongDouble => self.list.long_double(),
            })
    }

    fn amount(&mut self, amount: Amount) -> Result<Option<c_int>> {
        Ok(match amount {
            Amount::Absent => None,
            Amount::Given(given) => Some(given.try_into().map_err(|_| Errno(libc::EOVERFLOW))?),
            Amount::Argument(position) => Some(self.take(position, Class::Word) as c_int),
        })
    }
}

/// A conversion with its width and precision known.
struct Field {
    conversion: Conversion,
    width: usize,
    precision: Option<usize>,
}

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
    fn padded(&mut self, field: &Field, prefix: &str, zeros: usize, body: &[U]) -> Result<()> {
        let padding = field
            .width
            .saturating_sub(prefix.len() + zeros + body.len());
        let (before, more_zeros, after) = match field.conversion {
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

    fn integer(&mut self, mut field: Field, word: u64) -> Result<()> {
        let Conversion {
            letter,
            alternate,
            bits,
            sign,
            grouped,
            ..
        } = field.conversion;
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
        field.conversion.zero &= field.precision.is_none();
        self.padded(&field, prefix, zeros, &U::widen(digits))
    }

    fn float(&mut self, mut field: Field, mut bits: u128) -> Result<()> {
        let Conversion {
            letter,
            long_double,
            ..
        } = field.conversion;
        let is_nan = match long_double {
            true => bits >> 64 & 0x7fff == 0x7fff && (bits as u64) << 1 != 0,
            false => f64::from_bits(bits as u64).is_nan(),
        };
        if is_nan {
            field.conversion.zero = false;
            let name = if letter.is_ascii_uppercase() {
                b"NAN"
            } else {
                b"nan"
            };
            return self.padded(&field, "", 0, &U::widen(name));
        }
        let format = host_format(&field);
        let mut print = |into: &mut [u8]| {
            let (room, list) = (into.len(), &mut Arguments::of(&mut bits));
            check(host!(vsnprintf(into, room, &format, list) -> c_int))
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

    fn string(&mut self, field: &Field, word: u64) -> Result<()> {
        let limit = field.precision.unwrap_or(usize::MAX);
        let (narrow, wide) = (Ptr::from_word(word), Ptr::from_word(word));
        let text = match field.conversion.bits {
            _ if word == 0 => U::widen(&b"(null)"[..limit.min(6)]),
            64 => U::wide(&wide, limit)?,
            _ => U::narrow(&narrow, limit)?,
        };
        self.padded(field, "", 0, &text)
    }

    fn convert(&mut self, field: Field, value: u128) -> Result<()> {
        let word = value as u64;
        match field.conversion.letter {
            b'd' | b'i' | b'o' | b'p' | b'u' | b'x' | b'X' => self.integer(field, word),
            b's' => self.string(&field, word),
            b'c' if field.conversion.bits == 64 && word as Wide != 0 => {
                let mut text = [word as Wide, 0];
                self.padded(&field, "", 0, &U::wide(&Ptr::array(&mut text), usize::MAX)?)
            }
            b'c' => self.padded(&field, "", 0, &[U::from(word as u8)]),
            b'n' => {
                let bytes = field.conversion.bits as usize / 8;
                Ptr::from_word(word).copy_from(&self.count.to_le_bytes()[..bytes]);
                Ok(())
            }
            _ if field.conversion.class().is_some() => self.float(field, value),
            // `%%`, and any letter that has no meaning, prints itself.
            letter => self.padded(&field, "", 0, &[U::from(letter)]),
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
fn host_format(field: &Field) -> [u8; 40] {
    let Conversion {
        left,
        zero,
        alternate,
        grouped,
        sign,
        long_double,
        letter,
        ..
    } = field.conversion;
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
    let mut source = Source::new(format, list)?;
    let (mut parser, mut printer) = (Parser(format), Printer { sink, count: 0 });
    loop {
        printer.put(parser.literal())?;
        let Some(mut conversion) = parser.conversion() else {
            return Ok(printer.count);
        };
        let width = source.amount(conversion.width)?.unwrap_or(0);
        let precision = source
            .amount(conversion.precision)?
            .and_then(|given| given.try_into().ok());
        let value = conversion
            .class()
            .map_or(0, |class| source.take(conversion.position, class));
        conversion.left |= width < 0;
        printer.convert(
            Field {
                conversion,
                width: width.unsigned_abs() as usize,
                precision,
            },
            value,
        )?;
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
