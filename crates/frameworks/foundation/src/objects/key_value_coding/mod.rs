//! Key-value coding. It keeps no state but each thread's memory of accessors.

pub(super) mod accessors;
mod boxing;
mod collections;
mod deprecated;
pub(super) mod mutable_views;
mod operators;
mod views;

use self::accessors::{Access, KeyOfClass};
use self::boxing::Boxing;
use self::deprecated::DeprecatedKeyValueCoding;
use self::mutable_views::Shape;
use super::key_value_observing::{Change, notifying_if_observed};
use crate::prelude::*;

string_constants!(NSUndefinedKeyException = "NSUnknownKeyException");

/// The first key of a path and the rest, if it has more than one.
pub(super) fn split_path(path: &NSString) -> Option<(Retained<NSString>, Retained<NSString>)> {
    path.with_text(|path| {
        path.split_once('.')
            .map(|(first, rest)| (NSString::of(first), NSString::of(rest)))
    })
}

enum Step {
    /// The path is one key.
    Here,
    /// The value of the first key, and the rest of the path.
    Onward(Option<Id>, Retained<NSString>),
}

fn step(object: &AnyObject, path: Option<&NSString>) -> Step {
    match path.and_then(split_path) {
        Some((first, rest)) => Step::Onward(object.valueForKey(Some(&first)), rest),
        None => Step::Here,
    }
}

/// `[<Class 0x...> method]`, as the reasons of exceptions begin.
pub(super) fn culprit(object: &AnyObject, method: &str) -> String {
    format!("[<{} {object:p}> {method}]", object.class())
}

#[cold]
fn refuse_nil_key(object: &AnyObject, method: &str, action: &str) -> ! {
    raise!(
        NSInvalidArgumentException,
        "*** -[{} {method}]: attempt to {action} a value for a nil key",
        object.class()
    )
}

#[cold]
fn refuse_key(object: &AnyObject, method: &str, key: &NSString) -> ! {
    let info = NSDictionary::of([
        (ns!("NSTargetObjectUserInfoKey").to_id(), object.to_id()),
        (ns!("NSUnknownUserInfoKey").to_id(), key.to_id()),
    ]);
    let culprit = culprit(object, method);
    let reason =
        format_args!("{culprit}: this class is not key value coding-compliant for the key {key}.");
    raise_with_info(&NSUndefinedKeyException, reason, Some(&info))
}

/// NSObject's own `valueForKey:`.
fn value_for_key(object: &AnyObject, key: Option<&NSString>) -> Option<Id> {
    let key = key.unwrap_or_else(|| refuse_nil_key(object, "valueForKey:", "retrieve"));
    match accessors::getter(object, key) {
        Some(access) => get(object, access),
        None => object.valueForUndefinedKey(key),
    }
}

/// The access was found in the object's class.
#[inline]
fn get(object: &AnyObject, access: Access) -> Option<Id> {
    match access {
        // SAFETY: it is the object's own method.
        Access::Method(getter, layout, boxing) => unsafe { boxing.get(object, getter, layout) },
        // SAFETY: it is the object's own variable.
        Access::Variable(variable) => unsafe { variable.get(object) },
        Access::Ordered(getters) => Some(views::ordered(object, getters)),
        Access::Unordered(getters) => Some(views::unordered(object, getters)),
    }
}

/// The access was found in the object's class.
#[inline]
fn set(object: &AnyObject, access: Access, value: Option<&AnyObject>, key: &NSString) {
    let takes = |boxing| value.is_some() || matches!(boxing, Boxing::Object);
    match access {
        // SAFETY: it is the object's own method.
        Access::Method(setter, layout, boxing) if takes(boxing) => unsafe {
            boxing.set(object, setter, layout, value)
        },
        Access::Variable(variable) if takes(variable.1) => {
            // SAFETY: it is the object's own variable.
            notifying_if_observed(object, key, Change::Setting, || unsafe {
                variable.set(object, value)
            });
        }
        _ => object.setNilValueForKey(key),
    }
}

/// NSObject's own `valueForKeyPath:`.
fn value_for_path(object: &AnyObject, path: Option<&NSString>) -> Option<Id> {
    match step(object, path) {
        Step::Here => object.valueForKey(path),
        Step::Onward(next, rest) => next?.valueForKeyPath(Some(&rest)),
    }
}

/// Nil as a collection holds it.
pub(super) fn or_null(value: Option<Id>) -> Id {
    value.unwrap_or_else(|| NSNull::null().to_id())
}

#[methods]
impl KeyValueCoding for NSObject {
    fn accessInstanceVariablesDirectly() -> bool {
        true
    }

    fn valueForKey(&self, key: Option<&NSString>) -> Option<Id> {
        value_for_key(self, key)
    }

    fn setValue_forKey(&self, value: Option<&AnyObject>, key: Option<&NSString>) {
        let key = key.unwrap_or_else(|| refuse_nil_key(self, "setValue:forKey:", "set"));
        match accessors::setter(self, key) {
            Some(access) => set(self, access, value, key),
            None => notifying_if_observed(self, key, Change::Setting, || {
                self.setValue_forUndefinedKey(value, key)
            }),
        }
    }

    fn valueForKeyPath(&self, path: Option<&NSString>) -> Option<Id> {
        value_for_path(self, path)
    }

    fn setValue_forKeyPath(&self, value: Option<&AnyObject>, path: Option<&NSString>) {
        match step(self, path) {
            Step::Here => self.setValue_forKey(value, path),
            Step::Onward(Some(next), rest) => next.setValue_forKeyPath(value, Some(&rest)),
            Step::Onward(None, _) => {}
        }
    }

    fn valueForUndefinedKey(&self, key: &NSString) -> Option<Id> {
        self.handleQueryWithUnboundKey(key)
    }

    fn setValue_forUndefinedKey(&self, value: Option<&AnyObject>, key: &NSString) {
        self.handleTakeValue_forUnboundKey(value, key);
    }

    fn setNilValueForKey(&self, key: &NSString) {
        self.unableToSetNilForKey(key);
    }

    fn validateValue_forKey_error(
        &self,
        value: Out<Option<&AnyObject>>,
        key: &NSString,
        error: Out<Option<&NSError>>,
    ) -> bool {
        let validator = KeyOfClass::new(self.real_class(), &key.text()).method("validate^:error:");
        // SAFETY: this is the type of such a method.
        validator.is_none_or(|validator| unsafe { self.send(validator, (value, error)) })
    }

    fn validateValue_forKeyPath_error(
        &self,
        value: Out<Option<&AnyObject>>,
        path: &NSString,
        error: Out<Option<&NSError>>,
    ) -> bool {
        match step(self, Some(path)) {
            Step::Here => self.validateValue_forKey_error(value, path, error),
            Step::Onward(next, rest) => {
                next.is_some_and(|next| next.validateValue_forKeyPath_error(value, &rest, error))
            }
        }
    }

    fn dictionaryWithValuesForKeys(&self, keys: Option<&NSArray>) -> Retained<NSDictionary> {
        NSDictionary::of(keys.into_iter().flat_map(NSArray::iter).map(|key| {
            let value = self.valueForKey(Some(AnyObject::cast(&key)));
            (key, or_null(value))
        }))
    }

    fn setValuesForKeysWithDictionary(&self, values: Option<&NSDictionary>) {
        for (key, value) in values.into_iter().flat_map(NSDictionary::iter) {
            let value = Some(&*value).filter(|value| !value.is(&NSNull::null()));
            self.setValue_forKey(value, Some(AnyObject::cast(&key)));
        }
    }

    fn mutableArrayValueForKey(&self, key: &NSString) -> Option<Id> {
        Some(Shape::Array.view(self, key))
    }

    fn mutableOrderedSetValueForKey(&self, key: &NSString) -> Option<Id> {
        Some(Shape::OrderedSet.view(self, key))
    }

    fn mutableSetValueForKey(&self, key: &NSString) -> Option<Id> {
        Some(Shape::Set.view(self, key))
    }

    fn mutableArrayValueForKeyPath(&self, path: &NSString) -> Option<Id> {
        match step(self, Some(path)) {
            Step::Here => self.mutableArrayValueForKey(path),
            Step::Onward(next, rest) => next?.mutableArrayValueForKeyPath(&rest),
        }
    }

    fn mutableOrderedSetValueForKeyPath(&self, path: &NSString) -> Option<Id> {
        match step(self, Some(path)) {
            Step::Here => self.mutableOrderedSetValueForKey(path),
            Step::Onward(next, rest) => next?.mutableOrderedSetValueForKeyPath(&rest),
        }
    }

    fn mutableSetValueForKeyPath(&self, path: &NSString) -> Option<Id> {
        match step(self, Some(path)) {
            Step::Here => self.mutableSetValueForKey(path),
            Step::Onward(next, rest) => next?.mutableSetValueForKeyPath(&rest),
        }
    }
}
