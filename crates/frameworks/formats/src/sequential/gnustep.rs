//! Reads what GNUstep Base's NSArchiver wrote. It is big-endian.
//!
//! Each value follows a tag, with its type in the low five bits. The next two give the size of an
//! integer or of a table's index, and the top one marks a reference to an earlier entry.

use std::collections::HashMap;

use super::{Input, Number, Object, Result};

pub const SIGNATURE: &[u8] = b"GNUstep archive";
/// What follows: a version and three counts, each as eight digits and a colon.
const FIELDS_SIZE: usize = 36;

const TYPE: u8 = 0x1f;
const IS_REFERENCE: u8 = 0x80;

const CHAR: u8 = 0x01;
const UNSIGNED_CHAR: u8 = 0x02;
const UNSIGNED_LONG_LONG: u8 = 0x0a;
const FLOAT: u8 = 0x0b;
const DOUBLE: u8 = 0x0c;
const BOOL: u8 = 0x0d;
const OBJECT: u8 = 0x10;
const CLASS: u8 = 0x11;
const SELECTOR: u8 = 0x12;
const C_STRING: u8 = 0x14;
const ARRAY: u8 = 0x15;
const STRUCTURE: u8 = 0x16;
const CLASS_AS_OBJECT: u8 = 0x17;

pub struct Reader {
    input: Input,
    system_version: u32,
    object_count: usize,
    class_objects: HashMap<usize, String>,
    classes: HashMap<usize, String>,
    versions: HashMap<String, u32>,
    texts: HashMap<usize, Vec<u8>>,
    /// An array of numbers has one tag for them all. This is it, and how many are left.
    run: (u8, usize),
}

impl Reader {
    pub fn new(mut input: Input) -> Result<Self> {
        let fields = &input.take(SIGNATURE.len() + FIELDS_SIZE)?[SIGNATURE.len()..];
        let version = u32::from_str_radix(&String::from_utf8_lossy(&fields[..8]), 16);
        Ok(Self {
            system_version: version.or_else(|_| input.corrupt())?,
            input,
            object_count: 0,
            class_objects: HashMap::new(),
            classes: HashMap::new(),
            versions: HashMap::new(),
            texts: HashMap::new(),
            run: (0, 0),
        })
    }

    /// A structure is just its members, so its own tag is passed over.
    fn tag(&mut self) -> Result<u8> {
        while self.input.skip(STRUCTURE) {}
        self.input.byte()
    }

    fn unsigned(&mut self, width: usize) -> Result<u64> {
        Ok(self
            .input
            .take(width)?
            .iter()
            .fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// Zero stands for nil.
    fn index(&mut self, tag: u8, expected: &[u8]) -> Result<usize> {
        match expected.contains(&(tag & TYPE)) {
            true => Ok(self.unsigned([0, 1, 2, 4][usize::from(tag >> 5 & 3)])? as usize),
            false => self.input.corrupt(),
        }
    }

    fn known<T: Clone>(&self, table: &HashMap<usize, T>, index: usize) -> Result<Option<T>> {
        match table.get(&index) {
            None if index != 0 => self.input.corrupt(),
            entry => Ok(entry.cloned()),
        }
    }

    fn text(
        &mut self,
        kind: u8,
        read: fn(&mut Self) -> Result<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        let tag = self.tag()?;
        let index = self.index(tag, &[kind])?;
        if tag & IS_REFERENCE == 0 {
            let text = read(self)?;
            self.texts.insert(index, text);
        }
        self.known(&self.texts, index)
    }
}

impl super::Reader for Reader {
    fn is_gnusteps(&self) -> bool {
        true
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

    fn begin_value(&mut self, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn begin_array(&mut self, count: usize, element: &[u8]) -> Result<()> {
        // One that is encoded as a value has the tag twice.
        let tag = self.tag()?;
        self.input.skip(ARRAY);
        if tag != ARRAY || self.unsigned(4)? != count as u64 {
            return self.input.corrupt();
        }
        if matches!(element, [letter] if letter.is_ascii_alphabetic()) {
            self.run = (self.input.byte()?, count);
        }
        Ok(())
    }

    fn number(&mut self, _: u8) -> Result<Number> {
        let tag = match &mut self.run {
            (_, 0) => self.tag()?,
            (tag, left) => {
                *left -= 1;
                *tag
            }
        };
        let width = match tag & TYPE {
            FLOAT => return Ok(Number::Real(f32::from_be_bytes(self.input.array()?).into())),
            DOUBLE => return Ok(Number::Real(f64::from_be_bytes(self.input.array()?))),
            CHAR | UNSIGNED_CHAR | BOOL => 1,
            3..=UNSIGNED_LONG_LONG if tag >> 5 < 3 => 2 << (tag >> 5),
            _ => return self.input.corrupt(),
        };
        // The signed types are the odd ones.
        let unused = if tag & 1 == 1 { 64 - 8 * width } else { 0 };
        Ok(Number::Integer(
            (self.unsigned(width)? as i64) << unused >> unused,
        ))
    }

    fn object(&mut self) -> Result<Object> {
        let tag = self.tag()?;
        let number = self.index(tag, &[OBJECT, CLASS_AS_OBJECT])?;
        if tag & IS_REFERENCE != 0 {
            return Ok(match self.class_objects.get(&number) {
                Some(class) => Object::Class(class.clone()),
                None if number == 0 => Object::Nil,
                None => Object::Known(number),
            });
        }
        self.object_count += 1;
        let Some(class) = self.class()?.filter(|_| number == self.object_count) else {
            return self.input.corrupt();
        };
        if tag & TYPE == OBJECT {
            return Ok(Object::New(number, class));
        }
        self.class_objects.insert(number, class.clone());
        Ok(Object::Class(class))
    }

    fn end_object(&mut self) -> Result<()> {
        Ok(())
    }

    /// A new class is followed by its new ancestors, and then a zero.
    fn class(&mut self) -> Result<Option<String>> {
        let tag = self.tag()?;
        let first = self.index(tag, &[CLASS])?;
        let mut next = Some(first).filter(|_| tag & IS_REFERENCE == 0);
        while let Some(index) = next {
            let length = self.unsigned(2)? as usize;
            let name = String::from_utf8_lossy(self.input.take(length)?).into_owned();
            let version = self.unsigned(4)? as u32;
            self.versions.insert(name.clone(), version);
            self.classes.insert(index, name);
            next = match self.input.byte()? {
                0 => None,
                tag => Some(self.index(tag, &[CLASS])?),
            };
        }
        self.known(&self.classes, first)
    }

    fn selector(&mut self) -> Result<Option<Vec<u8>>> {
        self.text(SELECTOR, |reader| {
            let (name, types) = (reader.unsigned(2)? as usize, reader.unsigned(2)? as usize);
            Ok(reader.input.take(name + types)?[..name].into())
        })
    }

    fn c_string(&mut self) -> Result<Option<Vec<u8>>> {
        self.text(C_STRING, |reader| {
            let length = reader.unsigned(4)? as usize;
            Ok(reader.input.take(length)?.into())
        })
    }

    fn counted_bytes(&mut self) -> Result<Vec<u8>> {
        let mut integer = || match self.number(b'I')? {
            Number::Integer(value) => Ok(value),
            Number::Real(_) => self.input.corrupt(),
        };
        (0..integer()?).map(|_| Ok(integer()? as u8)).collect()
    }
}
