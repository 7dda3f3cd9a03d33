//! The collections that `mutableArrayValueForKey:` and its kin give. Each change goes to the owner's
//! methods for it if there are any, or else to a copy that is then set, or else to a variable.

use super::accessors::{self, Access, KeyOfClass};
use super::boxing::Boxing;
use crate::objects::key_value_observing::{Change, covering_setter, notifying_if_observed};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Array,
    OrderedSet,
    Set,
}

/// A to-many property's methods for one object and for several.
#[derive(Clone, Copy)]
struct Mutators {
    one: Option<Sel>,
    several: Option<Sel>,
}

impl Mutators {
    fn find(key: &KeyOfClass, [one, several]: [&str; 2]) -> Option<Self> {
        let (one, several) = (key.method(one), key.method(several));
        one.or(several).map(|_| Self { one, several })
    }

    /// The method for several, unless there is a single object and a method for that.
    fn bulk(self, count: usize) -> Option<Sel> {
        self.several.filter(|_| count != 1 || self.one.is_none())
    }
}

pub const INSERTERS: [&str; 2] = ["insertObject:in^AtIndex:", "insert^:atIndexes:"];
pub const INDEX_REMOVERS: [&str; 2] = ["removeObjectFrom^AtIndex:", "remove^AtIndexes:"];
pub const REPLACERS: [&str; 2] = [
    "replaceObjectIn^AtIndex:withObject:",
    "replace^AtIndexes:with^:",
];
pub const ADDERS: [&str; 2] = ["add^Object:", "add^:"];
pub const REMOVERS: [&str; 2] = ["remove^Object:", "remove^:"];
pub const INTERSECTOR: &str = "intersect^:";

/// An owner needs both of these for either to be used.
#[derive(Clone, Copy)]
struct Methods {
    add: Mutators,
    remove: Mutators,
}

struct Relationship {
    owner: Id,
    key: Retained<NSString>,
    shape: Shape,
    methods: Option<Methods>,
}

impl Shape {
    pub fn view(self, owner: &AnyObject, key: &NSString) -> Id {
        let (add, remove) = if self == Self::Set {
            (ADDERS, REMOVERS)
        } else {
            (INSERTERS, INDEX_REMOVERS)
        };
        let methods = key.with_text(|key| {
            let key = KeyOfClass::new(owner.real_class(), key);
            Some(Methods {
                add: Mutators::find(&key, add)?,
                remove: Mutators::find(&key, remove)?,
            })
        });
        let relationship = Some(Relationship {
            owner: owner.to_id(),
            key: key.copy().cast(),
            shape: self,
            methods,
        });
        match self {
            Self::Array => MutableArrayOfKey::with(MutableArrayOfKeyIvars { relationship }).cast(),
            Self::OrderedSet => {
                MutableOrderedSetOfKey::with(MutableOrderedSetOfKeyIvars { relationship }).cast()
            }
            Self::Set => MutableSetOfKey::with(MutableSetOfKeyIvars { relationship }).cast(),
        }
    }

    fn empty(self) -> Id {
        match self {
            Self::Array => NSMutableArray::new().cast(),
            Self::OrderedSet => NSMutableOrderedSet::new().cast(),
            Self::Set => NSMutableSet::new().cast(),
        }
    }
}

impl Relationship {
    fn current<T: ClassType>(&self) -> Retained<T> {
        self.owner
            .valueForKey(Some(&self.key))
            .unwrap_or_else(|| self.shape.empty())
            .cast()
    }

    fn find<R>(&self, look: impl FnOnce(&KeyOfClass) -> R) -> R {
        look(&KeyOfClass::new(self.owner.real_class(), &self.key.text()))
    }

    /// Makes a change for an owner that has no methods for it. An ordered set is edited as an array is.
    fn edit<T: ClassType>(&self, change: Change, apply: impl FnOnce(&T)) {
        let (owner, key) = (&*self.owner, &*self.key);
        match accessors::setter(owner, key) {
            Some(Access::Variable(variable)) if matches!(variable.1, Boxing::Object) => {
                // SAFETY: it was found in the owner's class.
                notifying_if_observed(owner, key, change, || unsafe {
                    let collection = variable.get(owner).unwrap_or_else(|| {
                        let new = self.shape.empty();
                        variable.set(owner, Some(&new));
                        new
                    });
                    apply(&collection.cast());
                });
            }
            _ => {
                let copy = self.current::<AnyObject>().mutableCopy();
                apply(AnyObject::cast(&copy));
                covering_setter(owner, key, change, || {
                    owner.setValue_forKey(Some(&copy), Some(key))
                });
            }
        }
    }

    /// Whether this is an ordered set that would have one of the objects twice.
    fn would_repeat(&self, objects: &NSArray) -> bool {
        self.shape == Shape::OrderedSet && {
            let (current, distinct) = (self.current::<NSArray>(), NSSet::of(objects.iter()));
            distinct.count() != objects.count()
                || objects
                    .iter()
                    .any(|object| current.containsObject(Some(&object)))
        }
    }

    fn insert(&self, objects: &NSArray, indexes: &NSIndexSet) {
        if self.would_repeat(objects) {
            for (object, index) in objects.iter().zip(indexes.iter()) {
                let (one, count) = (NSArray::of([object]), self.current::<NSArray>().count());
                if !self.would_repeat(&one) {
                    self.insert(&one, &NSIndexSet::of([index.min(count)]));
                }
            }
            return;
        }
        let Some(Methods { add, .. }) = self.methods else {
            let change = Change::Indexed(NSKeyValueChange::INSERTION, indexes);
            return self.edit::<NSMutableArray>(change, |it| {
                it.insertObjects_atIndexes(Some(objects), Some(indexes))
            });
        };
        // SAFETY: these are the types of such methods.
        unsafe {
            if let Some(method) = add.bulk(indexes.count()) {
                self.owner.send(method, (objects, indexes))
            } else if let Some(method) = add.one {
                (objects.iter().zip(indexes.iter()))
                    .for_each(|(object, index)| self.owner.send(method, (&*object, index)));
            }
        }
    }

    fn remove(&self, indexes: &NSIndexSet) {
        let Some(Methods { remove, .. }) = self.methods else {
            let change = Change::Indexed(NSKeyValueChange::REMOVAL, indexes);
            return self
                .edit::<NSMutableArray>(change, |it| it.removeObjectsAtIndexes(Some(indexes)));
        };
        // SAFETY: these are the types of such methods.
        unsafe {
            if let Some(method) = remove.bulk(indexes.count()) {
                self.owner.send(method, (indexes,))
            } else if let Some(method) = remove.one {
                indexes
                    .iter()
                    .rev()
                    .for_each(|index| self.owner.send(method, (index,)));
            }
        }
    }

    fn replace(&self, indexes: &NSIndexSet, objects: &NSArray) {
        if indexes.count() == 1 && self.would_repeat(objects) {
            return;
        }
        if self.methods.is_none() {
            let change = Change::Indexed(NSKeyValueChange::REPLACEMENT, indexes);
            return self.edit::<NSMutableArray>(change, |it| {
                it.replaceObjectsAtIndexes_withObjects(Some(indexes), Some(objects))
            });
        }
        let Some(replace) = self.find(|key| Mutators::find(key, REPLACERS)) else {
            self.remove(indexes);
            return self.insert(objects, indexes);
        };
        // SAFETY: these are the types of such methods.
        unsafe {
            if let Some(method) = replace.bulk(indexes.count()) {
                self.owner.send(method, (indexes, objects))
            } else if let Some(method) = replace.one {
                (indexes.iter().zip(objects.iter()))
                    .for_each(|(index, object)| self.owner.send(method, (index, &*object)));
            }
        }
    }

    fn mutate_set(&self, mutation: NSKeyValueSetMutationKind, objects: &NSSet) {
        use NSKeyValueSetMutationKind as Kind;
        let Some(Methods { add, remove }) = self.methods else {
            return self.edit::<NSMutableSet>(
                Change::OfSet(mutation, objects),
                |set| match mutation {
                    Kind::UNION => set.unionSet(Some(objects)),
                    Kind::MINUS => set.minusSet(Some(objects)),
                    Kind::INTERSECT => set.intersectSet(Some(objects)),
                    _ => set.setSet(Some(objects)),
                },
            );
        };
        let send = |mutators: Mutators, objects: &NSSet| match (
            mutators.bulk(objects.count()),
            mutators.one,
        ) {
            (Some(method), _) => self.owner.send_action(method, Some(objects)),
            (_, Some(method)) => objects
                .allObjects()
                .iter()
                .for_each(|object| self.owner.send_action(method, Some(&object))),
            _ => {}
        };
        let whole = match mutation {
            Kind::UNION => return send(add, objects),
            Kind::MINUS => return send(remove, objects),
            Kind::INTERSECT => INTERSECTOR,
            _ => "set^:",
        };
        if let Some(method) = self.find(|key| key.method(whole)) {
            return self.owner.send_action(method, Some(objects));
        }
        let others = NSSet::of(
            self.current::<NSSet>()
                .iter()
                .filter(|member| !objects.containsObject(Some(member))),
        );
        send(remove, &others);
        if mutation != Kind::INTERSECT {
            send(add, objects);
        }
    }
}

fn check_counts(objects: &NSArray, indexes: &NSIndexSet) {
    let (objects, indexes) = (objects.count(), indexes.count());
    if objects != indexes {
        raise!(
            NSInvalidArgumentException,
            "*** count of array ({objects}) differs from count of index set ({indexes})"
        );
    }
}

macro_rules! view {
    ($class:ident: $superclass:ident, $name:literal) => {
        #[class($superclass, name = $name)]
        struct $class {
            relationship: Option<Relationship>,
        }

        impl $class {
            fn relationship(&self) -> &Relationship {
                (self.ivars().relationship.as_ref()).unwrap_or_else(|| {
                    raise!(NSInvalidArgumentException, "*** {} has no owner", $name)
                })
            }
        }

        #[methods]
        impl $class {
            fn count(&self) -> usize {
                self.relationship().current::<$superclass>().count()
            }
        }
    };
}

macro_rules! ordered_view {
    ($class:ident: $superclass:ident, $name:literal) => {
        view!($class: $superclass, $name);

        #[methods]
        impl $class {
            fn objectAtIndex(&self, index: usize) -> Id {
                self.relationship().current::<NSArray>().objectAtIndex(index)
            }

            fn indexOfObject(&self, object: Option<&AnyObject>) -> usize {
                self.relationship().current::<NSArray>().indexOfObject(object)
            }

            fn insertObject_atIndex(&self, object: &AnyObject, index: usize) {
                self.relationship().insert(&NSArray::of([object.to_id()]), &NSIndexSet::of([index]));
            }

            fn insertObjects_atIndexes(&self, objects: &NSArray, indexes: &NSIndexSet) {
                check_counts(objects, indexes);
                self.relationship().insert(objects, indexes);
            }

            fn removeObjectAtIndex(&self, index: usize) {
                self.relationship().remove(&NSIndexSet::of([index]));
            }

            fn removeObjectsAtIndexes(&self, indexes: &NSIndexSet) {
                self.relationship().remove(indexes);
            }

            fn replaceObjectAtIndex_withObject(&self, index: usize, object: &AnyObject) {
                self.relationship().replace(&NSIndexSet::of([index]), &NSArray::of([object.to_id()]));
            }

            fn replaceObjectsAtIndexes_withObjects(&self, indexes: &NSIndexSet, objects: &NSArray) {
                check_counts(objects, indexes);
                self.relationship().replace(indexes, objects);
            }
        }
    };
}

ordered_view!(MutableArrayOfKey: NSMutableArray, "_NSKeyValueMutableArray");
ordered_view!(MutableOrderedSetOfKey: NSMutableOrderedSet, "_NSKeyValueMutableOrderedSet");
view!(MutableSetOfKey: NSMutableSet, "_NSKeyValueMutableSet");

impl MutableSetOfKey {
    /// The objects are copied first, since they may be this very set.
    fn mutate(&self, mutation: NSKeyValueSetMutationKind, objects: impl IntoIterator<Item = Id>) {
        self.relationship()
            .mutate_set(mutation, &NSSet::of(objects));
    }
}

fn members(collection: Option<&AnyObject>) -> impl Iterator<Item = Id> {
    collection.into_iter().flat_map(objects_in)
}

#[methods]
impl MutableSetOfKey {
    fn member(&self, object: Option<&AnyObject>) -> Option<Id> {
        self.relationship().current::<NSSet>().member(object)
    }

    fn objectEnumerator(&self) -> Option<Retained<NSEnumerator>> {
        self.relationship().current::<NSSet>().objectEnumerator()
    }

    fn addObject(&self, object: &AnyObject) {
        self.mutate(NSKeyValueSetMutationKind::UNION, [object.to_id()]);
    }

    fn removeObject(&self, object: &AnyObject) {
        self.mutate(NSKeyValueSetMutationKind::MINUS, [object.to_id()]);
    }

    fn addObjectsFromArray(&self, array: Option<&AnyObject>) {
        self.mutate(NSKeyValueSetMutationKind::UNION, members(array));
    }

    fn unionSet(&self, other: Option<&AnyObject>) {
        self.mutate(NSKeyValueSetMutationKind::UNION, members(other));
    }

    fn minusSet(&self, other: Option<&AnyObject>) {
        self.mutate(NSKeyValueSetMutationKind::MINUS, members(other));
    }

    fn intersectSet(&self, other: Option<&AnyObject>) {
        self.mutate(NSKeyValueSetMutationKind::INTERSECT, members(other));
    }

    fn setSet(&self, other: Option<&AnyObject>) {
        self.mutate(NSKeyValueSetMutationKind::SET, members(other));
    }

    fn removeAllObjects(&self) {
        self.mutate(NSKeyValueSetMutationKind::INTERSECT, []);
    }
}
