//! NSCountedSet.

use super::checks::Method;
use super::cluster;
use super::concrete_set::set_primitives;
use super::table::{Mixed, Table};
use crate::prelude::*;

#[class(NSMutableSet)]
pub struct NSCountedSet {
    /// No count is zero.
    members: Table<Id, usize>,
}

set_primitives!(NSCountedSet);

/// How many times any set has an object.
fn count_in(set: Option<&NSSet>, object: &AnyObject) -> usize {
    set.map_or(0, |set| match set.downcast::<NSCountedSet>() {
        Some(counted) => counted.countForObject(Some(object)),
        None => set.containsObject(Some(object)).into(),
    })
}

impl NSCountedSet {
    pub(crate) fn change_count(&self, object: &AnyObject, change: impl FnOnce(usize) -> usize) {
        let (members, hash) = (&self.ivars().members, Mixed::of(object));
        let position = members.find(hash, object);
        let old = position.and_then(|position| members.at(position, |entry| entry.value));
        match (position, change(old.unwrap_or(0))) {
            (None, 0) => {}
            (None, count) => members.push(hash, object.to_id(), count),
            (Some(position), 0) => drop(members.swap_remove(position)),
            (Some(position), count) => _ = members.replace_value(position, count),
        }
    }

    pub(super) fn counts(&self) -> Vec<(Id, usize)> {
        (self.ivars().members).map(|entry| (entry.key.clone(), entry.value))
    }

    /// Changes the count of each of the objects, given its count here and in the other set.
    fn combine(&self, objects: Vec<Id>, other: Option<&NSSet>, combine: fn(usize, usize) -> usize) {
        for object in objects {
            let theirs = count_in(other, &object);
            self.change_count(&object, |ours| combine(ours, theirs));
        }
    }
}

#[methods]
impl NSCountedSet {
    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        self.ivars().members.reserve(capacity);
        self.retained()
    }

    fn initWithSet_copyItems(&self, set: Option<&NSSet>, copies: bool) -> Retained<Self> {
        let objects = Method("NSCountedSet initWithSet:copyItems:").objects_of(set, "set");
        let this = self.initWithCapacity(objects.len()).cast::<Self>();
        for (original, kept) in objects
            .iter()
            .zip(cluster::copied_if(copies, objects.clone()))
        {
            let count = count_in(set, original);
            this.change_count(&kept, |_| count);
        }
        this
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        Self::with(NSCountedSetIvars {
            members: self.ivars().members.clone(),
        })
    }

    fn mutableCopyWithZone(&self, zone: Zone) -> Id {
        self.copyWithZone(zone)
    }

    pub fn countForObject(&self, object: Option<&AnyObject>) -> usize {
        let members = &self.ivars().members;
        (members
            .position(object)
            .and_then(|position| members.at(position, |entry| entry.value)))
        .unwrap_or(0)
    }

    fn addObject(&self, object: Option<&AnyObject>) {
        let Some(object) = object else {
            Method("NSCountedSet addObject:").refuse(format_args!("attempt to insert nil"));
        };
        self.change_count(object, |count| count.saturating_add(1));
    }

    fn removeObject(&self, object: Option<&AnyObject>) {
        let Some(object) = object else {
            Method("NSCountedSet removeObject:").refuse(format_args!("attempt to remove nil"));
        };
        self.change_count(object, |count| count.saturating_sub(1));
    }

    fn removeAllObjects(&self) {
        self.ivars().members.take_all();
    }

    fn unionSet(&self, other: Option<&NSSet>) {
        self.combine(
            Method("NSCountedSet unionSet:").objects_of(other, "set"),
            other,
            usize::saturating_add,
        );
    }

    fn minusSet(&self, other: Option<&NSSet>) {
        self.combine(
            Method("NSCountedSet minusSet:").objects_of(other, "set"),
            other,
            usize::saturating_sub,
        );
    }

    fn intersectSet(&self, other: Option<&NSSet>) {
        self.combine(self.iter().collect(), other, usize::min);
    }

    fn setSet(&self, other: Option<&NSSet>) {
        self.intersectSet(other);
        self.combine(
            Method("NSCountedSet setSet:").objects_of(other, "set"),
            other,
            |_, theirs| theirs,
        );
    }

    fn isEqualToSet(&self, other: Option<&NSSet>) -> bool {
        other
            .is_some_and(|other| other.isKindOfClass(NSSet::CLASS) && other.count() == self.count())
            && (self.counts().iter()).all(|(object, count)| count_in(other, object) == *count)
    }

    fn descriptionWithLocale(&self, _locale: Option<&AnyObject>) -> Retained<NSString> {
        let members = Vec::from_iter(
            self.counts()
                .iter()
                .map(|(object, count)| format!("{object} [{count}]")),
        );
        string!("<{}: {self:p}> ({})", self.class(), members.join(", "))
    }
}
