//! Percent escapes.

use std::borrow::Cow;

use percent_encoding::{percent_decode_str, percent_encode_byte};

/// The ASCII characters that stand for themselves in some part of a URL.
#[derive(Clone, Copy)]
pub struct Allowed(u128);

impl Allowed {
    pub const NONE: Self = Self(0);
    const UNRESERVED: Self =
        Self::NONE.with(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~");
    pub const USER: Self = Self::UNRESERVED.with(b"!$&'()*+,;=");
    pub const HOST: Self = Self::USER.with(b":[]");
    /// A semicolon is valid in a path, but is escaped since it once began parameters.
    pub const PATH: Self = Self::USER.with(b":@/").without(b";");
    pub const QUERY: Self = Self::USER.with(b":@/?");
    pub const QUERY_ITEM: Self = Self::QUERY.without(b"&=");
    /// Whatever some part allows.
    pub const ANYWHERE: Self = Self::QUERY.with(b"#[]");

    /// Any byte that is not ASCII is ignored.
    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            if byte.is_ascii() {
                self.0 |= 1 << *byte;
            }
            bytes = rest;
        }
        self
    }

    pub const fn without(self, bytes: &[u8]) -> Self {
        Self(self.0 & !Self::NONE.with(bytes).0)
    }

    #[inline]
    pub fn contains(self, byte: u8) -> bool {
        byte.is_ascii() && self.0 >> byte & 1 == 1
    }

    pub fn characters(self) -> impl Iterator<Item = char> {
        (0..128)
            .filter(move |&byte| self.contains(byte))
            .map(char::from)
    }

    /// Whether the text has only these and whole escapes.
    pub fn admits(self, text: &str) -> bool {
        let bytes = text.as_bytes();
        (0..bytes.len()).all(|index| self.contains(bytes[index]) || begins_escape(&bytes[index..]))
    }

    /// Escapes every other byte.
    pub fn escape(self, text: impl AsRef<[u8]>) -> String {
        self.escape_unless(text.as_ref(), |_| false)
    }

    /// The same, but keeps the escapes that are there.
    pub fn escape_strays(self, text: impl AsRef<[u8]>) -> String {
        self.escape_unless(text.as_ref(), begins_escape)
    }

    fn escape_unless(self, bytes: &[u8], is_kept: impl Fn(&[u8]) -> bool) -> String {
        let mut text = String::with_capacity(bytes.len());
        for (index, &byte) in bytes.iter().enumerate() {
            match self.contains(byte) || is_kept(&bytes[index..]) {
                true => text.push(byte.into()),
                false => text.push_str(percent_encode_byte(byte)),
            }
        }
        text
    }
}

fn begins_escape(bytes: &[u8]) -> bool {
    matches!(bytes, [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

/// A stray percent sign stays.
pub fn unescaped_bytes(text: &str) -> Cow<'_, [u8]> {
    percent_decode_str(text).into()
}

/// `None` for a stray percent sign, or bytes that are not UTF-8.
pub fn unescaped(text: &str) -> Option<Cow<'_, str>> {
    let is_whole = |(index, _)| begins_escape(&text.as_bytes()[index..]);
    let decoded = percent_decode_str(text).decode_utf8().ok();
    decoded.filter(|_| text.match_indices('%').all(is_whole))
}
