//! NSMutableSet, whose primitives are `-addObject:` and `-removeObject:`.

use super::checks::Method;
use super::cluster;
use super::concrete_set::SetM;
use super::table::Members;
use crate::prelude::*;

#[class(NSSet)]
pub struct NSMutableSet;

impl NSMutableSet {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Retained<Self> {
        SetM::holding(Members::of(objects))
    }

    fn add_each(&self, objects: Vec<Id>) {
        objects
            .iter()
            .for_each(|object| self.addObject(Some(object)));
    }

    fn remove_each(&self, objects: Vec<Id>) {
        objects
            .iter()
            .for_each(|object| self.removeObject(Some(object)));
    }
}

#[methods]
impl NSMutableSet {
    pub fn addObject(&self, object: Option<&AnyObject>);
    pub fn removeObject(&self, object: Option<&AnyObject>);

    pub fn setWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        cluster::init_mutable(self)
    }

    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        let set = self.initWithCapacity(objects.len());
        set.add_each(Method("NSMutableSet initWithObjects:count:").retain_all(objects));
        set
    }

    pub fn addObjectsFromArray(&self, array: Option<&NSArray>) {
        self.add_each(Method("NSMutableSet addObjectsFromArray:").objects_of(array, "array"));
    }

    pub fn unionSet(&self, other: Option<&NSSet>) {
        self.add_each(Method("NSMutableSet unionSet:").objects_of(other, "set"));
    }

    pub fn minusSet(&self, other: Option<&NSSet>) {
        self.remove_each(Method("NSMutableSet minusSet:").objects_of(other, "set"));
    }

    pub fn intersectSet(&self, other: Option<&NSSet>) {
        let Some(other) = other else {
            return self.removeAllObjects();
        };
        Method("NSMutableSet intersectSet:").check_kind::<NSSet>(other, "set");
        self.remove_each(
            (self
                .iter()
                .filter(|object| !other.containsObject(Some(object))))
            .collect(),
        );
    }

    pub fn setSet(&self, other: Option<&NSSet>) {
        let objects = Method("NSMutableSet setSet:").objects_of(other, "set");
        self.removeAllObjects();
        self.add_each(objects);
    }

    pub fn removeAllObjects(&self) {
        self.remove_each(self.iter().collect());
    }
}
