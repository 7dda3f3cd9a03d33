//! NSOrderedCollectionDifference, and finding and applying one.

use std::sync::OnceLock;

use super::checks::Method;
use super::cluster::matches;
use super::edit_script::EditScript;
use super::ordered_collection_change::Change;
use super::table::{Mixed, Table};
use crate::prelude::*;

options! {
    pub struct NSOrderedCollectionDifferenceCalculationOptions: usize {
        const OMIT_INSERTED_OBJECTS = 1;
        const OMIT_REMOVED_OBJECTS = 2;
        const INFER_MOVES = 4;
    }
}

type Options = NSOrderedCollectionDifferenceCalculationOptions;

const INSERT: NSCollectionChangeType = NSCollectionChangeType::INSERT;
const REMOVE: NSCollectionChangeType = NSCollectionChangeType::REMOVE;
const INITIALIZER: Method = Method("NSOrderedCollectionDifference initWithChanges:");

#[block]
pub type EquivalenceTest = fn(&AnyObject, &AnyObject) -> bool;

#[block]
pub type ChangeTransform = fn(&NSOrderedCollectionChange) -> Retained<NSOrderedCollectionChange>;

#[class(NSObject, NSFastEnumeration)]
pub struct NSOrderedCollectionDifference {
    /// In the order in which to apply them: removals from the last, then insertions from the first.
    changes: OnceLock<Retained<NSArray>>,
}

fn change_in(object: &AnyObject) -> &Change {
    object.cast::<NSOrderedCollectionChange>().change()
}

fn rank(kind: NSCollectionChangeType, index: usize) -> (bool, usize) {
    (kind == INSERT, if kind == INSERT { index } else { !index })
}

fn opposite(kind: NSCollectionChangeType) -> NSCollectionChangeType {
    if kind == INSERT { REMOVE } else { INSERT }
}

/// Links each removal and insertion of an object that has just one of each.
fn infer_moves(changes: &mut [Change]) {
    let (objects, mut uses) = (Table::<Id, ()>::new(), Vec::<Vec<usize>>::new());
    for (position, change) in changes.iter().enumerate() {
        let Some(object) = &change.object else {
            continue;
        };
        let hash = Mixed::of(object);
        let number = objects.find(hash, object).unwrap_or_else(|| {
            objects.push(hash, object.clone(), ());
            uses.push(Vec::new());
            uses.len() - 1
        });
        uses[number].push(position);
    }
    for positions in uses {
        if let [first, second] = positions[..]
            && changes[first].kind != changes[second].kind
        {
            changes[first].associated = changes[second].index;
            changes[second].associated = changes[first].index;
        }
    }
}

impl NSOrderedCollectionDifference {
    fn of(changes: impl IntoIterator<Item = Change>) -> Retained<Self> {
        Self::alloc().init_holding(
            changes
                .into_iter()
                .map(NSOrderedCollectionChange::of)
                .collect(),
        )
    }

    fn init_holding(&self, mut changes: Vec<Id>) -> Retained<Self> {
        let rank_of = |object: &Id| rank(change_in(object).kind, change_in(object).index);
        changes.sort_by_cached_key(rank_of);
        if let Some(pair) = changes
            .windows(2)
            .find(|pair| rank_of(&pair[0]) == rank_of(&pair[1]))
        {
            INITIALIZER.refuse(format_args!(
                "duplicate change at index {}",
                change_in(&pair[0]).index
            ));
        }
        for change in changes.iter().map(|object| change_in(object)) {
            let partner = changes
                .binary_search_by_key(&rank(opposite(change.kind), change.associated), rank_of);
            let is_mutual = partner
                .is_ok_and(|partner| change_in(&changes[partner]).associated == change.index);
            if change.associated != NOT_FOUND && !is_mutual {
                INITIALIZER.refuse(format_args!(
                    "inconsistent association for the change at index {}",
                    change.index
                ));
            }
        }
        _ = self.ivars().changes.set(NSArray::of(changes));
        self.retained()
    }

    fn changes(&self) -> &NSArray {
        self.ivars().changes.get_or_init(|| NSArray::of([]))
    }

    /// They ascend by index.
    fn changes_of(&self, kind: NSCollectionChangeType) -> Vec<Id> {
        let mut changes: Vec<_> = (self.changes().iter())
            .filter(|object| change_in(object).kind == kind)
            .collect();
        if kind == REMOVE {
            changes.reverse();
        }
        changes
    }

    fn between(
        old: &AnyObject,
        new: &AnyObject,
        options: Options,
        test: Option<&EquivalenceTest>,
    ) -> Retained<Self> {
        let [old, new] = [old, new].map(|objects| Vec::from_iter(objects_in(objects)));
        let script = EditScript::between(old.len(), new.len(), &|first, second| match test {
            Some(test) => test.call(&old[first], &new[second]),
            None => matches(&old[first], &new[second]),
        });
        let change = |kind, objects: &[Id], index: usize| Change {
            object: Some(objects[index].clone()),
            kind,
            index,
            associated: NOT_FOUND,
        };
        let mut changes: Vec<_> = (script
            .removals
            .into_iter()
            .map(|index| change(REMOVE, &old, index)))
        .chain(
            script
                .insertions
                .into_iter()
                .map(|index| change(INSERT, &new, index)),
        )
        .collect();
        // Moves are found by hashing, which knows nothing of a program's test.
        if options.contains(Options::INFER_MOVES) && test.is_none() {
            infer_moves(&mut changes);
        }
        for change in &mut changes {
            let omit = if change.kind == INSERT {
                Options::OMIT_INSERTED_OBJECTS
            } else {
                Options::OMIT_REMOVED_OBJECTS
            };
            change.object.take_if(|_| options.contains(omit));
        }
        Self::of(changes)
    }

    /// `None` if an index is out of range, or an insertion has no object.
    fn applied_to(&self, collection: &AnyObject) -> Option<Vec<Id>> {
        let mut old: Vec<_> = objects_in(collection).map(Some).collect();
        let original = old.clone();
        for removal in self.changes_of(REMOVE) {
            old.get_mut(change_in(&removal).index)?.take();
        }
        let (mut kept, mut new) = (old.into_iter().flatten(), Vec::new());
        for insertion in self.changes_of(INSERT) {
            let change = change_in(&insertion);
            while new.len() < change.index {
                new.push(kept.next()?);
            }
            new.push((change.object.clone()).or_else(|| original.get(change.associated)?.clone())?);
        }
        new.extend(kept);
        Some(new)
    }

    /// The indexes to remove, and then the objects to insert and their indexes.
    fn steps_for(
        &self,
        collection: &AnyObject,
        method: Method,
    ) -> (
        Retained<NSIndexSet>,
        Retained<NSArray>,
        Retained<NSIndexSet>,
    ) {
        let Some(new) = self.applied_to(collection) else {
            method.refuse(format_args!("the difference does not fit the collection"));
        };
        let [removed, inserted] = [REMOVE, INSERT].map(|kind| {
            NSIndexSet::of(
                self.changes_of(kind)
                    .iter()
                    .map(|object| change_in(object).index),
            )
        });
        (
            removed,
            NSArray::of(inserted.iter().map(|index| new[index].clone())),
            inserted,
        )
    }
}

#[methods]
impl NSOrderedCollectionDifference {
    fn initWithChanges(&self, changes: Option<&NSArray>) -> Retained<Self> {
        let none = NSIndexSet::new();
        self.initWithInsertIndexes_insertedObjects_removeIndexes_removedObjects_additionalChanges(
            &none, None, &none, None, changes,
        )
    }

    fn initWithInsertIndexes_insertedObjects_removeIndexes_removedObjects(
        &self,
        inserts: &NSIndexSet,
        inserted: Option<&NSArray>,
        removes: &NSIndexSet,
        removed: Option<&NSArray>,
    ) -> Retained<Self> {
        self.initWithInsertIndexes_insertedObjects_removeIndexes_removedObjects_additionalChanges(
            inserts, inserted, removes, removed, None,
        )
    }

    pub fn initWithInsertIndexes_insertedObjects_removeIndexes_removedObjects_additionalChanges(
        &self,
        inserts: &NSIndexSet,
        inserted: Option<&NSArray>,
        removes: &NSIndexSet,
        removed: Option<&NSArray>,
        additional: Option<&NSArray>,
    ) -> Retained<Self> {
        let mut changes = INITIALIZER.objects_of(additional, "changes");
        for (kind, indexes, objects) in [(INSERT, inserts, inserted), (REMOVE, removes, removed)] {
            if let Some(objects) = objects {
                INITIALIZER.check_pairing(objects.count(), Some(indexes));
            }
            changes.extend(indexes.iter().enumerate().map(|(position, index)| {
                let object = objects.and_then(|objects| objects.get(position));
                NSOrderedCollectionChange::of(Change {
                    object,
                    kind,
                    index,
                    associated: NOT_FOUND,
                })
            }));
        }
        self.init_holding(changes)
    }

    fn insertions(&self) -> Retained<NSArray> {
        NSArray::of(self.changes_of(INSERT))
    }

    fn removals(&self) -> Retained<NSArray> {
        NSArray::of(self.changes_of(REMOVE))
    }

    fn hasChanges(&self) -> bool {
        self.changes().count() > 0
    }

    fn inverseDifference(&self) -> Retained<Self> {
        Self::of(self.changes().iter().map(|object| {
            let change = change_in(&object).clone();
            Change {
                kind: opposite(change.kind),
                ..change
            }
        }))
    }

    fn differenceByTransformingChangesWithBlock(&self, block: &ChangeTransform) -> Retained<Self> {
        Self::alloc().init_holding(
            self.changes()
                .iter()
                .map(|change| block.call(&change.cast()).cast())
                .collect(),
        )
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        self.changes()
            .countByEnumeratingWithState_objects_count(state, buffer)
    }

    fn hash(&self) -> usize {
        self.changes().count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.changes()
            .isEqualToArray(other.and_then(AnyObject::downcast).map(Self::changes))
    }
}

type Difference = NSOrderedCollectionDifference;

#[methods]
impl NSArray {
    fn differenceFromArray(&self, other: &NSArray) -> Retained<Difference> {
        Difference::between(other, self, Options::empty(), None)
    }

    fn differenceFromArray_withOptions(
        &self,
        other: &NSArray,
        options: Options,
    ) -> Retained<Difference> {
        Difference::between(other, self, options, None)
    }

    fn differenceFromArray_withOptions_usingEquivalenceTest(
        &self,
        other: &NSArray,
        options: Options,
        test: &EquivalenceTest,
    ) -> Retained<Difference> {
        Difference::between(other, self, options, Some(test))
    }

    fn arrayByApplyingDifference(&self, difference: &Difference) -> Option<Retained<NSArray>> {
        difference.applied_to(self).map(NSArray::of)
    }
}

#[methods]
impl NSOrderedSet {
    fn differenceFromOrderedSet(&self, other: &NSOrderedSet) -> Retained<Difference> {
        Difference::between(other, self, Options::empty(), None)
    }

    fn differenceFromOrderedSet_withOptions(
        &self,
        other: &NSOrderedSet,
        options: Options,
    ) -> Retained<Difference> {
        Difference::between(other, self, options, None)
    }

    fn differenceFromOrderedSet_withOptions_usingEquivalenceTest(
        &self,
        other: &NSOrderedSet,
        options: Options,
        test: &EquivalenceTest,
    ) -> Retained<Difference> {
        Difference::between(other, self, options, Some(test))
    }

    fn orderedSetByApplyingDifference(
        &self,
        difference: &Difference,
    ) -> Option<Retained<NSOrderedSet>> {
        difference.applied_to(self).map(NSOrderedSet::of)
    }
}

#[methods]
impl NSMutableArray {
    fn applyDifference(&self, difference: &Difference) {
        let (removed, objects, inserted) =
            difference.steps_for(self, Method("NSMutableArray applyDifference:"));
        self.removeObjectsAtIndexes(Some(&removed));
        self.insertObjects_atIndexes(Some(&objects), Some(&inserted));
    }
}

#[methods]
impl NSMutableOrderedSet {
    fn applyDifference(&self, difference: &Difference) {
        let (removed, objects, inserted) =
            difference.steps_for(self, Method("NSMutableOrderedSet applyDifference:"));
        self.removeObjectsAtIndexes(Some(&removed));
        self.insertObjects_atIndexes(Some(&objects), Some(&inserted));
    }
}
