//! A collection's keys are its members' keys, and a dictionary's are its own entries. A key that
//! begins with `@` is the collection's own.

use super::{operators, or_null, value_for_key};
use crate::prelude::*;

fn own_key(key: Option<&NSString>) -> Option<Retained<NSString>> {
    key?.with_text(|key| key.strip_prefix('@').map(NSString::of))
}

macro_rules! keys_of_members {
    ($class:ident, $gather:expr) => {
        #[methods]
        impl $class {
            fn valueForKey(&self, key: Option<&NSString>) -> Option<Id> {
                match own_key(key) {
                    Some(own) => value_for_key(self, Some(&own)),
                    None => Some(
                        $class::of($gather(self.iter().map(|member| member.valueForKey(key))))
                            .cast(),
                    ),
                }
            }

            fn setValue_forKey(&self, value: Option<&AnyObject>, key: Option<&NSString>) {
                self.iter()
                    .for_each(|member| member.setValue_forKey(value, key));
            }

            fn valueForKeyPath(&self, path: Option<&NSString>) -> Option<Id> {
                operators::value_for_path(self, path)
            }
        }
    };
}

keys_of_members!(NSArray, |values| Iterator::map(values, or_null));
keys_of_members!(NSOrderedSet, Iterator::flatten);
keys_of_members!(NSSet, Iterator::flatten);

#[methods]
impl NSDictionary {
    fn valueForKey(&self, key: Option<&NSString>) -> Option<Id> {
        match own_key(key) {
            Some(own) => value_for_key(self, Some(&own)),
            None => self.objectForKey(key.map(NSString::as_any)),
        }
    }
}

#[methods]
impl NSMutableDictionary {
    fn setValue_forKey(&self, value: Option<&AnyObject>, key: Option<&AnyObject>) {
        match value {
            Some(_) => self.setObject_forKey(value, key),
            None => self.removeObjectForKey(key),
        }
    }
}

#[methods]
impl NSNull {
    fn valueForKey(&self, _key: Option<&NSString>) -> &Self {
        self
    }
}
