//! From objects to a document's values.

use hashbrown::HashMap;
use objrun_formats::plist::{DEPTH_LIMIT, Document, Index, Result, Value};

use super::Uid;
use crate::prelude::*;
use crate::serialization::plain::Plain;

const TOO_DEEP: &str = "property lists cannot contain cycles, or be nested so deeply";

pub struct DocumentMaker {
    document: Document,
    format: NSPropertyListFormat,
    /// Each container by its address, which stays its own while it is kept here.
    added: HashMap<usize, (Id, Index)>,
}

impl DocumentMaker {
    pub fn whole(list: Option<&AnyObject>, format: NSPropertyListFormat) -> Result<Document> {
        let mut maker = Self {
            document: Document::default(),
            format,
            added: HashMap::new(),
        };
        maker.add(list.ok_or("property lists cannot contain NULL")?, 0)?;
        if maker.document.is_too_deep() {
            Err(TOO_DEEP.into())
        } else {
            Ok(maker.document)
        }
    }

    fn add(&mut self, object: &AnyObject, depth: usize) -> Result<Index> {
        let plain = Plain::of(object);
        if !matches!(plain, Some(Plain::Array(_) | Plain::Dictionary(_))) {
            return self.leaf(object, plain);
        }
        if let Some(&(_, index)) = self.added.get(&object.address()) {
            return Ok(index);
        }
        let index = match plain {
            _ if depth >= DEPTH_LIMIT => return Err(TOO_DEEP.into()),
            Some(Plain::Array(array)) => self.array(array, depth + 1)?,
            _ => self.dictionary(object.cast(), depth + 1)?,
        };
        self.added.insert(object.address(), (object.to_id(), index));
        Ok(index)
    }

    fn array(&mut self, array: &NSArray, depth: usize) -> Result<Index> {
        let mut members = Vec::new();
        for member in array.iter() {
            members.push(self.add(&member, depth)?);
        }
        Ok(self.document.add(Value::Array(&members)))
    }

    fn dictionary(&mut self, dictionary: &NSDictionary, depth: usize) -> Result<Index> {
        let mut pairs = Vec::new();
        for (key, value) in dictionary.iter() {
            pairs.push([self.key(&key)?, self.add(&value, depth)?]);
        }
        Ok(self.document.add(Value::Dictionary(&pairs)))
    }

    fn key(&mut self, key: &AnyObject) -> Result<Index> {
        match Plain::of(key) {
            string @ Some(Plain::String(_)) => self.leaf(key, string),
            _ => Err(format!(
                "property list dictionaries may only have keys which are CFStrings, not '{}'",
                type_name(key)
            )),
        }
    }

    fn leaf(&mut self, object: &AnyObject, plain: Option<Plain>) -> Result<Index> {
        let is_allowed = self.format != NSPropertyListFormat::OPEN_STEP
            || matches!(plain, Some(Plain::String(_) | Plain::Data(_)));
        let mut add = |value: Value| self.document.add(value);
        let index = match plain {
            _ if !is_allowed => None,
            Some(plain) => plain.with_value(add),
            None => object
                .downcast::<Uid>()
                .map(|uid| add(Value::Uid(uid.ivars().value))),
        };
        index.ok_or_else(|| {
            format!(
                "property lists cannot contain objects of type '{}'",
                type_name(object)
            )
        })
    }
}

fn type_name(object: &AnyObject) -> &'static str {
    let names = [
        (NSNull::CLASS, "CFNull"),
        (NSNumber::CLASS, "CFNumber"),
        (NSDate::CLASS, "CFDate"),
        (NSData::CLASS, "CFData"),
        (NSArray::CLASS, "CFArray"),
        (NSDictionary::CLASS, "CFDictionary"),
        (NSSet::CLASS, "CFSet"),
        (NSURL::CLASS, "CFURL"),
        (NSError::CLASS, "CFError"),
    ];
    (names
        .into_iter()
        .find(|&(class, _)| object.isKindOfClass(class)))
    .map_or("CFType", |(_, name)| name)
}
