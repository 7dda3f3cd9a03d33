//! Writes a typed stream. Each value follows its type encoding. Strings are numbered in one table as
//! they first appear, and objects, classes and C strings in another.

use std::collections::HashMap;

use super::{Number, mark};

#[derive(Clone)]
pub struct Writer {
    out: Vec<u8>,
    strings: HashMap<Vec<u8>, usize>,
    classes: HashMap<String, usize>,
    object_count: usize,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            out: b"\x04\x0bstreamtyped\x81\xe8\x03".into(),
            strings: HashMap::new(),
            classes: HashMap::new(),
            object_count: 0,
        }
    }
}

impl Writer {
    /// What has been written since this was last called.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }

    fn integer(&mut self, value: i64) {
        let (mark, width) = match value {
            mark::FIRST_REFERENCE..=127 => (None, 1),
            -0x8000..=0x7fff => (Some(mark::TWO_BYTES), 2),
            -0x8000_0000..=0x7fff_ffff => (Some(mark::FOUR_BYTES), 4),
            _ => (Some(mark::EIGHT_BYTES), 8),
        };
        self.out.extend(mark);
        self.out.extend(&value.to_le_bytes()[..width]);
    }

    /// As in NeXT's, an unsigned number is written as the signed one of its size with the same bits.
    pub fn number(&mut self, letter: u8, value: Number) {
        match (letter, value) {
            (b'c' | b'C' | b'B', Number::Integer(value)) => self.out.push(value as u8),
            (b'S', Number::Integer(value)) => self.integer((value as i16).into()),
            (b'I' | b'L', Number::Integer(value)) => self.integer((value as i32).into()),
            (_, Number::Integer(value)) => self.integer(value),
            (_, Number::Real(value)) if f64::from(value as i32).to_bits() == value.to_bits() => {
                self.integer(value as i64)
            }
            (b'f', Number::Real(value)) => self
                .out
                .extend([mark::REAL].into_iter().chain((value as f32).to_le_bytes())),
            (_, Number::Real(value)) => self
                .out
                .extend([mark::REAL].into_iter().chain(value.to_le_bytes())),
        }
    }

    pub fn nil(&mut self) {
        self.out.push(mark::NIL);
    }

    pub fn reference(&mut self, number: usize) {
        self.integer(number as i64 + mark::FIRST_REFERENCE);
    }

    pub fn counted_bytes(&mut self, bytes: &[u8]) {
        self.integer(bytes.len() as i64);
        self.out.extend_from_slice(bytes);
    }

    /// A type encoding, a selector or a name.
    pub fn shared_string(&mut self, text: &[u8]) {
        if let Some(&number) = self.strings.get(text) {
            return self.reference(number);
        }
        self.strings.insert(text.into(), self.strings.len());
        self.out.push(mark::NEW);
        self.counted_bytes(text);
    }

    pub fn c_string(&mut self, text: &[u8]) {
        self.begin_object();
        self.shared_string(text);
    }

    /// Gives its number. Its class follows.
    pub fn begin_object(&mut self) -> usize {
        self.out.push(mark::NEW);
        self.object_count += 1;
        self.object_count - 1
    }

    pub fn end_object(&mut self) {
        self.out.push(mark::END);
    }

    /// The name and version of the class, and then of each ancestor.
    pub fn class(&mut self, lineage: Vec<(String, u32)>) {
        for (name, version) in lineage {
            if let Some(&number) = self.classes.get(&name) {
                return self.reference(number);
            }
            let number = self.begin_object();
            self.shared_string(name.as_bytes());
            self.integer(version.into());
            self.classes.insert(name, number);
        }
        self.nil();
    }
}
