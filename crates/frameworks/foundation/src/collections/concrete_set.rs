//! The sets that NSSet and NSMutableSet make.

use super::checks::Method;
use super::table::Members;
use crate::prelude::*;

#[class(NSSet, name = "__NSSetI")]
pub struct SetI {
    members: Members,
}

#[class(NSMutableSet, name = "__NSSetM")]
pub struct SetM {
    members: Members,
}

impl SetI {
    pub fn holding(members: Members) -> Retained<NSSet> {
        Self::with(SetIIvars { members }).cast()
    }
}

impl SetM {
    pub fn holding(members: Members) -> Retained<NSMutableSet> {
        Self::with(SetMIvars { members }).cast()
    }
}

impl NSSet {
    /// The members, if this is one of ours.
    pub(super) fn table(&self) -> Option<&Members> {
        (self.exactly::<SetM>().map(|set| &set.ivars().members))
            .or_else(|| self.exactly::<SetI>().map(|set| &set.ivars().members))
    }
}

impl Members {
    pub fn add_listed(&self, objects: &[Option<&AnyObject>], method: Method) {
        self.reserve(objects.len());
        for (index, &object) in objects.iter().enumerate() {
            self.add(method.listed(object, index).to_id());
        }
    }
}

/// Adds NSSet's primitives to a class whose `members` is a table with objects for keys.
macro_rules! set_primitives {
    ($class:ident) => {
        #[methods]
        impl $class {
            fn count(&self) -> usize {
                self.ivars().members.count()
            }

            fn member(&self, object: Option<&AnyObject>) -> Option<&AnyObject> {
                let members = &self.ivars().members;
                members.key_at(members.position(object)?)
            }

            fn objectEnumerator(&self) -> Retained<NSEnumerator> {
                NSEnumerator::over(self)
            }

            fn countByEnumeratingWithState_objects_count(
                &self,
                state: &mut NSFastEnumerationState,
                buffer: &mut [CollectionItem],
            ) -> usize {
                self.ivars().members.enumerate_keys(self, state, buffer)
            }
        }
    };
}

pub(super) use set_primitives;

set_primitives!(SetI);
set_primitives!(SetM);

const INITIALIZER: Method = Method("__NSPlaceholderSet initWithObjects:count:");

#[methods]
impl SetI {
    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        self.ivars().members.add_listed(objects, INITIALIZER);
        self.retained()
    }
}

#[methods]
impl SetM {
    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        self.ivars().members.add_listed(objects, INITIALIZER);
        self.retained()
    }

    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        self.ivars().members.reserve(capacity);
        self.retained()
    }

    fn addObject(&self, object: Option<&AnyObject>) {
        let object = Method("__NSSetM addObject:").require(object, "object");
        self.ivars().members.add(object.to_id());
    }

    fn removeObject(&self, object: Option<&AnyObject>) {
        let object = Method("__NSSetM removeObject:").require(object, "object");
        self.ivars().members.remove_key(object);
    }

    fn removeAllObjects(&self) {
        self.ivars().members.take_all();
    }
}
