//! The sets that NSOrderedSet and NSMutableOrderedSet make, and the views of one.

use super::checks::Method;
use super::table::{Entry, Members, Mixed};
use crate::prelude::*;

#[class(NSOrderedSet, name = "__NSOrderedSetI")]
pub struct OrderedSetI {
    members: Members,
}

#[class(NSMutableOrderedSet, name = "__NSOrderedSetM")]
pub struct OrderedSetM {
    members: Members,
}

impl OrderedSetI {
    pub fn holding(members: Members) -> Retained<NSOrderedSet> {
        Self::with(OrderedSetIIvars { members }).cast()
    }
}

impl NSOrderedSet {
    /// The members, if this is one of ours.
    pub(super) fn table(&self) -> Option<&Members> {
        (self
            .exactly::<OrderedSetM>()
            .map(|set| &set.ivars().members))
        .or_else(|| {
            self.exactly::<OrderedSetI>()
                .map(|set| &set.ivars().members)
        })
    }
}

macro_rules! primitives {
    ($class:ident, $name:literal) => {
        #[methods]
        impl $class {
            fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
                let method = Method("__NSPlaceholderOrderedSet initWithObjects:count:");
                self.ivars().members.add_listed(objects, method);
                self.retained()
            }

            fn count(&self) -> usize {
                self.ivars().members.count()
            }

            fn objectAtIndex(&self, index: usize) -> &AnyObject {
                let (members, method) = (
                    &self.ivars().members,
                    Method(concat!($name, " objectAtIndex:")),
                );
                (members.key_at(index)).unwrap_or_else(|| method.bad_index(index, members.count()))
            }

            fn indexOfObject(&self, object: Option<&AnyObject>) -> usize {
                self.ivars().members.position(object).unwrap_or(NOT_FOUND)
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

primitives!(OrderedSetI, "__NSOrderedSetI");
primitives!(OrderedSetM, "__NSOrderedSetM");

impl OrderedSetM {
    pub fn holding(members: Members) -> Retained<NSMutableOrderedSet> {
        Self::with(OrderedSetMIvars { members }).cast()
    }

    /// An entry for the object, and the index of an equal member.
    fn prepare(
        &self,
        object: Option<&AnyObject>,
        method: Method,
    ) -> (Entry<Id, ()>, Option<usize>) {
        let key = method.require(object, "object").to_id();
        let hash = Mixed::of(&key);
        let found = self.ivars().members.find(hash, &key);
        (
            Entry {
                hash,
                key,
                value: (),
            },
            found,
        )
    }
}

#[methods]
impl OrderedSetM {
    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        self.ivars().members.reserve(capacity);
        self.retained()
    }

    fn insertObject_atIndex(&self, object: Option<&AnyObject>, index: usize) {
        let (members, method) = (
            &self.ivars().members,
            Method("__NSOrderedSetM insertObject:atIndex:"),
        );
        let (entry, found) = self.prepare(object, method);
        method.check_gap(index, members.count());
        if found.is_none() {
            members.insert(index, entry);
        }
    }

    fn removeObjectAtIndex(&self, index: usize) {
        let members = &self.ivars().members;
        Method("__NSOrderedSetM removeObjectAtIndex:").check_index(index, members.count());
        members.remove(index);
    }

    /// It does nothing if an equal object is at another index.
    fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&AnyObject>) {
        let method = Method("__NSOrderedSetM replaceObjectAtIndex:withObject:");
        let (members, (entry, found)) = (&self.ivars().members, self.prepare(object, method));
        method.check_index(index, members.count());
        if found.is_none_or(|found| found == index) {
            members.replace(index, entry);
        }
    }

    fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
        let members = &self.ivars().members;
        Method("__NSOrderedSetM exchangeObjectAtIndex:withObjectAtIndex:")
            .check_index(first.max(second), members.count());
        members.swap(first, second);
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn removeAllObjects(&self) {
        self.ivars().members.take_all();
    }
}

#[class(NSArray, name = "__NSOrderedSetArrayProxy")]
pub struct ArrayView {
    #[default(NSOrderedSet::new())]
    source: Retained<NSOrderedSet>,
}

impl ArrayView {
    pub fn showing(source: &NSOrderedSet) -> Retained<NSArray> {
        Self::with(ArrayViewIvars {
            source: source.retained(),
        })
        .cast()
    }
}

#[methods]
impl ArrayView {
    fn count(&self) -> usize {
        self.ivars().source.count()
    }

    fn objectAtIndex(&self, index: usize) -> CollectionItem {
        (*self.ivars().source).cast::<NSArray>().item_at(index)
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        (self.ivars().source).countByEnumeratingWithState_objects_count(state, buffer)
    }
}

#[class(NSSet, name = "__NSOrderedSetSetProxy")]
pub struct SetView {
    #[default(NSOrderedSet::new())]
    source: Retained<NSOrderedSet>,
}

impl SetView {
    pub fn showing(source: &NSOrderedSet) -> Retained<NSSet> {
        Self::with(SetViewIvars {
            source: source.retained(),
        })
        .cast()
    }
}

#[methods]
impl SetView {
    fn count(&self) -> usize {
        self.ivars().source.count()
    }

    fn member(&self, object: Option<&AnyObject>) -> CollectionItem {
        let source = &*self.ivars().source;
        match source.indexOfObject(object) {
            NOT_FOUND => CollectionItem::NIL,
            index => source.cast::<NSArray>().item_at(index),
        }
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        self.ivars().source.objectEnumerator()
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        (self.ivars().source).countByEnumeratingWithState_objects_count(state, buffer)
    }
}
