//! Reads a typed stream of either byte order.

use std::collections::HashMap;
use std::ops::Range;

use super::{Input, Number, Object, Result, mark};

/// Text, by where it is in the input.
type Text = Range<usize>;

enum Entry {
    Object,
    Class(Text),
    CString(Text),
}

pub struct Reader {
    input: Input,
    is_big_endian: bool,
    system_version: u32,
    strings: Vec<Text>,
    entries: Vec<Entry>,
    versions: HashMap<String, u32>,
    /// One encoding may stand for several values. This is what is left of it, at the top level and then
    /// in each open object.
    encodings: Vec<Text>,
}

impl Reader {
    pub fn new(mut input: Input) -> Result<Self> {
        let is_big_endian = match input.take(13) {
            Ok(b"\x04\x0bstreamtyped") => false,
            Ok(b"\x04\x0btypedstream") => true,
            _ => return Err("the data is not an archive".into()),
        };
        let mut reader = Self {
            input,
            is_big_endian,
            system_version: 0,
            strings: Vec::new(),
            entries: Vec::new(),
            versions: HashMap::new(),
            encodings: vec![Text::default()],
        };
        reader.system_version = reader.integer()? as u32;
        Ok(reader)
    }

    fn little_endian<const COUNT: usize>(&mut self) -> Result<[u8; COUNT]> {
        let mut bytes = self.input.array()?;
        if self.is_big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    fn integer(&mut self) -> Result<i64> {
        Ok(match self.input.byte()? {
            mark::TWO_BYTES => i16::from_le_bytes(self.little_endian()?).into(),
            mark::FOUR_BYTES => i32::from_le_bytes(self.little_endian()?).into(),
            mark::EIGHT_BYTES => i64::from_le_bytes(self.little_endian()?),
            byte if i64::from(byte as i8) < mark::FIRST_REFERENCE => return self.input.corrupt(),
            byte => (byte as i8).into(),
        })
    }

    fn reference(&mut self) -> Result<usize> {
        Ok(self.integer()?.wrapping_sub(mark::FIRST_REFERENCE) as usize)
    }

    fn counted(&mut self) -> Result<Text> {
        // A count is unsigned, in as few bytes as hold it.
        let is_short = self.input.rest().first() == Some(&mark::TWO_BYTES);
        let count = match self.integer()? {
            count @ ..0 if is_short => (count as u16).into(),
            count @ mark::FIRST_REFERENCE..0 => (count as u8).into(),
            count => count as usize,
        };
        self.input.take(count)?;
        Ok(self.input.at - count..self.input.at)
    }

    fn shared_string(&mut self) -> Result<Text> {
        if self.input.skip(mark::NEW) {
            let text = self.counted()?;
            self.strings.push(text.clone());
            return Ok(text);
        }
        let number = self.reference()?;
        self.strings
            .get(number)
            .cloned()
            .map_or_else(|| self.input.corrupt(), Ok)
    }

    fn bytes(&self, text: &Text) -> &[u8] {
        &self.input.bytes[text.clone()]
    }

    fn name(&self, text: &Text) -> Result<String> {
        const LONGEST: usize = 1024;
        match std::str::from_utf8(self.bytes(text)) {
            Ok(name) if name.len() <= LONGEST => Ok(name.into()),
            _ => self.input.corrupt(),
        }
    }
}

impl super::Reader for Reader {
    fn is_gnusteps(&self) -> bool {
        false
    }

    fn is_at_end(&self) -> bool {
        self.input.rest().is_empty()
    }

    fn system_version(&self) -> u32 {
        self.system_version
    }

    fn version_of(&self, class: &str) -> Option<u32> {
        self.versions.get(class).copied()
    }

    fn remaining(&self) -> usize {
        self.input.rest().len()
    }

    fn begin_value(&mut self, encoding: &[u8]) -> Result<()> {
        let mut pending = self
            .encodings
            .pop()
            .filter(|left| !left.is_empty())
            .map_or_else(|| self.shared_string(), Ok)?;
        // Signedness may differ, as may a number's size, and the names within a structure.
        let kind = |letter: &u8| match letter {
            b'c' | b'C' | b'B' => b'c',
            b's' | b'S' | b'i' | b'I' | b'l' | b'L' | b'q' | b'Q' => b'i',
            other => *other,
        };
        let stored = self.bytes(&pending);
        let length = first_type_length(stored);
        if !letters(&stored[..length])
            .map(kind)
            .eq(letters(encoding).map(kind))
        {
            let (stored, wanted) = (stored[..length].escape_ascii(), encoding.escape_ascii());
            return Err(format!(
                "file inconsistency: read '{stored}', expecting '{wanted}'"
            ));
        }
        pending.start += length;
        self.encodings.push(pending);
        Ok(())
    }

    fn begin_array(&mut self, _: usize, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn number(&mut self, letter: u8) -> Result<Number> {
        Ok(match letter {
            b'c' | b'C' | b'B' => Number::Integer((self.input.byte()? as i8).into()),
            b'f' if self.input.skip(mark::REAL) => {
                Number::Real(f32::from_le_bytes(self.little_endian()?).into())
            }
            b'd' if self.input.skip(mark::REAL) => {
                Number::Real(f64::from_le_bytes(self.little_endian()?))
            }
            _ => Number::Integer(self.integer()?),
        })
    }

    fn object(&mut self) -> Result<Object> {
        if self.input.skip(mark::NIL) {
            return Ok(Object::Nil);
        }
        if self.input.skip(mark::NEW) {
            self.entries.push(Entry::Object);
            self.encodings.push(Text::default());
            let number = self.entries.len() - 1;
            return self.class()?.map_or_else(
                || self.input.corrupt(),
                |class| Ok(Object::New(number, class)),
            );
        }
        let number = self.reference()?;
        match self.entries.get(number) {
            Some(Entry::Object) => Ok(Object::Known(number)),
            Some(Entry::Class(name)) => self.name(name).map(Object::Class),
            _ => self.input.corrupt(),
        }
    }

    fn end_object(&mut self) -> Result<()> {
        match self.encodings.pop().is_some_and(|left| left.is_empty()) && self.input.skip(mark::END)
        {
            true => Ok(()),
            false => Err("file inconsistency: an object has more values than were decoded".into()),
        }
    }

    fn class(&mut self) -> Result<Option<String>> {
        let mut first = None;
        while self.input.skip(mark::NEW) {
            let text = self.shared_string()?;
            let (name, version) = (self.name(&text)?, self.integer()? as u32);
            first.get_or_insert_with(|| name.clone());
            self.versions.insert(name, version);
            self.entries.push(Entry::Class(text));
        }
        if self.input.skip(mark::NIL) {
            return Ok(first);
        }
        let number = self.reference()?;
        match self.entries.get(number) {
            Some(Entry::Class(name)) => first.map_or_else(|| self.name(name), Ok).map(Some),
            _ => self.input.corrupt(),
        }
    }

    fn selector(&mut self) -> Result<Option<Vec<u8>>> {
        if self.input.skip(mark::NIL) {
            return Ok(None);
        }
        let text = self.shared_string()?;
        Ok(Some(self.bytes(&text).into()))
    }

    fn c_string(&mut self) -> Result<Option<Vec<u8>>> {
        if self.input.skip(mark::NIL) {
            return Ok(None);
        }
        let mut number = self.entries.len();
        if self.input.skip(mark::NEW) {
            let text = self.shared_string()?;
            self.entries.push(Entry::CString(text));
        } else {
            number = self.reference()?;
        }
        match self.entries.get(number) {
            Some(Entry::CString(text)) => Ok(Some(self.bytes(text).into())),
            _ => self.input.corrupt(),
        }
    }

    fn counted_bytes(&mut self) -> Result<Vec<u8>> {
        self.begin_value(b"+")?;
        let text = self.counted()?;
        Ok(self.bytes(&text).into())
    }
}

fn first_type_length(encoding: &[u8]) -> usize {
    let mut depth = 0;
    let end = encoding.iter().position(|letter| {
        depth += i64::from(b"{[".contains(letter)) - i64::from(b"}]".contains(letter));
        depth <= 0
    });
    end.map_or(encoding.len(), |end| end + 1)
}

/// An encoding without its structures' names.
fn letters(encoding: &[u8]) -> impl Iterator<Item = &u8> {
    encoding.split(|&letter| letter == b'{').flat_map(|piece| {
        piece
            .rsplit(|&letter| letter == b'=')
            .next()
            .unwrap_or_default()
    })
}
