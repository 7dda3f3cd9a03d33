//! From a document's values to objects.

use objrun_formats::plist::{self, Document, Index, Value};

use super::{Uid, UidIvars};
use crate::prelude::*;

pub struct ObjectMaker<'a> {
    document: &'a Document,
    has_mutable_containers: bool,
    has_mutable_leaves: bool,
    /// What cannot change is made once, however often it is shared.
    made: Vec<Option<Id>>,
}

impl<'a> ObjectMaker<'a> {
    pub fn root(
        document: &'a Document,
        mutability: NSPropertyListMutabilityOptions,
    ) -> plist::Result<Id> {
        let has_mutable_leaves =
            mutability.contains(NSPropertyListMutabilityOptions::MUTABLE_CONTAINERS_AND_LEAVES);
        let has_mutable_containers = has_mutable_leaves
            || mutability.contains(NSPropertyListMutabilityOptions::MUTABLE_CONTAINERS);
        if has_mutable_containers && !document.can_unfold() {
            return Err("The property list shares too much to be made mutable".into());
        }
        let mut maker = Self::new(document);
        (maker.has_mutable_containers, maker.has_mutable_leaves) =
            (has_mutable_containers, has_mutable_leaves);
        Ok(maker.object(document.root()))
    }

    /// It makes immutable objects.
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            has_mutable_containers: false,
            has_mutable_leaves: false,
            made: vec![None; document.count()],
        }
    }

    pub fn object(&mut self, index: Index) -> Id {
        if let Some(object) = &self.made[index.get()] {
            return object.clone();
        }
        let value = self.document.get(index);
        let (object, is_mutable) = match Self::leaf(value) {
            Some(leaf)
                if self.has_mutable_leaves
                    && matches!(value, Value::Text(_) | Value::Units(_) | Value::Data(_)) =>
            {
                (leaf.mutableCopy(), true)
            }
            Some(leaf) => (leaf, false),
            None => (self.container(value), self.has_mutable_containers),
        };
        if !is_mutable {
            self.made[index.get()] = Some(object.clone());
        }
        object
    }

    fn container(&mut self, value: Value) -> Id {
        let mut members = Vec::with_capacity(value.members().len());
        for &member in value.members() {
            members.push(self.object(member));
        }
        collect(value, members, self.has_mutable_containers)
    }

    /// `None` for a container.
    pub fn leaf(value: Value) -> Option<Id> {
        Some(match value {
            Value::Null => NSNull::null().to_id(),
            Value::Bool(value) => NSNumber::of(value).cast(),
            Value::Integer(value) => i64::try_from(value)
                .map_or_else(|_| NSNumber::of(value as u64), NSNumber::of)
                .cast(),
            Value::Float(value) => NSNumber::of(value).cast(),
            Value::Real(value) => NSNumber::of(value).cast(),
            Value::Date(seconds) => NSDate::at(seconds).cast(),
            Value::Uid(value) => Uid::with(UidIvars { value }).cast(),
            Value::Data(bytes) => NSData::of(bytes).cast(),
            Value::Text(text) => NSString::of(text).cast(),
            Value::Units(units) => NSString::from_utf16(units).cast(),
            Value::Array(_) | Value::Set(_) | Value::Dictionary(_) => return None,
        })
    }
}

fn collect(container: Value, members: Vec<Id>, is_mutable: bool) -> Id {
    let mut members = members.into_iter();
    let pairs = (0..members.len() / 2).filter_map(|_| members.next().zip(members.next()));
    match (container, is_mutable) {
        (Value::Dictionary(_), true) => NSMutableDictionary::of(pairs).cast(),
        (Value::Dictionary(_), false) => NSDictionary::of(pairs).cast(),
        (Value::Set(_), true) => NSMutableSet::of(members).cast(),
        (Value::Set(_), false) => NSSet::of(members).cast(),
        (_, true) => NSMutableArray::of(members).cast(),
        (_, false) => NSArray::of(members).cast(),
    }
}
