//! An image's bytes as they will read once fixed up.

use std::cell::Cell;
use std::collections::HashMap;

use crate::error::{Error, Result, malformed};
use crate::{Export, Image, Import, Lazy, Value, chains};

/// A selector can be named by many methods, and each list is read a few times.
const READS_PER_BYTE: usize = 32;

/// What a pointer leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference<'a> {
    Null,
    /// An address in this image.
    Local(u64),
    Import(Import<'a>),
}

pub struct Memory<'a> {
    image: &'a Image,
    imports: Vec<Import<'a>>,
    /// Each bound pointer's import. Chained fixups need none: theirs is in the pointer.
    binds: HashMap<u64, usize>,
    bytes_left: Cell<usize>,
}

impl<'a> Memory<'a> {
    pub fn new(image: &'a Image) -> Result<Self> {
        let mut binds = HashMap::new();
        if image.has_objc() && !image.has_chained_fixups() {
            image.for_each_fixup(Lazy::Skip, |fixup| {
                if let Value::Bind { import, .. } = fixup.value {
                    binds.insert(fixup.address, import);
                }
            })?;
        }
        Ok(Self {
            image,
            imports: image.imports(Lazy::Skip)?,
            binds,
            bytes_left: Cell::new(image.data.len() * READS_PER_BYTE),
        })
    }

    /// The index of the segment at `address`, and its bytes from there on unless they are encrypted.
    fn locate(&self, address: u64) -> Result<(usize, Option<&'a [u8]>)> {
        let mut segments = self.image.segments.iter().enumerate();
        let (index, segment) = segments
            .find(|(_, segment)| segment.range().contains(&address))
            .ok_or_else(|| outside(address))?;
        let offset = address - segment.address;
        let bytes = self.image.segment_data(segment).get(offset as usize..);
        let bytes = bytes.ok_or_else(|| outside(address))?;
        let is_encrypted = (self.image.encrypted.as_ref())
            .is_some_and(|range| range.contains(&(segment.file_offset + offset)));
        Ok((index, (!is_encrypted).then_some(bytes)))
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.bytes_left.get().checked_sub(bytes);
        let left =
            left.ok_or_else(|| malformed("its Objective-C metadata is far larger than the file"))?;
        self.bytes_left.set(left);
        Ok(())
    }

    pub fn bytes(&self, address: u64, length: usize) -> Result<Option<&'a [u8]>> {
        let Some(bytes) = self.locate(address)?.1 else {
            return Ok(None);
        };
        let bytes = bytes.get(..length).ok_or_else(|| outside(address))?;
        self.spend(length).map(|()| Some(bytes))
    }

    pub fn text(&self, address: u64) -> Result<Option<&'a [u8]>> {
        let Some(bytes) = self.locate(address)?.1 else {
            return Ok(None);
        };
        let text = object::Bytes(bytes)
            .read_string()
            .map_err(|()| outside(address))?;
        self.spend(text.len()).map(|()| Some(text))
    }

    pub fn reference(&self, address: u64) -> Result<Reference<'a>> {
        let (segment, bytes) = self.locate(address)?;
        let stored = bytes.ok_or(Error::Encrypted)?.first_chunk();
        let stored = u64::from_le_bytes(*stored.ok_or_else(|| outside(address))?);
        let value = match (self.binds.get(&address), &self.image.tables.chained_fixups) {
            (Some(&import), _) => Value::Bind { import, addend: 0 },
            _ if stored == 0 => return Ok(Reference::Null),
            (None, Some(command)) => chains::unpack(self.image, command, segment, stored)?,
            (None, None) => Value::Rebase(stored),
        };
        match value {
            Value::Rebase(target) => Ok(Reference::Local(target)),
            Value::Bind { import, .. } => {
                let import = *self
                    .imports
                    .get(import)
                    .ok_or_else(|| chains::stray_import(import))?;
                self.spend(import.name.len())
                    .map(|()| Reference::Import(import))
            }
        }
    }

    /// A pointer to something of this image's own. In a flat namespace, even that is bound by name.
    pub fn optional(&self, address: u64) -> Result<Option<u64>> {
        Ok(match self.reference(address)? {
            Reference::Null => None,
            Reference::Local(target) => Some(target),
            Reference::Import(import) => match self.image.find_export(import.name)? {
                Some(Export::Address { address, .. }) => Some(address),
                _ => None,
            },
        })
    }

    pub fn required(&self, address: u64, what: &str) -> Result<u64> {
        (self.optional(address)?)
            .ok_or_else(|| malformed(format!("the pointer to {what} at {address:#x} is null")))
    }
}

#[cold]
fn outside(address: u64) -> Error {
    malformed(format!(
        "the Objective-C metadata at {address:#x} lies outside the file"
    ))
}
