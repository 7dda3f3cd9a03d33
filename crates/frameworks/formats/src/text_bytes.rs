//! Text in the encodings that need no table: UTF-16, UTF-32, non-lossy ASCII and percent escapes.
//! No result is more than six times the size of its input.

use std::io::Write;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ByteOrder {
    Big,
    Little,
}

impl ByteOrder {
    pub const HOST: Self = if cfg!(target_endian = "big") {
        Self::Big
    } else {
        Self::Little
    };

    fn read(self, bytes: &[u8]) -> u32 {
        let shift_in = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
        match self {
            Self::Big => bytes.iter().fold(0, shift_in),
            Self::Little => bytes.iter().rev().fold(0, shift_in),
        }
    }

    /// Appends the low `size` bytes of a value.
    pub fn write(self, value: u32, size: usize, bytes: &mut Vec<u8>) {
        match self {
            Self::Big => bytes.extend(&value.to_be_bytes()[4 - size..]),
            Self::Little => bytes.extend(&value.to_le_bytes()[..size]),
        }
    }

    /// The order that a leading U+FEFF of `size` bytes shows, and what follows it.
    pub fn marked(bytes: &[u8], size: usize) -> Option<(Self, &[u8])> {
        let (mark, rest) = bytes.split_at_checked(size)?;
        let order = [Self::Big, Self::Little]
            .into_iter()
            .find(|order| order.read(mark) == 0xfeff)?;
        Some((order, rest))
    }
}

/// An odd byte at the end is dropped.
pub fn read_utf16(bytes: &[u8], order: ByteOrder) -> Vec<u16> {
    bytes
        .chunks_exact(2)
        .map(|unit| order.read(unit) as u16)
        .collect()
}

/// An unfinished unit at the end is dropped.
pub fn read_utf32(bytes: &[u8], order: ByteOrder) -> Option<String> {
    bytes
        .chunks_exact(4)
        .map(|unit| char::from_u32(order.read(unit)))
        .collect()
}

/// The number that the first `count` bytes spell, and the rest.
fn digits(bytes: &[u8], count: usize, radix: u32) -> Option<(u32, &[u8])> {
    let (digits, rest) = bytes.split_at_checked(count)?;
    let add = |value, digit: &u8| Some(value * radix + char::from(*digit).to_digit(radix)?);
    Some((digits.iter().try_fold(0, add)?, rest))
}

/// ASCII with `\\`, `\351` and `\u20ac`.
pub fn read_non_lossy_ascii(mut bytes: &[u8]) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(bytes.len());
    loop {
        let unit;
        (unit, bytes) = match bytes {
            [] => return Some(units),
            [b'\\', b'\\', rest @ ..] => (b'\\'.into(), rest),
            [b'\\', b'u' | b'U', rest @ ..] => digits(rest, 4, 16)?,
            [b'\\', rest @ ..] => digits(rest, 3, 8)?,
            [byte @ ..0x80, rest @ ..] => (u32::from(*byte), rest),
            _ => return None,
        };
        units.push(unit as u16);
    }
}

pub fn write_non_lossy_ascii(unit: u16, bytes: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    _ = match u8::try_from(unit) {
        Ok(b'\\') => bytes.write_all(br"\\"),
        Ok(byte @ (b' '..=b'~' | b'\t' | b'\n' | b'\r')) => bytes.write_all(&[byte]),
        Ok(byte) => write!(bytes, "\\{byte:03o}"),
        Err(_) => write!(bytes, "\\u{unit:04x}"),
    };
}

/// The bytes of the escapes that the text begins with, and the rest. `None` if a `%` among them lacks
/// its two digits.
pub fn read_percent_escapes(text: &str) -> Option<(Vec<u8>, &str)> {
    let mut bytes = Vec::new();
    while let [b'%', rest @ ..] = &text.as_bytes()[bytes.len() * 3..] {
        bytes.push(digits(rest, 2, 16)?.0 as u8);
    }
    let rest = &text[bytes.len() * 3..];
    Some((bytes, rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn units_come_back(units in prop::collection::vec(prop_oneof![0..256_u16, any::<u16>()], 0..40)) {
            let (mut ascii, mut wide) = (Vec::new(), vec![0xfe, 0xff]);
            for &unit in &units {
                write_non_lossy_ascii(unit, &mut ascii);
                ByteOrder::Big.write(unit.into(), 2, &mut wide);
            }
            let (order, wide) = ByteOrder::marked(&wide, 2).unwrap();
            prop_assert_eq!(&read_utf16(wide, order), &units);
            prop_assert_eq!(read_non_lossy_ascii(&ascii), Some(units));
        }
    }
}
