//! A property list as a table of values, in which a container names its members by index.
//!
//! Members are added before their container. So there are no cycles, and a value's depth and its
//! size with nothing shared are known when it is added.

use std::ops::Range;

pub const DEPTH_LIMIT: usize = 512;

/// How much larger than itself a document may become when what it shares is written out or copied.
const UNFOLDING_LIMIT: u64 = 1 << 28;
/// About the bytes that a value takes as an object or as XML, apart from its contents.
const VALUE_SIZE: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Index(pub(super) usize);

impl Index {
    /// It is below the document's [`Document::count`].
    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    /// It fits 64 bits, signed or not.
    Integer(i128),
    Float(f32),
    Real(f64),
    /// Seconds since 2001.
    Date(f64),
    /// A keyed archive's reference to an object.
    Uid(u32),
    Data(&'a [u8]),
    Text(&'a str),
    /// UTF-16. A document gives this only for text with an unpaired surrogate.
    Units(&'a [u16]),
    Array(&'a [Index]),
    Set(&'a [Index]),
    /// Keys and their values.
    Dictionary(&'a [[Index; 2]]),
}

impl<'a> Value<'a> {
    /// A dictionary's are its keys and values in turn.
    pub fn members(self) -> &'a [Index] {
        match self {
            Self::Array(members) | Self::Set(members) => members,
            Self::Dictionary(pairs) => pairs.as_flattened(),
            _ => &[],
        }
    }
}

enum Stored {
    Scalar(Value<'static>),
    Data(Range<usize>),
    Text(Range<usize>),
    Units(Box<[u16]>),
    Array(Range<usize>),
    Set(Range<usize>),
    Dictionary(Range<usize>),
}

struct Entry {
    stored: Stored,
    depth: usize,
    unfolded_size: u64,
}

/// The last value to be added is the root.
#[derive(Default)]
pub struct Document {
    entries: Vec<Entry>,
    text: String,
    bytes: Vec<u8>,
    members: Vec<Index>,
}

impl Document {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Of all its containers together.
    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// # Panics
    /// If the document is empty, which none from a reader is.
    pub fn root(&self) -> Index {
        Index(
            self.entries
                .len()
                .checked_sub(1)
                .expect("a document has a value"),
        )
    }

    pub fn add(&mut self, value: Value) -> Index {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
            all.extend_from_slice(more);
            all.len() - more.len()..all.len()
        }
        let (stored, size) = match value {
            Value::Null => (Stored::Scalar(Value::Null), 0),
            Value::Bool(value) => (Stored::Scalar(Value::Bool(value)), 0),
            Value::Integer(value) => (Stored::Scalar(Value::Integer(value)), 0),
            Value::Float(value) => (Stored::Scalar(Value::Float(value)), 0),
            Value::Real(value) => (Stored::Scalar(Value::Real(value)), 0),
            Value::Date(value) => (Stored::Scalar(Value::Date(value)), 0),
            Value::Uid(value) => (Stored::Scalar(Value::Uid(value)), 0),
            Value::Data(bytes) => (Stored::Data(append(&mut self.bytes, bytes)), bytes.len()),
            Value::Text(text) => {
                self.text.push_str(text);
                (
                    Stored::Text(self.text.len() - text.len()..self.text.len()),
                    text.len(),
                )
            }
            Value::Units(units) => match String::from_utf16(units) {
                Ok(text) => return self.add(Value::Text(&text)),
                Err(_) => (Stored::Units(units.into()), units.len()),
            },
            Value::Array(members) => (Stored::Array(append(&mut self.members, members)), 0),
            Value::Set(members) => (Stored::Set(append(&mut self.members, members)), 0),
            Value::Dictionary(_) => (
                Stored::Dictionary(append(&mut self.members, value.members())),
                0,
            ),
        };
        let mut entry = Entry {
            stored,
            depth: 0,
            unfolded_size: VALUE_SIZE + size as u64,
        };
        for member in value.members() {
            let member = &self.entries[member.0];
            entry.depth = entry.depth.max(member.depth + 1);
            entry.unfolded_size = entry.unfolded_size.saturating_add(member.unfolded_size);
        }
        self.entries.push(entry);
        self.root()
    }

    pub fn get(&self, index: Index) -> Value<'_> {
        match &self.entries[index.0].stored {
            Stored::Scalar(value) => *value,
            Stored::Data(range) => Value::Data(&self.bytes[range.clone()]),
            Stored::Text(range) => Value::Text(&self.text[range.clone()]),
            Stored::Units(units) => Value::Units(units),
            Stored::Array(range) => Value::Array(&self.members[range.clone()]),
            Stored::Set(range) => Value::Set(&self.members[range.clone()]),
            Stored::Dictionary(range) => {
                Value::Dictionary(self.members[range.clone()].as_chunks().0)
            }
        }
    }

    pub fn text(&self, index: Index) -> Option<&str> {
        match self.get(index) {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value for a key, if it is a dictionary that has one.
    pub fn look_up(&self, dictionary: Index, key: &str) -> Option<Index> {
        let Value::Dictionary(pairs) = self.get(dictionary) else {
            return None;
        };
        Some(pairs.iter().rfind(|pair| self.text(pair[0]) == Some(key))?[1])
    }

    pub fn is_too_deep(&self) -> bool {
        self.entries[self.root().0].depth > DEPTH_LIMIT
    }

    /// Whether there is room to repeat each value wherever it is shared. A few hundred bytes can
    /// stand for more values than any memory holds.
    pub fn can_unfold(&self) -> bool {
        let values = (self.entries.len() + self.members.len()) as u64 * VALUE_SIZE;
        let own = values + (self.text.len() + self.bytes.len()) as u64;
        self.entries[self.root().0].unfolded_size <= own.saturating_mul(16) + UNFOLDING_LIMIT
    }
}
