//! Writes compact and pretty text, byte for byte as Apple does.

use std::fmt::Write;

use super::Number;
use crate::real_text::push_seventeen_digits;

/// Call [`Writer::member`] before each member of an array, and before each key.
pub struct Writer {
    out: String,
    is_pretty: bool,
    escapes_slashes: bool,
    depth: usize,
    is_first: bool,
}

impl Writer {
    pub fn new(is_pretty: bool, escapes_slashes: bool) -> Self {
        Self {
            out: String::new(),
            is_pretty,
            escapes_slashes,
            depth: 0,
            is_first: true,
        }
    }

    pub fn finish(self) -> String {
        self.out
    }

    /// How many containers are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn open(&mut self, bracket: char) {
        self.out.push(bracket);
        self.depth += 1;
        self.is_first = true;
    }

    pub fn close(&mut self, bracket: char) {
        self.depth -= 1;
        if self.is_pretty && self.is_first {
            self.out.push('\n');
        }
        self.is_first = false;
        self.break_line();
        self.out.push(bracket);
    }

    pub fn member(&mut self) {
        if !std::mem::take(&mut self.is_first) {
            self.out.push(',');
        }
        self.break_line();
    }

    fn break_line(&mut self) {
        if self.is_pretty {
            self.out.push('\n');
            self.out.extend(std::iter::repeat_n("  ", self.depth));
        }
    }

    pub fn key(&mut self, text: &str) {
        self.string(text);
        self.out.push_str(if self.is_pretty { " : " } else { ":" });
    }

    pub fn null(&mut self) {
        self.out.push_str("null");
    }

    pub fn boolean(&mut self, value: bool) {
        self.out.push_str(if value { "true" } else { "false" });
    }

    /// It must be finite.
    pub fn number(&mut self, value: Number) {
        match value {
            Number::Signed(value) => self.out.push_str(itoa::Buffer::new().format(value)),
            Number::Unsigned(value) => self.out.push_str(itoa::Buffer::new().format(value)),
            Number::Real(value) => push_seventeen_digits(&mut self.out, value),
            Number::Decimal(text) => self.out.push_str(text),
        }
    }

    pub fn string(&mut self, text: &str) {
        self.out.push('"');
        let mut start = 0;
        for (at, byte) in text.bytes().enumerate() {
            let letter = match byte {
                b'"' | b'\\' => byte,
                b'/' if self.escapes_slashes => byte,
                b' '.. => continue,
                0x08 => b'b',
                0x0c => b'f',
                b'\n' => b'n',
                b'\r' => b'r',
                b'\t' => b't',
                _ => b'u',
            };
            self.out.push_str(&text[start..at]);
            self.out.extend(['\\', letter.into()]);
            if letter == b'u' {
                _ = write!(self.out, "{byte:04x}");
            }
            start = at + 1;
        }
        self.out.push_str(&text[start..]);
        self.out.push('"');
    }
}
