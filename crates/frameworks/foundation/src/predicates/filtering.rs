//! Filtering a collection by a predicate.

use crate::prelude::*;

fn passing(collection: &AnyObject, predicate: Option<&NSPredicate>) -> Vec<Id> {
    let Some(predicate) = predicate else {
        raise!(
            NSInvalidArgumentException,
            "nil is not a valid predicate for filtering"
        );
    };
    objects_in(collection)
        .filter(|member| predicate.evaluateWithObject(Some(member)))
        .collect()
}

/// Their indexes, so that an observer or a subclass sees just the removals.
fn failing(collection: &AnyObject, predicate: &NSPredicate) -> Retained<NSIndexSet> {
    let members = objects_in(collection).enumerate();
    NSIndexSet::of(
        members
            .filter(|(_, member)| !predicate.evaluateWithObject(Some(member)))
            .map(|(index, _)| index),
    )
}

#[methods]
impl NSArray {
    pub fn filteredArrayUsingPredicate(
        &self,
        predicate: Option<&NSPredicate>,
    ) -> Retained<NSArray> {
        NSArray::of(passing(self, predicate))
    }
}

#[methods]
impl NSSet {
    fn filteredSetUsingPredicate(&self, predicate: Option<&NSPredicate>) -> Retained<NSSet> {
        NSSet::of(passing(self, predicate))
    }
}

#[methods]
impl NSOrderedSet {
    fn filteredOrderedSetUsingPredicate(
        &self,
        predicate: Option<&NSPredicate>,
    ) -> Retained<NSOrderedSet> {
        NSOrderedSet::of(passing(self, predicate))
    }
}

#[methods]
impl NSMutableArray {
    fn filterUsingPredicate(&self, predicate: &NSPredicate) {
        self.removeObjectsAtIndexes(Some(&failing(self, predicate)));
    }
}

#[methods]
impl NSMutableOrderedSet {
    fn filterUsingPredicate(&self, predicate: &NSPredicate) {
        self.removeObjectsAtIndexes(Some(&failing(self, predicate)));
    }
}

#[methods]
impl NSMutableSet {
    fn filterUsingPredicate(&self, predicate: Option<&NSPredicate>) {
        self.intersectSet(Some(&NSSet::of(passing(self, predicate))));
    }
}
