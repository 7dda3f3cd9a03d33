//! Property lists. Each reader makes a [`Document`], and each writer takes one.
//!
//! Containers nest at most [`DEPTH_LIMIT`] deep. Reading takes time and memory in proportion to the
//! input, since what a binary list shares stays shared.

mod binary;
mod document;
mod gnustep;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod xml_reader;
mod xml_writer;

use std::borrow::Cow;

pub use binary::write as write_binary;
pub use document::{DEPTH_LIMIT, Document, Index, Value};
pub use text::read as read_text;
pub use xml_writer::write as write_xml;

use crate::unicode_text::{Encoding, decode};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Format {
    OpenStep,
    Xml,
    Binary,
}

/// What is wrong with the input, in a sentence.
pub type Result<T> = std::result::Result<T, String>;

/// Reads a list in whichever format it has.
pub fn read(bytes: &[u8]) -> Result<(Document, Format)> {
    if bytes.is_empty() {
        return Err("Cannot parse a NULL or zero-length data".into());
    }
    if bytes.starts_with(b"bplist0") {
        return Ok((binary::read(bytes)?, Format::Binary));
    }
    if let Some(document) = gnustep::read(bytes) {
        return Ok((document, Format::Binary));
    }
    let text = decode_text(bytes).ok_or("Conversion of string failed.")?;
    if xml_reader::recognizes(&text) {
        return Ok((xml_reader::read(&text)?, Format::Xml));
    }
    Ok((read_text(&text)?, Format::OpenStep))
}

/// Reads XML or OpenStep text that has been decoded already.
pub fn read_decoded(text: &str) -> Result<Document> {
    match xml_reader::recognizes(text) {
        true => xml_reader::read(text),
        false => read_text(text),
    }
}

fn decode_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, bytes) = Encoding::detect(bytes);
    let declaration = bytes.split(|&byte| byte == b'>').next()?;
    let is_latin1 = declaration.starts_with(b"<?xml")
        && (declaration.windows(11)).any(|name| {
            name[..10].eq_ignore_ascii_case(b"ISO-8859-1") && !name[10].is_ascii_digit()
        });
    match is_latin1 {
        true => Some(bytes.iter().map(|&byte| char::from(byte)).collect()),
        false => decode(encoding, bytes).ok(),
    }
}

/// The line that a byte is on, from 1.
fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

/// Skips what is not of the alphabet, and needs no padding.
fn decode_base64(text: &str) -> Option<Vec<u8>> {
    use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(DecodePaddingMode::RequireNone),
    );
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    LENIENT
        .decode(text.bytes().filter(is_digit).collect::<Vec<_>>())
        .ok()
}

/// Anything that fits 64 bits, signed or not, in decimal or after `0x`.
fn parse_integer(text: &str) -> Option<i128> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let (digits, radix) = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(digits) => (digits, 16),
        None => (digits, 10),
    };
    let size = i128::from(
        u64::from_str_radix(digits, radix)
            .ok()
            .filter(|_| !digits.starts_with('+'))?,
    );
    let value = if text.starts_with('-') { -size } else { size };
    (value >= i64::MIN.into()).then_some(value)
}
