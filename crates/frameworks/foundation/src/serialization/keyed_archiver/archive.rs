//! An archive while it is being built. Nothing here sends a message but `retain` and `release`.

use std::cell::RefCell;

use hashbrown::HashMap;
use objrun_formats::plist::{Document, Index, Value};

use super::{NULL, VERSION};
use crate::prelude::*;

/// The keys and values of an object that is being encoded.
#[derive(Default)]
pub struct Record {
    pairs: indexmap::IndexMap<Index, Index, foldhash::fast::RandomState>,
    pub unkeyed_count: usize,
}

/// An object that has been met, which is kept so that its address stays its own.
pub struct Met {
    pub _object: Id,
    pub uid: u32,
    pub is_encoded: bool,
}

pub struct Archive {
    pub document: Document,
    objects: Vec<Index>,
    /// The top level, then each object that is being encoded.
    pub open: Vec<Record>,
    keys: HashMap<String, Index>,
    strings: HashMap<String, u32>,
    pub met: HashMap<usize, Met>,
    pub replacements: HashMap<usize, (Id, Option<Id>)>,
    pub classes: HashMap<Class, u32>,
}

impl Default for Archive {
    fn default() -> Self {
        let mut document = Document::default();
        Self {
            objects: vec![document.add(Value::Text(NULL))],
            document,
            open: vec![Record::default()],
            keys: HashMap::new(),
            strings: HashMap::new(),
            met: HashMap::new(),
            replacements: HashMap::new(),
            classes: HashMap::new(),
        }
    }
}

impl Archive {
    fn key(&mut self, key: &str) -> Index {
        *self
            .keys
            .entry_ref(key)
            .or_insert_with(|| self.document.add(Value::Text(key)))
    }

    pub fn record(&mut self) -> &mut Record {
        self.open.last_mut().expect("the top level stays open")
    }

    pub fn put(&mut self, key: &str, value: Value) {
        let (key, value) = (self.key(key), self.document.add(value));
        self.record().pairs.insert(key, value);
    }

    pub fn put_texts(&mut self, key: &str, texts: &[String]) {
        let texts: Vec<_> = texts.iter().map(|text| self.key(text)).collect();
        self.put(key, Value::Array(&texts));
    }

    pub fn reserve(&mut self) -> u32 {
        self.objects.push(self.objects[0]);
        self.objects.len() as u32 - 1
    }

    pub fn meet(&mut self, object: Id) -> &mut Met {
        let address = object.address();
        self.met.entry(address).or_insert_with(|| {
            self.objects.push(self.objects[0]);
            Met {
                _object: object,
                uid: self.objects.len() as u32 - 1,
                is_encoded: false,
            }
        })
    }

    fn close(&mut self) -> Index {
        let pairs = std::mem::take(&mut self.record().pairs);
        self.document.add(Value::Dictionary(
            &pairs.into_iter().map(Into::into).collect::<Vec<_>>(),
        ))
    }

    /// Equal strings are one object, unless a conditional reference has given this one a place.
    pub fn add_leaf(&mut self, object: Id, value: Value) -> u32 {
        if let Value::Text(text) = value
            && !self.met.contains_key(&object.address())
        {
            let next = self.objects.len() as u32;
            let uid = *self.strings.entry_ref(text).or_insert(next);
            if uid != next {
                self.met.insert(
                    object.address(),
                    Met {
                        _object: object,
                        uid,
                        is_encoded: true,
                    },
                );
                return uid;
            }
        }
        let met = self.meet(object);
        met.is_encoded = true;
        let uid = met.uid;
        self.objects[uid as usize] = self.document.add(value);
        uid
    }

    pub fn into_document(mut self, archiver: &str) -> Document {
        self.open.truncate(1);
        let top = self.close();
        self.put("$version", Value::Integer(VERSION));
        self.put("$archiver", Value::Text(archiver));
        let key = self.key("$top");
        self.record().pairs.insert(key, top);
        let objects = std::mem::take(&mut self.objects);
        self.put("$objects", Value::Array(&objects));
        self.close();
        self.document
    }
}

/// Ends an object's record, even if its method raises.
pub struct Opened<'a>(&'a RefCell<Archive>);

impl<'a> Opened<'a> {
    pub fn new(archive: &'a RefCell<Archive>) -> Self {
        archive.borrow_mut().open.push(Record::default());
        Self(archive)
    }

    pub fn store(self, uid: u32) {
        let mut archive = self.0.borrow_mut();
        archive.objects[uid as usize] = archive.close();
    }
}

impl Drop for Opened<'_> {
    fn drop(&mut self) {
        self.0.borrow_mut().open.pop();
    }
}
