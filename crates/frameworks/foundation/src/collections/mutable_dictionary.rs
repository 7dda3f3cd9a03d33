//! NSMutableDictionary, whose primitives are `-setObject:forKey:` and `-removeObjectForKey:`.

use super::checks::Method;
use super::cluster;
use super::concrete_dictionary::{DictionaryM, Pairs, listed_pairs};
use crate::prelude::*;

#[class(NSDictionary)]
pub struct NSMutableDictionary;

impl NSMutableDictionary {
    /// As [`NSDictionary::of`].
    pub fn of(entries: impl IntoIterator<Item = (Id, Id)>) -> Retained<Self> {
        DictionaryM::holding(Pairs::of_pairs(entries))
    }

    /// As CoreFoundation sets one: where it can, it retains the key and does not copy it.
    pub(crate) fn set_retaining_key(&self, key: &AnyObject, object: &AnyObject) {
        match self.exactly::<DictionaryM>() {
            Some(ours) => ours.pairs().set(key, object.to_id(), AnyObject::to_id),
            None => self.setObject_forKey(Some(object), Some(key)),
        }
    }

    fn add_entries(&self, entries: Vec<(Id, Id)>) {
        for (key, object) in entries {
            self.setObject_forKey(Some(&object), Some(&key));
        }
    }
}

fn entries_of(dictionary: Option<&NSDictionary>, method: Method) -> Vec<(Id, Id)> {
    dictionary.map_or_else(Vec::new, |dictionary| {
        method.check_kind::<NSDictionary>(dictionary, "dictionary");
        dictionary.iter().collect()
    })
}

#[methods]
impl NSMutableDictionary {
    pub fn setObject_forKey(&self, object: Option<&AnyObject>, key: Option<&AnyObject>);
    pub fn removeObjectForKey(&self, key: Option<&AnyObject>);

    pub fn dictionaryWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        cluster::init_mutable(self)
    }

    unsafe fn initWithObjects_forKeys_count(
        &self,
        objects: *const CollectionItem,
        keys: &[Option<&AnyObject>],
    ) -> Retained<Self> {
        let dictionary = self.initWithCapacity(keys.len());
        // SAFETY: the caller has as many objects as keys.
        for (key, object) in unsafe { listed_pairs(objects, keys) } {
            dictionary.setObject_forKey(Some(object), Some(key));
        }
        dictionary
    }

    pub fn setObject_forKeyedSubscript(&self, object: Option<&AnyObject>, key: Option<&AnyObject>) {
        match object {
            Some(_) => self.setObject_forKey(object, key),
            None => self.removeObjectForKey(key),
        }
    }

    pub fn addEntriesFromDictionary(&self, other: Option<&NSDictionary>) {
        self.add_entries(entries_of(
            other,
            Method("NSMutableDictionary addEntriesFromDictionary:"),
        ));
    }

    pub fn setDictionary(&self, other: Option<&NSDictionary>) {
        let entries = entries_of(other, Method("NSMutableDictionary setDictionary:"));
        self.removeAllObjects();
        self.add_entries(entries);
    }

    pub fn removeAllObjects(&self) {
        self.removeObjectsForKeys(Some(&self.allKeys()));
    }

    pub fn removeObjectsForKeys(&self, keys: Option<&NSArray>) {
        for key in Method("NSMutableDictionary removeObjectsForKeys:").objects_of(keys, "keys") {
            self.removeObjectForKey(Some(&key));
        }
    }
}

/// What `+sharedKeySetForKeys:` gives. A dictionary takes its size from it.
#[class(NSObject, name = "__NSSharedKeySet")]
struct SharedKeySet {
    count: usize,
}

#[methods]
impl NSDictionary {
    fn sharedKeySetForKeys(keys: Option<&NSArray>) -> Id {
        let method = Method("NSDictionary sharedKeySetForKeys:");
        let keys = method.objects_of(Some(method.require(keys, "keys")), "keys");
        let count = NSSet::of(cluster::copied_if(true, keys)).count();
        SharedKeySet::with(SharedKeySetIvars { count }).cast()
    }
}

#[methods]
impl NSMutableDictionary {
    fn dictionaryWithSharedKeySet(keys: Option<&AnyObject>) -> Retained<Self> {
        let keys =
            Method("NSMutableDictionary dictionaryWithSharedKeySet:").require(keys, "keyset");
        Self::alloc().initWithCapacity(keys.cast::<SharedKeySet>().ivars().count)
    }
}
