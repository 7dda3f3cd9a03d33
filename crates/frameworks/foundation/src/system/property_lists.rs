//! The property lists in which bundles, defaults and bookmarks are stored.

use std::path::Path;

use crate::prelude::*;

pub fn parsed(bytes: &[u8]) -> Option<Id> {
    NSPropertyListSerialization::propertyListWithData_options_format_error(
        Some(&NSData::of(bytes)),
        Default::default(),
        Out::NONE,
    )
    .ok()
}

pub fn dictionary_in(bytes: &[u8]) -> Option<Retained<NSDictionary>> {
    parsed(bytes)?.downcast().map(ObjectType::retained)
}

pub fn dictionary_in_file(path: &Path) -> Option<Retained<NSDictionary>> {
    dictionary_in(&std::fs::read(path).ok()?)
}

/// `None` if it is not a property list.
pub fn binary_form(list: &AnyObject) -> Option<Vec<u8>> {
    let data = NSPropertyListSerialization::dataWithPropertyList_format_options_error(
        Some(list),
        NSPropertyListFormat::BINARY,
        0,
    );
    Some(data.ok()?.as_bytes().into())
}

impl NSDictionary {
    /// The value, if it is of that class. What a file holds may be of any.
    pub(crate) fn typed<T: ClassType>(&self, key: &NSString) -> Option<Retained<T>> {
        self.objectForKey(Some(key))?
            .as_kind()
            .map(ObjectType::retained)
    }
}
