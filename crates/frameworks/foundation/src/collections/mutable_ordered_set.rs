//! NSMutableOrderedSet, whose primitives insert, remove and replace one object. An object that equals
//! a member is left out.

use super::checks::Method;
use super::concrete_ordered_set::OrderedSetM;
use super::table::Members;
use super::{cluster, sorting};
use crate::prelude::*;

#[class(NSOrderedSet)]
pub struct NSMutableOrderedSet;

/// To move more objects than this, it is quicker to build the table again.
const FEW: usize = 8;

impl NSMutableOrderedSet {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        OrderedSetM::holding(Members::of(objects))
    }

    fn add_each(&self, objects: Vec<Id>) {
        objects
            .iter()
            .for_each(|object| self.addObject(Some(object)));
    }

    /// The indexes ascend.
    fn remove_indexes(&self, indexes: Vec<usize>) {
        match self.table() {
            Some(members)
                if indexes.len() > FEW && indexes[0] + indexes.len() < members.count() =>
            {
                let (mut unwanted, mut removed) = (indexes.into_iter().peekable(), Vec::new());
                for (index, entry) in members.take_all().into_iter().enumerate() {
                    match unwanted.next_if_eq(&index) {
                        Some(_) => removed.push(entry),
                        None => members.push(entry.hash, entry.key, ()),
                    }
                }
            }
            _ => (indexes.into_iter().rev()).for_each(|index| self.removeObjectAtIndex(index)),
        }
    }

    fn remove_each(&self, objects: Vec<Id>) {
        let found = objects
            .iter()
            .map(|object| self.indexOfObject(Some(object)));
        self.remove_indexes(
            NSIndexSet::of(found.filter(|&index| index != NOT_FOUND))
                .iter()
                .collect(),
        );
    }

    /// The indexes ascend. Later objects close up for one that is left out.
    fn insert_each(&self, objects: Vec<Id>, indexes: impl IntoIterator<Item = usize>) {
        let (mut added, mut left_out) = (Vec::new(), 0);
        let seen = Members::new();
        for (object, index) in objects.into_iter().zip(indexes) {
            if !self.containsObject(Some(&object)) {
                seen.add(object.clone());
            }
            match seen.count() > added.len() {
                true => added.push((object, index - left_out)),
                false => left_out += 1,
            }
        }
        match self.table() {
            Some(members) if added.len() > FEW && added[0].1 < members.count() => {
                let mut old = members.take_all().into_iter();
                for (entry, (_, index)) in seen.take_all().into_iter().zip(added) {
                    for kept in old.by_ref().take(index.saturating_sub(members.count())) {
                        members.push(kept.hash, kept.key, ());
                    }
                    members.push(entry.hash, entry.key, ());
                }
                old.for_each(|kept| members.push(kept.hash, kept.key, ()));
            }
            _ => (added.iter())
                .for_each(|(object, index)| self.insertObject_atIndex(Some(object), *index)),
        }
    }

    pub(super) fn splice(&self, range: NSRange, added: Vec<Id>, method: Method) {
        self.remove_indexes(method.check_range(range, self.count()).collect());
        self.insert_each(added, range.location..);
    }

    pub(super) fn whole(&self) -> NSRange {
        NSRange::new(0, self.count())
    }
}

#[methods]
impl NSMutableOrderedSet {
    pub fn insertObject_atIndex(&self, object: Option<&AnyObject>, index: usize);
    pub fn removeObjectAtIndex(&self, index: usize);
    pub fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&AnyObject>);

    pub fn orderedSetWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        cluster::init_mutable(self)
    }

    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        let set = self.initWithCapacity(objects.len());
        set.addObjects_count(objects);
        set
    }

    pub fn addObject(&self, object: Option<&AnyObject>) {
        self.insertObject_atIndex(object, self.count());
    }

    pub fn addObjects_count(&self, objects: &[Option<&AnyObject>]) {
        self.add_each(Method("NSMutableOrderedSet addObjects:count:").retain_all(objects));
    }

    pub fn addObjectsFromArray(&self, array: Option<&NSArray>) {
        self.add_each(
            Method("NSMutableOrderedSet addObjectsFromArray:").objects_of(array, "array"),
        );
    }

    pub fn setObject_atIndex(&self, object: Option<&AnyObject>, index: usize) {
        match index == self.count() {
            true => self.insertObject_atIndex(object, index),
            false => self.replaceObjectAtIndex_withObject(index, object),
        }
    }

    fn setObject_atIndexedSubscript(&self, object: Option<&AnyObject>, index: usize) {
        self.setObject_atIndex(object, index);
    }

    fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
        let (low, high) = (first.min(second), first.max(second));
        let objects = [low, high].map(|index| self.objectAtIndex(index));
        if low != high {
            self.removeObjectAtIndex(high);
            self.replaceObjectAtIndex_withObject(low, Some(&objects[1]));
            self.insertObject_atIndex(Some(&objects[0]), high);
        }
    }

    fn moveObjectsAtIndexes_toIndex(&self, indexes: Option<&NSIndexSet>, index: usize) {
        let method = Method("NSMutableOrderedSet moveObjectsAtIndexes:toIndex:");
        let indexes = method.check_indexes(indexes, self.count());
        method.check_gap(index, self.count() - indexes.len());
        let moved = indexes
            .iter()
            .map(|&index| self.objectAtIndex(index))
            .collect();
        self.remove_indexes(indexes);
        self.insert_each(moved, index..);
    }

    pub fn insertObjects_atIndexes(&self, objects: Option<&NSArray>, indexes: Option<&NSIndexSet>) {
        let method = Method("NSMutableOrderedSet insertObjects:atIndexes:");
        let added = method.objects_of(objects, "array");
        method.check_pairing(added.len(), indexes);
        let indexes = method.check_indexes(indexes, self.count() + added.len());
        self.insert_each(added, indexes);
    }

    pub fn replaceObjectsAtIndexes_withObjects(
        &self,
        indexes: Option<&NSIndexSet>,
        objects: Option<&NSArray>,
    ) {
        let method = Method("NSMutableOrderedSet replaceObjectsAtIndexes:withObjects:");
        let added = method.objects_of(objects, "array");
        method.check_pairing(added.len(), indexes);
        let indexes = method.check_indexes(indexes, self.count());
        self.remove_indexes(indexes.clone());
        self.insert_each(added, indexes);
    }

    fn replaceObjectsInRange_withObjects_count(
        &self,
        range: NSRange,
        objects: &[Option<&AnyObject>],
    ) {
        let method = Method("NSMutableOrderedSet replaceObjectsInRange:withObjects:count:");
        self.splice(range, method.retain_all(objects), method);
    }

    pub fn removeObjectsInRange(&self, range: NSRange) {
        self.splice(
            range,
            Vec::new(),
            Method("NSMutableOrderedSet removeObjectsInRange:"),
        );
    }

    pub fn removeObjectsAtIndexes(&self, indexes: Option<&NSIndexSet>) {
        let method = Method("NSMutableOrderedSet removeObjectsAtIndexes:");
        self.remove_indexes(method.check_indexes(indexes, self.count()));
    }

    pub fn removeAllObjects(&self) {
        self.removeObjectsInRange(self.whole());
    }

    pub fn removeObject(&self, object: Option<&AnyObject>) {
        match self.indexOfObject(object) {
            NOT_FOUND => {}
            index => self.removeObjectAtIndex(index),
        }
    }

    pub fn removeObjectsInArray(&self, array: Option<&NSArray>) {
        self.remove_each(
            Method("NSMutableOrderedSet removeObjectsInArray:").objects_of(array, "array"),
        );
    }

    pub fn intersectOrderedSet(&self, other: Option<&NSOrderedSet>) {
        self.intersectSet(other.map(NSOrderedSet::set).as_deref());
    }

    pub fn minusOrderedSet(&self, other: Option<&NSOrderedSet>) {
        self.remove_each(
            Method("NSMutableOrderedSet minusOrderedSet:").objects_of(other, "ordered set"),
        );
    }

    pub fn unionOrderedSet(&self, other: Option<&NSOrderedSet>) {
        self.add_each(
            Method("NSMutableOrderedSet unionOrderedSet:").objects_of(other, "ordered set"),
        );
    }

    pub fn intersectSet(&self, other: Option<&NSSet>) {
        let is_shared = |object: &Id| other.is_some_and(|other| other.containsObject(Some(object)));
        let unwanted = (self.iter().enumerate()).filter(|(_, object)| !is_shared(object));
        self.remove_indexes(unwanted.map(|(index, _)| index).collect());
    }

    pub fn minusSet(&self, other: Option<&NSSet>) {
        self.remove_each(Method("NSMutableOrderedSet minusSet:").objects_of(other, "set"));
    }

    pub fn unionSet(&self, other: Option<&NSSet>) {
        self.add_each(Method("NSMutableOrderedSet unionSet:").objects_of(other, "set"));
    }

    pub fn sortUsingComparator(&self, comparator: &NSComparator) {
        self.sortRange_options_usingComparator(self.whole(), Default::default(), comparator);
    }

    fn sortWithOptions_usingComparator(&self, options: NSSortOptions, comparator: &NSComparator) {
        self.sortRange_options_usingComparator(self.whole(), options, comparator);
    }

    pub fn sortRange_options_usingComparator(
        &self,
        range: NSRange,
        _options: NSSortOptions,
        comparator: &NSComparator,
    ) {
        let method = Method("NSMutableOrderedSet sortRange:options:usingComparator:");
        let objects =
            (method.check_range(range, self.count())).map(|index| self.objectAtIndex(index));
        self.splice(
            range,
            sorting::sorted(objects.collect(), &sorting::by_block(comparator)),
            method,
        );
    }
}
