//! NSOrderedSet, whose primitives are `-count`, `-objectAtIndex:` and `-indexOfObject:`.

use super::checks::Method;
use super::cluster;
use super::concrete_ordered_set::{ArrayView, OrderedSetI, OrderedSetM, SetView};
use super::table::Members;
use crate::prelude::*;

#[class(
    NSObject,
    NSCopying,
    NSMutableCopying,
    NSSecureCoding,
    NSFastEnumeration
)]
pub struct NSOrderedSet;

sequence_methods!(NSOrderedSet, super::description::SET);

impl NSOrderedSet {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        OrderedSetI::holding(Members::of(objects))
    }

    /// It raises if the set changes meanwhile.
    pub fn iter(&self) -> CollectionObjects<'_> {
        objects_in(self)
    }

    pub(super) fn init_holding(&self, objects: &[Id]) -> Retained<Self> {
        self.initWithObjects_count(cluster::lent(objects))
    }

    fn init_with_part(
        &self,
        mut objects: Vec<Id>,
        range: NSRange,
        copies: bool,
        method: Method,
    ) -> Retained<Self> {
        let part = objects
            .drain(method.check_range(range, objects.len()))
            .collect();
        self.init_holding(&cluster::copied_if(copies, part))
    }

    fn copied_table(&self) -> Members {
        (self.table().cloned()).unwrap_or_else(|| Members::of(self.iter()))
    }
}

/// Creation.
#[methods]
impl NSOrderedSet {
    #[calls_super]
    fn allocWithZone(class: Class, zone: Zone) -> Id {
        if class == NSOrderedSet::CLASS {
            OrderedSetI::with(Default::default()).cast()
        } else if class == NSMutableOrderedSet::CLASS {
            OrderedSetM::with(Default::default()).cast()
        } else {
            Self::super_allocWithZone(class, zone)
        }
    }

    pub fn orderedSet(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init_holding(&[])
    }

    pub fn orderedSetWithObject(class: Class, object: Option<&AnyObject>) -> Retained<Self> {
        class.alloc::<Self>().initWithObject(object)
    }

    fn orderedSetWithObjects_count(class: Class, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(objects)
    }

    fn orderedSetWithObjects(
        class: Class,
        first: Option<&AnyObject>,
        rest: Variadic,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .init_holding(&cluster::until_nil(first, rest))
    }

    pub fn orderedSetWithOrderedSet(class: Class, set: Option<&NSOrderedSet>) -> Retained<Self> {
        class.alloc::<Self>().initWithOrderedSet(set)
    }

    fn orderedSetWithOrderedSet_range_copyItems(
        class: Class,
        set: Option<&NSOrderedSet>,
        range: NSRange,
        copies: bool,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOrderedSet_range_copyItems(set, range, copies)
    }

    pub fn orderedSetWithArray(class: Class, array: Option<&NSArray>) -> Retained<Self> {
        class.alloc::<Self>().initWithArray(array)
    }

    fn orderedSetWithArray_range_copyItems(
        class: Class,
        array: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithArray_range_copyItems(array, range, copies)
    }

    pub fn orderedSetWithSet(class: Class, set: Option<&NSSet>) -> Retained<Self> {
        class.alloc::<Self>().initWithSet(set)
    }

    fn orderedSetWithArray_copyItems(
        class: Class,
        array: Option<&NSArray>,
        copies: bool,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithArray_copyItems(array, copies)
    }

    fn orderedSetWithOrderedSet_copyItems(
        class: Class,
        set: Option<&NSOrderedSet>,
        copies: bool,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOrderedSet_copyItems(set, copies)
    }

    fn orderedSetWithSet_copyItems(
        class: Class,
        set: Option<&NSSet>,
        copies: bool,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithSet_copyItems(set, copies)
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        cluster::init_immutable(self, objects.len(), sel!(c"initWithObjects:count:"))
    }

    pub fn initWithObject(&self, object: Option<&AnyObject>) -> Retained<Self> {
        self.initWithObjects_count(&[object])
    }

    fn initWithObjects(&self, first: Option<&AnyObject>, rest: Variadic) -> Retained<Self> {
        self.init_holding(&cluster::until_nil(first, rest))
    }

    pub fn initWithOrderedSet(&self, set: Option<&NSOrderedSet>) -> Retained<Self> {
        self.initWithOrderedSet_copyItems(set, false)
    }

    pub fn initWithOrderedSet_copyItems(
        &self,
        set: Option<&NSOrderedSet>,
        copies: bool,
    ) -> Retained<Self> {
        self.initWithOrderedSet_range_copyItems(
            set,
            NSRange::new(0, set.map_or(0, Self::count)),
            copies,
        )
    }

    pub fn initWithOrderedSet_range_copyItems(
        &self,
        set: Option<&NSOrderedSet>,
        range: NSRange,
        copies: bool,
    ) -> Retained<Self> {
        let method = Method("NSOrderedSet initWithOrderedSet:range:copyItems:");
        self.init_with_part(method.objects_of(set, "ordered set"), range, copies, method)
    }

    pub fn initWithArray(&self, array: Option<&NSArray>) -> Retained<Self> {
        self.initWithArray_copyItems(array, false)
    }

    pub fn initWithArray_copyItems(&self, array: Option<&NSArray>, copies: bool) -> Retained<Self> {
        self.initWithArray_range_copyItems(
            array,
            NSRange::new(0, array.map_or(0, NSArray::count)),
            copies,
        )
    }

    pub fn initWithArray_range_copyItems(
        &self,
        array: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Retained<Self> {
        let method = Method("NSOrderedSet initWithArray:range:copyItems:");
        self.init_with_part(method.objects_of(array, "array"), range, copies, method)
    }

    pub fn initWithSet(&self, set: Option<&NSSet>) -> Retained<Self> {
        self.initWithSet_copyItems(set, false)
    }

    pub fn initWithSet_copyItems(&self, set: Option<&NSSet>, copies: bool) -> Retained<Self> {
        let objects = Method("NSOrderedSet initWithSet:copyItems:").objects_of(set, "set");
        self.init_holding(&cluster::copied_if(copies, objects))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSOrderedSet> {
        match self.exactly::<OrderedSetI>() {
            Some(_) => self.retained(),
            None => OrderedSetI::holding(self.copied_table()),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSMutableOrderedSet> {
        OrderedSetM::holding(self.copied_table())
    }
}

#[methods]
impl NSOrderedSet {
    pub fn indexOfObject(&self, object: Option<&AnyObject>) -> usize;

    pub fn containsObject(&self, object: Option<&AnyObject>) -> bool {
        object.is_some() && self.indexOfObject(object) != NOT_FOUND
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind))
            .is_some_and(|other| self.isEqualToOrderedSet(Some(other)))
    }

    pub fn isEqualToOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
        other.is_some_and(|other| {
            other.isKindOfClass(Self::CLASS)
                && self.cast::<NSArray>().has_same_objects(other.cast())
        })
    }

    fn intersectsOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
        self.intersectsSet(other.map(Self::set).as_deref())
    }

    pub fn intersectsSet(&self, other: Option<&NSSet>) -> bool {
        self.set().intersectsSet(other)
    }

    fn isSubsetOfOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
        self.isSubsetOfSet(other.map(Self::set).as_deref())
    }

    pub fn isSubsetOfSet(&self, other: Option<&NSSet>) -> bool {
        self.set().isSubsetOfSet(other)
    }

    fn reversedOrderedSet(&self) -> Retained<NSOrderedSet> {
        Self::of(self.iter().collect::<Vec<_>>().into_iter().rev())
    }

    /// It shows later changes.
    pub fn array(&self) -> Retained<NSArray> {
        ArrayView::showing(self)
    }

    /// It shows later changes.
    pub fn set(&self) -> Retained<NSSet> {
        SetView::showing(self)
    }
}
