//! The names that key-value coding had before Mac OS X 10.3, which bridges to other languages still use.

use super::accessors::{self, Access, KeyOfClass};
use super::{culprit, get, refuse_key, set};
use crate::prelude::*;

/// A stored value prefers private methods and variables to the public accessors.
fn stored(object: &AnyObject, key: &NSString, patterns: &[&str], slot: usize) -> Option<Access> {
    // SAFETY: this is the method's type.
    let is_wanted = unsafe { object.class().send::<bool>(sel!(c"useStoredAccessor"), ()) };
    let text = key.text();
    let names = is_wanted.then(|| KeyOfClass::new(object.real_class(), &text))?;
    names
        .accessor(patterns, slot)
        .or_else(|| names.variable(object))
}

#[methods]
impl DeprecatedKeyValueCoding for NSObject {
    fn useStoredAccessor() -> bool {
        true
    }

    fn storedValueForKey(&self, key: &NSString) -> Option<Id> {
        let access = stored(self, key, &["_get^", "_%"], accessors::RESULT);
        access.map_or_else(|| self.valueForKey(Some(key)), |access| get(self, access))
    }

    fn takeStoredValue_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        match stored(self, key, &["_set^:"], accessors::ARGUMENT) {
            Some(access) => set(self, access, value, key),
            None => self.setValue_forKey(value, Some(key)),
        }
    }

    fn takeValue_forKey(&self, value: Option<&AnyObject>, key: Option<&NSString>) {
        self.setValue_forKey(value, key);
    }

    fn takeValue_forKeyPath(&self, value: Option<&AnyObject>, path: Option<&NSString>) {
        self.setValue_forKeyPath(value, path);
    }

    fn valuesForKeys(&self, keys: Option<&NSArray>) -> Retained<NSDictionary> {
        self.dictionaryWithValuesForKeys(keys)
    }

    fn takeValuesFromDictionary(&self, values: Option<&NSDictionary>) {
        self.setValuesForKeysWithDictionary(values);
    }

    /// This and the next two end their successors, so that a class may override either name.
    fn handleQueryWithUnboundKey(&self, key: &NSString) -> Option<Id> {
        refuse_key(self, "valueForUndefinedKey:", key)
    }

    fn handleTakeValue_forUnboundKey(&self, _value: Option<&AnyObject>, key: &NSString) {
        refuse_key(self, "setValue:forUndefinedKey:", key)
    }

    fn unableToSetNilForKey(&self, key: &NSString) {
        let culprit = culprit(self, "setNilValueForKey");
        raise!(
            NSInvalidArgumentException,
            "{culprit}: could not set nil as the value for the key {key}."
        )
    }
}
