//! NSMutableArray, whose primitives insert, remove and replace one object.

use std::collections::VecDeque;
use std::ffi::c_void;
use std::ops::Range;

use super::checks::Method;
use super::cluster::{self, matches};
use super::concrete_array::ArrayM;
use super::sorting::{self, Comparison, SortFunction};
use super::table::Members;
use crate::prelude::*;

#[class(NSArray)]
pub struct NSMutableArray;

/// It takes time for what is added or removed, and for what lies between there and the nearer end.
pub(super) fn splice_deque<T>(
    items: &mut VecDeque<T>,
    range: Range<usize>,
    added: Vec<T>,
) -> Vec<T> {
    let (start, count) = (range.start, added.len());
    let removed = items.drain(range).collect();
    if count > 0 {
        items.rotate_left(start);
        items.extend(added);
        items.rotate_right(start + count);
    }
    removed
}

impl NSMutableArray {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        ArrayM::holding(objects.into_iter().collect())
    }

    /// Replaces the objects in a range. It is checked here, when the program can run no more.
    pub(crate) fn splice(&self, range: NSRange, added: Vec<Id>, method: Method) {
        let indexes = method.check_range(range, self.count());
        if indexes.is_empty() && added.is_empty() {
            return;
        }
        if let Some(array) = self.exactly::<ArrayM>() {
            return drop(
                array
                    .objects()
                    .write(|objects| splice_deque(objects, indexes, added)),
            );
        }
        for index in indexes.clone().skip(added.len()).rev() {
            self.removeObjectAtIndex(index);
        }
        for (index, object) in (indexes.start..).zip(&added) {
            match index < indexes.end {
                true => self.replaceObjectAtIndex_withObject(index, Some(object)),
                false => self.insertObject_atIndex(Some(object), index),
            }
        }
    }

    /// The indexes ascend.
    fn remove_indexes(&self, indexes: &[usize], method: Method) {
        let (Some(&first), Some(&last)) = (indexes.first(), indexes.last()) else {
            return;
        };
        if self.exactly::<ArrayM>().is_none() {
            return (indexes.iter().rev()).for_each(|&index| self.removeObjectAtIndex(index));
        }
        let kept = (indexes.windows(2)).flat_map(|pair| self.objects_within(pair[0] + 1..pair[1]));
        self.splice((first..last + 1).into(), kept.collect(), method);
    }

    fn remove_where(
        &self,
        range: NSRange,
        method: Method,
        is_unwanted: &dyn Fn(&AnyObject) -> bool,
    ) {
        let indexes = method.check_range(range, self.count());
        let unwanted =
            indexes.filter(|&index| self.get(index).is_some_and(|object| is_unwanted(&object)));
        self.remove_indexes(&unwanted.collect::<Vec<_>>(), method);
    }

    fn remove_same(
        &self,
        object: Option<&AnyObject>,
        range: NSRange,
        method: Method,
        is_same: fn(&AnyObject, &AnyObject) -> bool,
    ) {
        if let Some(object) = object {
            self.remove_where(range, method, &|candidate| is_same(object, candidate));
        }
    }

    pub(super) fn whole(&self) -> NSRange {
        NSRange::new(0, self.count())
    }

    /// If the comparison raises, the array stays as it was.
    fn sort(&self, compare: Comparison) {
        let objects = sorting::sorted(self.iter().collect(), compare);
        self.splice(
            self.whole(),
            objects,
            Method("NSMutableArray sortRange:options:usingComparator:"),
        );
    }
}

#[methods]
impl NSMutableArray {
    pub fn insertObject_atIndex(&self, object: Option<&AnyObject>, index: usize);
    pub fn removeObjectAtIndex(&self, index: usize);

    pub fn arrayWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        cluster::init_mutable(self)
    }

    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        let array = self.initWithCapacity(objects.len());
        for object in Method("NSMutableArray initWithObjects:count:").retain_all(objects) {
            array.addObject(Some(&object));
        }
        array
    }

    pub fn addObject(&self, object: Option<&AnyObject>) {
        self.insertObject_atIndex(object, self.count());
    }

    pub fn removeLastObject(&self) {
        if let Some(last) = self.count().checked_sub(1) {
            self.removeObjectAtIndex(last);
        }
    }

    pub fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&AnyObject>) {
        let method = Method("NSMutableArray replaceObjectAtIndex:withObject:");
        let object = method.require(object, "object").to_id();
        method.check_index(index, self.count());
        self.removeObjectAtIndex(index);
        self.insertObject_atIndex(Some(&object), index);
    }

    fn setObject_atIndexedSubscript(&self, object: Option<&AnyObject>, index: usize) {
        match index == self.count() {
            true => self.insertObject_atIndex(object, index),
            false => self.replaceObjectAtIndex_withObject(index, object),
        }
    }

    pub fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
        let objects = [first, second].map(|index| self.objectAtIndex(index));
        self.replaceObjectAtIndex_withObject(first, Some(&objects[1]));
        self.replaceObjectAtIndex_withObject(second, Some(&objects[0]));
    }

    pub fn addObjectsFromArray(&self, array: Option<&NSArray>) {
        let method = Method("NSMutableArray addObjectsFromArray:");
        let added = method.objects_of(array, "array");
        self.splice(NSRange::new(self.count(), 0), added, method);
    }

    pub fn setArray(&self, array: Option<&NSArray>) {
        let method = Method("NSMutableArray setArray:");
        self.splice(self.whole(), method.objects_of(array, "array"), method);
    }

    pub fn replaceObjectsInRange_withObjectsFromArray(
        &self,
        range: NSRange,
        array: Option<&NSArray>,
    ) {
        let method = Method("NSMutableArray replaceObjectsInRange:withObjectsFromArray:");
        self.splice(range, method.objects_of(array, "array"), method);
    }

    fn replaceObjectsInRange_withObjects_count(
        &self,
        range: NSRange,
        objects: &[Option<&AnyObject>],
    ) {
        let method = Method("NSMutableArray replaceObjectsInRange:withObjects:count:");
        self.splice(range, method.retain_all(objects), method);
    }

    fn replaceObjectsInRange_withObjectsFromArray_range(
        &self,
        range: NSRange,
        array: Option<&NSArray>,
        source: NSRange,
    ) {
        let method = Method("NSMutableArray replaceObjectsInRange:withObjectsFromArray:range:");
        let array = array.map_or_else(NSArray::new, NSArray::retained);
        let added = array.objects_within(method.check_range(source, array.count()));
        self.splice(range, added.collect(), method);
    }

    pub fn insertObjects_atIndexes(&self, objects: Option<&NSArray>, indexes: Option<&NSIndexSet>) {
        let method = Method("NSMutableArray insertObjects:atIndexes:");
        let added = method.objects_of(objects, "array");
        method.check_pairing(added.len(), indexes);
        let indexes = method.check_indexes(indexes, self.count() + added.len());
        let (Some(&first), Some(_)) = (indexes.first(), self.exactly::<ArrayM>()) else {
            let each = added.iter().zip(indexes);
            return each.for_each(|(object, index)| self.insertObject_atIndex(Some(object), index));
        };
        let (count, mut old, mut merged) = (
            added.len(),
            self.objects_within(first..usize::MAX),
            Vec::new(),
        );
        for (object, index) in added.into_iter().zip(indexes) {
            merged.extend(old.by_ref().take(index - first - merged.len()));
            merged.push(object);
        }
        self.splice(NSRange::new(first, merged.len() - count), merged, method);
    }

    pub fn replaceObjectsAtIndexes_withObjects(
        &self,
        indexes: Option<&NSIndexSet>,
        objects: Option<&NSArray>,
    ) {
        let method = Method("NSMutableArray replaceObjectsAtIndexes:withObjects:");
        let added = method.objects_of(objects, "array");
        method.check_pairing(added.len(), indexes);
        for (index, object) in method
            .check_indexes(indexes, self.count())
            .into_iter()
            .zip(added)
        {
            self.replaceObjectAtIndex_withObject(index, Some(&object));
        }
    }

    pub fn removeAllObjects(&self) {
        self.removeObjectsInRange(self.whole());
    }

    pub fn removeObjectsInRange(&self, range: NSRange) {
        self.splice(
            range,
            Vec::new(),
            Method("NSMutableArray removeObjectsInRange:"),
        );
    }

    pub fn removeObjectsAtIndexes(&self, indexes: Option<&NSIndexSet>) {
        let method = Method("NSMutableArray removeObjectsAtIndexes:");
        self.remove_indexes(&method.check_indexes(indexes, self.count()), method);
    }

    fn removeObjectsFromIndices_numIndices(&self, indexes: &mut [usize]) {
        self.removeObjectsAtIndexes(Some(&NSIndexSet::of(indexes.iter().copied())));
    }

    pub fn removeObject(&self, object: Option<&AnyObject>) {
        self.remove_same(
            object,
            self.whole(),
            Method("NSMutableArray removeObject:"),
            matches,
        );
    }

    fn removeObject_inRange(&self, object: Option<&AnyObject>, range: NSRange) {
        self.remove_same(
            object,
            range,
            Method("NSMutableArray removeObject:inRange:"),
            matches,
        );
    }

    pub fn removeObjectIdenticalTo(&self, object: Option<&AnyObject>) {
        let method = Method("NSMutableArray removeObjectIdenticalTo:");
        self.remove_same(object, self.whole(), method, AnyObject::is);
    }

    fn removeObjectIdenticalTo_inRange(&self, object: Option<&AnyObject>, range: NSRange) {
        let method = Method("NSMutableArray removeObjectIdenticalTo:inRange:");
        self.remove_same(object, range, method, AnyObject::is);
    }

    pub fn removeObjectsInArray(&self, array: Option<&NSArray>) {
        let method = Method("NSMutableArray removeObjectsInArray:");
        let unwanted = method.objects_of(array, "array");
        // A class may have `-isEqual:` and forget `-hash`, which a short search forgives.
        if unwanted.len() <= 16 {
            let is_unwanted =
                |object: &AnyObject| unwanted.iter().any(|each| matches(each, object));
            return self.remove_where(self.whole(), method, &is_unwanted);
        }
        let unwanted = Members::of(unwanted);
        self.remove_where(self.whole(), method, &|object| {
            unwanted.position(Some(object)).is_some()
        });
    }

    pub fn sortUsingSelector(&self, selector: Sel) {
        self.sort(&sorting::by_selector(selector));
    }

    fn sortUsingFunction_context(&self, function: SortFunction, context: *mut c_void) {
        self.sort(&sorting::by_function(function, context));
    }

    pub fn sortUsingComparator(&self, comparator: &NSComparator) {
        self.sort(&sorting::by_block(comparator));
    }

    fn sortWithOptions_usingComparator(&self, _options: NSSortOptions, comparator: &NSComparator) {
        self.sort(&sorting::by_block(comparator));
    }
}
