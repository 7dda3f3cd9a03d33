//! What errors and exceptions share in an archive, keyed or not.

use crate::prelude::*;

impl NSCoder {
    pub(super) fn encode_field<T: ObjectType>(&self, value: Option<Retained<T>>, key: &NSString) {
        let value = value.as_deref().map(T::as_any);
        match self.allowsKeyedCoding() {
            true if value.is_none() => {}
            true => self.encodeObject_forKey(value, key),
            false => self.encodeObject(value),
        }
    }

    pub(super) fn decode_field<T: ClassType>(
        &self,
        holds: &[Class],
        key: &NSString,
    ) -> Option<Retained<T>> {
        match self.allowsKeyedCoding() {
            true => self.object_among(holds, key),
            false => self.decodeObject().map(Retained::cast),
        }
    }

    /// It may hold Foundation's own values, and whatever the caller has allowed.
    pub(super) fn decode_user_info(&self, key: &NSString) -> Option<Retained<NSDictionary>> {
        let mut classes = Vec::from(property_list_classes());
        classes.extend([
            NSError::CLASS,
            NSNull::CLASS,
            NSOrderedSet::CLASS,
            NSSet::CLASS,
            NSURL::CLASS,
            NSUUID::CLASS,
            NSValue::CLASS,
        ]);
        if let Some(allowed) = self.allowedClasses() {
            classes.extend(allowed.iter().filter_map(|class| class.as_class()));
        }
        self.decode_field(&classes, key)
    }
}
