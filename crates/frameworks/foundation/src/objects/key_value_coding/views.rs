//! The collections that stand for a to-many property which has only `countOf<Key>` and its kin.

use super::accessors::{OrderedGetters, UnorderedGetters};
use crate::prelude::*;

struct Source<Getters>(Id, Getters);

impl Source<OrderedGetters> {
    fn object_at(&self, index: usize) -> Option<Id> {
        let Self(owner, getters) = self;
        // SAFETY: these are the types of such methods.
        unsafe {
            match getters.one {
                Some(getter) => owner.send(getter, (index,)),
                None => owner
                    .send::<Retained<NSArray>>(getters.several?, (&*NSIndexSet::of([index]),))
                    .get(0),
            }
        }
    }
}

pub fn ordered(owner: &AnyObject, getters: OrderedGetters) -> Id {
    let source = Some(Source(owner.to_id(), getters));
    match getters.index_of {
        Some(_) => OrderedSetOfKey::with(OrderedSetOfKeyIvars { source }).cast(),
        None => ArrayOfKey::with(ArrayOfKeyIvars { source }).cast(),
    }
}

pub fn unordered(owner: &AnyObject, getters: UnorderedGetters) -> Id {
    SetOfKey::with(SetOfKeyIvars {
        source: Some(Source(owner.to_id(), getters)),
    })
    .cast()
}

/// Sends one of the getters, whose type is that of the primitive which it serves.
macro_rules! ask {
    ($view:ident, $getter:ident, $arguments:expr) => {
        $view
            .ivars()
            .source
            .as_ref()
            .and_then(|Source(owner, getters)| {
                // SAFETY: it is the type of such a method.
                Some(unsafe { owner.send(Option::from(getters.$getter)?, $arguments) })
            })
    };
}

#[class(NSArray, name = "_NSKeyValueArray")]
struct ArrayOfKey {
    source: Option<Source<OrderedGetters>>,
}

#[methods]
impl ArrayOfKey {
    fn count(&self) -> usize {
        ask!(self, count, ()).unwrap_or(0)
    }

    fn objectAtIndex(&self, index: usize) -> Option<Id> {
        self.ivars().source.as_ref()?.object_at(index)
    }
}

#[class(NSOrderedSet, name = "_NSKeyValueOrderedSet")]
struct OrderedSetOfKey {
    source: Option<Source<OrderedGetters>>,
}

#[methods]
impl OrderedSetOfKey {
    fn count(&self) -> usize {
        ask!(self, count, ()).unwrap_or(0)
    }

    fn objectAtIndex(&self, index: usize) -> Option<Id> {
        self.ivars().source.as_ref()?.object_at(index)
    }

    fn indexOfObject(&self, object: Option<&AnyObject>) -> usize {
        ask!(self, index_of, (object,)).unwrap_or(NOT_FOUND)
    }
}

#[class(NSSet, name = "_NSKeyValueSet")]
struct SetOfKey {
    source: Option<Source<UnorderedGetters>>,
}

#[methods]
impl SetOfKey {
    fn count(&self) -> usize {
        ask!(self, count, ()).unwrap_or(0)
    }

    fn member(&self, object: Option<&AnyObject>) -> Option<Id> {
        ask!(self, member, (object,))?
    }

    fn objectEnumerator(&self) -> Option<Id> {
        ask!(self, enumerator, ())?
    }
}
