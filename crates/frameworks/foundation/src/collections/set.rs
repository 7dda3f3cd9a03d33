//! NSSet, whose primitives are `-count`, `-member:` and `-objectEnumerator`.

use super::checks::Method;
use super::concrete_array::ArrayI;
use super::concrete_set::{SetI, SetM};
use super::table::Members;
use super::{cluster, description, sorting, visiting};
use crate::prelude::*;

#[class(
    NSObject,
    NSCopying,
    NSMutableCopying,
    NSSecureCoding,
    NSFastEnumeration
)]
pub struct NSSet;

#[block]
pub type MemberVisitor = fn(&AnyObject, Out<bool>);

#[block]
pub type MemberTest = fn(&AnyObject, Out<bool>) -> bool;

impl NSSet {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        SetI::holding(Members::of(objects))
    }

    /// It raises if the set changes meanwhile.
    pub fn iter(&self) -> CollectionObjects<'_> {
        objects_in(self)
    }

    /// `-member:`, with nothing retained.
    #[inline]
    pub(crate) fn item_like(&self, item: CollectionItem) -> CollectionItem {
        // SAFETY: this is the method's type.
        unsafe { self.send(sel!(c"member:"), (item,)) }
    }

    pub(super) fn init_holding(&self, objects: &[Id]) -> Retained<Self> {
        self.initWithObjects_count(cluster::lent(objects))
    }

    fn copied_table(&self) -> Members {
        (self.table().cloned()).unwrap_or_else(|| Members::of(self.iter()))
    }

    fn adding(&self, objects: Vec<Id>) -> Retained<NSSet> {
        let members = self.copied_table();
        objects.into_iter().for_each(|object| members.add(object));
        SetI::holding(members)
    }
}

/// Creation.
#[methods]
impl NSSet {
    #[calls_super]
    fn allocWithZone(class: Class, zone: Zone) -> Id {
        if class == NSSet::CLASS {
            SetI::with(Default::default()).cast()
        } else if class == NSMutableSet::CLASS {
            SetM::with(Default::default()).cast()
        } else {
            Self::super_allocWithZone(class, zone)
        }
    }

    pub fn set(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init_holding(&[])
    }

    pub fn setWithObject(class: Class, object: Option<&AnyObject>) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(&[object])
    }

    fn setWithObjects_count(class: Class, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_count(objects)
    }

    fn setWithObjects(class: Class, first: Option<&AnyObject>, rest: Variadic) -> Retained<Self> {
        class
            .alloc::<Self>()
            .init_holding(&cluster::until_nil(first, rest))
    }

    pub fn setWithSet(class: Class, set: Option<&NSSet>) -> Retained<Self> {
        class.alloc::<Self>().initWithSet(set)
    }

    pub fn setWithArray(class: Class, array: Option<&NSArray>) -> Retained<Self> {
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

    pub fn initWithSet(&self, set: Option<&NSSet>) -> Retained<Self> {
        self.initWithSet_copyItems(set, false)
    }

    pub fn initWithSet_copyItems(&self, set: Option<&NSSet>, copies: bool) -> Retained<Self> {
        let objects = Method("NSSet initWithSet:copyItems:").objects_of(set, "set");
        self.init_holding(&cluster::copied_if(copies, objects))
    }

    pub fn initWithArray(&self, array: Option<&NSArray>) -> Retained<Self> {
        self.init_holding(&Method("NSSet initWithArray:").objects_of(array, "array"))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSSet> {
        match self.exactly::<SetI>() {
            Some(_) => self.retained(),
            None => SetI::holding(self.copied_table()),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSMutableSet> {
        SetM::holding(self.copied_table())
    }
}

#[methods]
impl NSSet {
    pub fn count(&self) -> usize;
    pub fn member(&self, object: Option<&AnyObject>) -> Option<Id>;
    pub fn objectEnumerator(&self) -> Option<Retained<NSEnumerator>>;

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.fill_from_enumerator(buffer, || self.objectEnumerator())
    }

    pub fn allObjects(&self) -> Retained<NSArray> {
        ArrayI::filled(self.count(), self.iter())
    }

    pub fn anyObject(&self) -> Option<&AnyObject> {
        match self.table() {
            Some(members) => members.key_at(0),
            None => items_in(self).next()?.object(),
        }
    }

    pub fn containsObject(&self, object: Option<&AnyObject>) -> bool {
        object.is_some() && self.item_like(object.into()) != CollectionItem::NIL
    }

    pub fn intersectsSet(&self, other: Option<&NSSet>) -> bool {
        other.is_some_and(|other| {
            let (few, many) = if self.count() <= other.count() {
                (self, other)
            } else {
                (other, self)
            };
            few.iter().any(|object| many.containsObject(Some(&object)))
        })
    }

    pub fn isSubsetOfSet(&self, other: Option<&NSSet>) -> bool {
        (self.iter()).all(|object| other.is_some_and(|other| other.containsObject(Some(&object))))
    }

    fn hash(&self) -> usize {
        self.count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind)).is_some_and(|other| self.isEqualToSet(Some(other)))
    }

    pub fn isEqualToSet(&self, other: Option<&NSSet>) -> bool {
        let Some(other) = other.filter(|other| other.isKindOfClass(Self::CLASS)) else {
            return false;
        };
        self.is(other) || (self.count() == other.count() && self.isSubsetOfSet(Some(other)))
    }

    pub fn setByAddingObject(&self, object: Option<&AnyObject>) -> Retained<NSSet> {
        self.adding(vec![
            Method("NSSet setByAddingObject:")
                .require(object, "object")
                .to_id(),
        ])
    }

    pub fn setByAddingObjectsFromSet(&self, other: Option<&NSSet>) -> Retained<NSSet> {
        self.adding(Method("NSSet setByAddingObjectsFromSet:").objects_of(other, "set"))
    }

    pub fn setByAddingObjectsFromArray(&self, other: Option<&NSArray>) -> Retained<NSSet> {
        self.adding(Method("NSSet setByAddingObjectsFromArray:").objects_of(other, "array"))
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

    fn enumerateObjectsUsingBlock(&self, block: &MemberVisitor) {
        self.enumerateObjectsWithOptions_usingBlock(Default::default(), block);
    }

    /// The block may change the set, as on a Mac. It sees the members as they were.
    pub fn enumerateObjectsWithOptions_usingBlock(
        &self,
        options: NSEnumerationOptions,
        block: &MemberVisitor,
    ) {
        let objects: Vec<_> = self.iter().collect();
        visiting::visit(objects.len(), options, &|position, stop| {
            block.call(&objects[position], stop)
        });
    }

    fn objectsPassingTest(&self, test: &MemberTest) -> Retained<NSSet> {
        self.objectsWithOptions_passingTest(Default::default(), test)
    }

    pub fn objectsWithOptions_passingTest(
        &self,
        options: NSEnumerationOptions,
        test: &MemberTest,
    ) -> Retained<NSSet> {
        let objects: Vec<_> = self.iter().collect();
        let passed = visiting::all_passing(objects.len(), options, &|position, stop| {
            test.call(&objects[position], stop)
        });
        NSSet::of(sorting::arranged(objects, passed))
    }

    fn description(&self) -> Retained<NSString> {
        self.descriptionWithLocale(None)
    }

    pub fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Retained<NSString> {
        description::of_list(self, &description::SET, locale, 0)
    }
}
