//! The parts of an archive's property list.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use objrun_formats::plist::{self, Document, Index, Value};

use crate::serialization::keyed_archiver::VERSION;

/// Up to this many keys are searched in order.
const FEW_KEYS: usize = 16;

pub struct Archive {
    pub document: Document,
    pub top: Index,
    objects: Index,
    hasher: foldhash::fast::RandomState,
}

/// The record of an object that is being decoded.
pub struct Frame {
    record: Index,
    /// Its keys and values, if there are many.
    table: Option<HashTable<[Index; 2]>>,
    pub unkeyed_count: usize,
}

impl Archive {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let incomprehensible = || {
            let start: Vec<_> = bytes
                .iter()
                .take(8)
                .map(|byte| format!("{byte:#x}"))
                .collect();
            format!("incomprehensible archive ({})", start.join(", "))
        };
        if bytes.is_empty() {
            return Err(
                "data is empty; did you forget to send -finishEncoding to the NSKeyedArchiver?"
                    .into(),
            );
        }
        let (document, _) = plist::read(bytes).map_err(|_| incomprehensible())?;
        let part = |key| {
            document
                .look_up(document.root(), key)
                .ok_or_else(incomprehensible)
        };
        let (top, objects) = (part("$top")?, part("$objects")?);
        match [part("$version")?, top, objects].map(|index| document.get(index)) {
            [
                Value::Integer(VERSION),
                Value::Dictionary(_),
                Value::Array(_),
            ] => Ok(Self {
                document,
                top,
                objects,
                hasher: Default::default(),
            }),
            _ => Err(incomprehensible()),
        }
    }

    pub fn object(&self, uid: u32) -> Option<Index> {
        self.document
            .get(self.objects)
            .members()
            .get(uid as usize)
            .copied()
    }

    /// What a UID refers to.
    pub fn target(&self, reference: Index) -> Option<Index> {
        match self.document.get(reference) {
            Value::Uid(uid) => self.object(uid),
            _ => None,
        }
    }

    /// The value, or what it refers to.
    pub fn resolve<'a>(&'a self, value: Value<'a>) -> Option<Value<'a>> {
        match value {
            Value::Uid(uid) => Some(self.document.get(self.object(uid)?)),
            _ => Some(value),
        }
    }

    /// The strings in one of a class's lists.
    pub fn names(&self, class: Index, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        let list = self
            .document
            .look_up(class, key)
            .map(|list| self.document.get(list).members());
        list.into_iter()
            .flatten()
            .filter_map(|&name| self.document.text(name))
    }

    pub fn frame(&self, record: Index) -> Frame {
        let pairs = self.document.get(record).members().as_chunks().0;
        let table = (pairs.len() > FEW_KEYS).then(|| {
            let hash = |pair: &[Index; 2]| self.hasher.hash_one(self.document.text(pair[0]));
            let mut table = HashTable::with_capacity(pairs.len());
            for pair in pairs {
                let is_same = |other: &[Index; 2]| {
                    self.document.text(other[0]) == self.document.text(pair[0])
                };
                table.entry(hash(pair), is_same, hash).insert(*pair);
            }
            table
        });
        Frame {
            record,
            table,
            unkeyed_count: 0,
        }
    }

    pub fn find(&self, frame: &Frame, key: &str) -> Option<Index> {
        let Some(table) = &frame.table else {
            return self.document.look_up(frame.record, key);
        };
        let is_wanted = |pair: &[Index; 2]| self.document.text(pair[0]) == Some(key);
        Some(table.find(self.hasher.hash_one(Some(key)), is_wanted)?[1])
    }
}
