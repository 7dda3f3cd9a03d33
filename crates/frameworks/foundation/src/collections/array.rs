//! NSArray, whose primitives are `-count` and `-objectAtIndex:`.

use std::ffi::c_void;
use std::ops::Range;

use super::checks::Method;
use super::cluster::{self, matches};
use super::concrete_array::{self, ArrayI, ArrayM};
use super::sorting::{self, SortFunction};
use crate::prelude::*;

#[class(
    NSObject,
    NSCopying,
    NSMutableCopying,
    NSSecureCoding,
    NSFastEnumeration
)]
pub struct NSArray;

sequence_methods!(NSArray, super::description::ARRAY);

impl NSArray {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        ArrayI::holding(objects.into_iter().collect())
    }

    /// It raises if the array changes meanwhile.
    pub fn iter(&self) -> CollectionObjects<'_> {
        objects_in(self)
    }

    /// The object at an index, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Id> {
        if let Some(array) = self.exactly::<ArrayM>() {
            return array.objects().read(|objects| objects.get(index).cloned());
        }
        match self.fixed() {
            Some(objects) => objects.get(index).cloned(),
            None => (index < self.count()).then(|| self.objectAtIndex(index)),
        }
    }

    /// `-objectAtIndex:`, with nothing retained.
    #[inline]
    pub(crate) fn item_at(&self, index: usize) -> CollectionItem {
        // SAFETY: this is the method's type.
        unsafe { self.send(sel!(c"objectAtIndex:"), (index,)) }
    }

    pub(super) fn objects_within(&self, indexes: Range<usize>) -> impl Iterator<Item = Id> {
        indexes.map_while(|index| self.get(index))
    }

    fn part(&self, indexes: Range<usize>) -> Retained<NSArray> {
        ArrayI::filled(indexes.len(), self.objects_within(indexes))
    }

    pub(super) fn init_holding(&self, objects: &[Id]) -> Retained<Self> {
        self.initWithObjects_count(cluster::lent(objects))
    }

    fn index_where(
        &self,
        wanted: Option<&AnyObject>,
        indexes: Range<usize>,
        is_same: fn(&AnyObject, &AnyObject) -> bool,
    ) -> usize {
        let Some(wanted) = wanted else {
            return NOT_FOUND;
        };
        let offset = match self
            .fixed()
            .and_then(|objects| objects.get(indexes.clone()))
        {
            Some(objects) => objects.iter().position(|object| is_same(wanted, object)),
            None => {
                (self.objects_within(indexes.clone())).position(|object| is_same(wanted, &object))
            }
        };
        offset.map_or(NOT_FOUND, |offset| indexes.start + offset)
    }

    /// Whether two arrays or ordered sets have equal objects in the same order.
    pub(super) fn has_same_objects(&self, other: &NSArray) -> bool {
        let count = self.count();
        let are_equal = |index| {
            (self.get(index).zip(other.get(index)))
                .is_some_and(|(ours, theirs)| matches(&ours, &theirs))
        };
        self.is(other) || (count == other.count() && (0..count).all(are_equal))
    }
}

/// Creation.
#[methods]
impl NSArray {
    #[calls_super]
    fn allocWithZone(class: Class, zone: Zone) -> Id {
        if concrete_array::has_placeholder(class) {
            concrete_array::placeholder()
        } else if class == NSMutableArray::CLASS {
            ArrayM::with(Default::default()).cast()
        } else {
            Self::super_allocWithZone(class, zone)
        }
    }

    pub fn array(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(&[])
    }

    pub fn arrayWithObject(class: Class, object: Option<&AnyObject>) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(&[object])
    }

    pub fn arrayWithObjects_count(class: Class, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(objects)
    }

    fn arrayWithObjects(class: Class, first: Option<&AnyObject>, rest: Variadic) -> Retained<Self> {
        class
            .alloc::<Self>()
            .init_holding(&cluster::until_nil(first, rest))
    }

    pub fn arrayWithArray(class: Class, array: Option<&NSArray>) -> Retained<Self> {
        class.alloc::<Self>().initWithArray(array)
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        cluster::init_immutable(self, objects.len(), sel!(c"initWithObjects:count:"))
    }

    fn initWithObjects(&self, first: Option<&AnyObject>, rest: Variadic) -> Retained<Self> {
        self.init_holding(&cluster::until_nil(first, rest))
    }

    pub fn initWithArray(&self, array: Option<&NSArray>) -> Retained<Self> {
        self.init_holding(&Method("NSArray initWithArray:").objects_of(array, "array"))
    }

    pub fn initWithArray_copyItems(&self, array: Option<&NSArray>, copies: bool) -> Retained<Self> {
        let objects = Method("NSArray initWithArray:range:copyItems:").objects_of(array, "array");
        self.init_holding(&cluster::copied_if(copies, objects))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSArray> {
        match self.fixed() {
            Some(_) => self.retained(),
            None => self.part(0..self.count()),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSMutableArray> {
        NSMutableArray::of(self.iter())
    }
}

/// Searching and comparing.
#[methods]
impl NSArray {
    pub fn containsObject(&self, object: Option<&AnyObject>) -> bool {
        self.index_where(object, 0..self.count(), matches) != NOT_FOUND
    }

    pub fn indexOfObject(&self, object: Option<&AnyObject>) -> usize {
        self.index_where(object, 0..self.count(), matches)
    }

    pub fn indexOfObject_inRange(&self, object: Option<&AnyObject>, range: NSRange) -> usize {
        let indexes = Method("NSArray indexOfObject:inRange:").check_range(range, self.count());
        self.index_where(object, indexes, matches)
    }

    pub fn indexOfObjectIdenticalTo(&self, object: Option<&AnyObject>) -> usize {
        self.index_where(object, 0..self.count(), AnyObject::is)
    }

    fn indexOfObjectIdenticalTo_inRange(
        &self,
        object: Option<&AnyObject>,
        range: NSRange,
    ) -> usize {
        let method = Method("NSArray indexOfObjectIdenticalTo:inRange:");
        self.index_where(
            object,
            method.check_range(range, self.count()),
            AnyObject::is,
        )
    }

    fn firstObjectCommonWithArray(&self, other: Option<&NSArray>) -> Option<Id> {
        let other = other?;
        self.iter()
            .find(|object| other.containsObject(Some(object)))
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind)).is_some_and(|other| self.isEqualToArray(Some(other)))
    }

    pub fn isEqualToArray(&self, other: Option<&NSArray>) -> bool {
        other.is_some_and(|other| {
            other.isKindOfClass(NSArray::CLASS) && self.has_same_objects(other)
        })
    }

    unsafe fn getObjects(&self, objects: *mut CollectionItem) {
        // SAFETY: the caller has room for them all.
        unsafe { cluster::write_out(objects, items_in(self)) };
    }

    fn makeObjectsPerformSelector(&self, selector: Sel) {
        self.makeObjectsPerformSelector_withObject(selector, None);
    }

    /// An object may remove itself.
    pub fn makeObjectsPerformSelector_withObject(
        &self,
        selector: Sel,
        argument: Option<&AnyObject>,
    ) {
        for object in self.iter().collect::<Vec<_>>() {
            object.send_action(selector, argument);
        }
    }
}

/// Deriving.
#[methods]
impl NSArray {
    pub fn arrayByAddingObject(&self, object: Option<&AnyObject>) -> Retained<NSArray> {
        let object = Method("NSArray arrayByAddingObject:").require(object, "object");
        NSArray::of(self.iter().chain([object.to_id()]))
    }

    pub fn arrayByAddingObjectsFromArray(&self, other: Option<&NSArray>) -> Retained<NSArray> {
        let added = Method("NSArray arrayByAddingObjectsFromArray:").objects_of(other, "array");
        NSArray::of(self.iter().chain(added))
    }

    pub fn subarrayWithRange(&self, range: NSRange) -> Retained<NSArray> {
        let indexes = Method("NSArray subarrayWithRange:").check_range(range, self.count());
        self.part(indexes)
    }

    pub fn componentsJoinedByString(&self, separator: Option<&NSString>) -> Retained<NSString> {
        let (separator, mut joined) = (
            separator.unwrap_or(ns!("")).contents(),
            UnitBuffer::default(),
        );
        for (index, object) in self.iter().enumerate() {
            if index > 0 {
                joined.push_units(separator.units());
            }
            if let Some(text) = object.description() {
                joined.push_units(text.contents().units());
            }
        }
        NSString::from_units(joined.units())
    }

    pub fn sortedArrayUsingSelector(&self, selector: Sel) -> Retained<NSArray> {
        NSArray::of(sorting::sorted(
            self.iter().collect(),
            &sorting::by_selector(selector),
        ))
    }

    pub(super) fn sortedArrayUsingFunction_context(
        &self,
        function: SortFunction,
        context: *mut c_void,
    ) -> Retained<NSArray> {
        let compare = sorting::by_function(function, context);
        NSArray::of(sorting::sorted(self.iter().collect(), &compare))
    }

    /// The sort finds for itself what is in order already, so a hint needs to hold nothing.
    fn sortedArrayHint(&self) -> Retained<NSData> {
        NSData::new()
    }

    fn sortedArrayUsingFunction_context_hint(
        &self,
        function: SortFunction,
        context: *mut c_void,
        _hint: Option<&NSData>,
    ) -> Retained<NSArray> {
        self.sortedArrayUsingFunction_context(function, context)
    }

    fn debugDescription(&self) -> Retained<NSString> {
        let lines: Vec<_> = self.iter().map(|object| format!("\n{object}")).collect();
        string!("<{} {self:p}>({}\n)\n", self.class(), lines.join(","))
    }
}
