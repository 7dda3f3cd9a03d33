//! Telling a document's Unicode encoding from its first bytes, and decoding it.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
    Utf32 { is_big_endian: bool },
}

impl Encoding {
    /// With the bytes after any byte order mark. Without one, the text must begin with ASCII.
    pub fn detect(bytes: &[u8]) -> (Self, &[u8]) {
        let (encoding, mark) = match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0, 0, 0xfe, 0xff, ..] => (
                Self::Utf32 {
                    is_big_endian: true,
                },
                4,
            ),
            [0xff, 0xfe, 0, 0, ..] => (
                Self::Utf32 {
                    is_big_endian: false,
                },
                4,
            ),
            [0xfe, 0xff, ..] => (
                Self::Utf16 {
                    is_big_endian: true,
                },
                2,
            ),
            [0xff, 0xfe, ..] => (
                Self::Utf16 {
                    is_big_endian: false,
                },
                2,
            ),
            [0, 0, 0, _, ..] => (
                Self::Utf32 {
                    is_big_endian: true,
                },
                0,
            ),
            [_, 0, 0, 0, ..] => (
                Self::Utf32 {
                    is_big_endian: false,
                },
                0,
            ),
            [0, _, ..] => (
                Self::Utf16 {
                    is_big_endian: true,
                },
                0,
            ),
            [_, 0, ..] => (
                Self::Utf16 {
                    is_big_endian: false,
                },
                0,
            ),
            _ => (Self::Utf8, 0),
        };
        (encoding, &bytes[mark..])
    }
}

/// The error is the text before the fault.
pub fn decode(encoding: Encoding, bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match encoding {
        Encoding::Utf8 => (std::str::from_utf8(bytes).map(Cow::Borrowed))
            .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
        Encoding::Utf16 { is_big_endian } => {
            let read = if is_big_endian {
                u16::from_be_bytes
            } else {
                u16::from_le_bytes
            };
            let (units, rest) = bytes.as_chunks();
            collect(
                char::decode_utf16(units.iter().copied().map(read)).map(Result::ok),
                rest,
            )
        }
        Encoding::Utf32 { is_big_endian } => {
            let read = if is_big_endian {
                u32::from_be_bytes
            } else {
                u32::from_le_bytes
            };
            let (units, rest) = bytes.as_chunks();
            collect(units.iter().copied().map(read).map(char::from_u32), rest)
        }
    }
}

fn collect(
    characters: impl Iterator<Item = Option<char>>,
    rest: &[u8],
) -> Result<Cow<'static, str>, String> {
    let mut text = String::new();
    for character in characters {
        match character {
            Some(character) => text.push(character),
            None => return Err(text),
        }
    }
    if rest.is_empty() {
        Ok(text.into())
    } else {
        Err(text)
    }
}
