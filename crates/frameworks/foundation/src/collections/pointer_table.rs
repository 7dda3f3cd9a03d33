//! A hash table of pointers in [custody](super::custody).
//!
//! An entry whose weak key or value has gone is not seen. Such entries are swept out each time the
//! table doubles.

use super::custody::{Held, Keeper, Loan};
use super::table::{Entry, Mixed, Table};
use crate::prelude::*;

const FIRST_SWEEP: usize = 8;

/// When to store an entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Put {
    IfAbsent,
    IfPresent,
    Always,
}

impl Put {
    pub fn allows(self, is_present: bool) -> bool {
        self == Self::Always || is_present == (self == Self::IfPresent)
    }
}

pub struct PointerTable {
    entries: Table<Held, Held>,
    pub keys: Keeper,
    /// A set has none. Its values are bare words.
    pub values: Option<Keeper>,
    next_sweep: Cell<usize>,
}

impl PointerTable {
    pub fn new(keys: Keeper, values: Option<Keeper>, capacity: usize) -> Self {
        let entries = Table::new();
        entries.reserve(capacity);
        Self {
            entries,
            keys,
            values,
            next_sweep: Cell::new(FIRST_SWEEP),
        }
    }

    /// An empty table of the same kind, for the collection `copy`.
    pub fn emptied_for(&self, copy: &AnyObject) -> Self {
        let values = self.values.as_ref().map(|values| values.copied_for(copy));
        Self::new(self.keys.copied_for(copy), values, self.entries.count())
    }

    pub fn add_all(&self, other: &Self) {
        for (key, value) in other.iter() {
            self.put(key.item, value.item, Put::IfAbsent);
        }
    }

    fn is_weak(&self) -> bool {
        self.keys.is_weak() || self.values.as_ref().is_some_and(|values| values.is_weak())
    }

    pub fn count(&self) -> usize {
        match self.is_weak() {
            true => self.iter().count(),
            false => self.entries.count(),
        }
    }

    /// The position after the last entry.
    pub fn end(&self) -> usize {
        self.entries.count()
    }

    pub fn live_at(&self, position: usize) -> Option<(Loan, Loan)> {
        let (key, value) =
            (self.entries).at(position, |entry| (entry.key.load(), entry.value.load()))?;
        key.zip(value)
    }

    /// The first entry at `position` or after, which it moves past.
    pub fn next_from(&self, position: &mut usize) -> Option<(Loan, Loan)> {
        while *position < self.entries.count() {
            *position += 1;
            if let Some(entry) = self.live_at(*position - 1) {
                return Some(entry);
            }
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = (Loan, Loan)> {
        let mut position = 0;
        std::iter::from_fn(move || self.next_from(&mut position))
    }

    fn find(&self, key: CollectionItem) -> (Mixed, Option<usize>) {
        let hash = Mixed::new(self.keys.hash(key));
        let is_wanted =
            |held: Option<Loan>| held.is_some_and(|held| self.keys.matches(held.item, key));
        (hash, self.entries.search(hash, Held::load, is_wanted))
    }

    /// The key as it is held, and its value.
    pub fn get(&self, key: CollectionItem) -> Option<(Loan, Loan)> {
        self.live_at(self.find(key).1?)
    }

    pub fn contains(&self, key: CollectionItem) -> bool {
        self.get(key).is_some()
    }

    /// An equal key stays.
    pub fn put(&self, key: CollectionItem, value: CollectionItem, when: Put) {
        if when != Put::Always && !when.allows(self.contains(key)) {
            return;
        }
        // A callback may change the table, so the position is found after this one.
        let value = (self.values.as_ref()).map_or(Held::Bare(value), |values| values.keep(value));
        match self.find(key) {
            (_, Some(position)) => drop(self.entries.replace_value(position, value)),
            (hash, None) => {
                self.entries.push(hash, self.keys.keep(key), value);
                self.sweep_if_due();
            }
        }
    }

    /// For a set: the key takes the place of an equal one.
    pub fn put_key(&self, key: CollectionItem, value: CollectionItem, when: Put) {
        if !when.allows(self.contains(key)) {
            return;
        }
        let (held, value) = (self.keys.keep(key), Held::Bare(value));
        match self.find(key) {
            (hash, Some(position)) => drop(self.entries.replace(
                position,
                Entry {
                    hash,
                    key: held,
                    value,
                },
            )),
            (hash, None) => self.entries.push(hash, held, value),
        }
        self.sweep_if_due();
    }

    fn sweep_if_due(&self) {
        if self.entries.count() < self.next_sweep.get() || !self.is_weak() {
            return;
        }
        let gone: Vec<_> = ((0..self.entries.count()).rev())
            .filter(|&position| self.live_at(position).is_none())
            .filter_map(|position| self.entries.swap_remove(position))
            .collect();
        self.next_sweep
            .set(FIRST_SWEEP.max(2 * self.entries.count()));
        drop(gone);
    }

    pub fn remove(&self, key: CollectionItem) {
        if let (_, Some(position)) = self.find(key) {
            self.entries.swap_remove(position);
        }
    }

    pub fn clear(&self) {
        self.next_sweep.set(FIRST_SWEEP);
        self.entries.take_all();
    }

    pub fn has_same_entries(&self, other: &Self) -> bool {
        let are_same = |ours, theirs| match &self.values {
            Some(values) => values.matches(ours, theirs),
            None => ours == theirs,
        };
        let is_shared = |(key, ours): (Loan, Loan)| {
            (other.get(key.item)).is_some_and(|(_, theirs)| are_same(ours.item, theirs.item))
        };
        self.count() == other.count() && self.iter().all(is_shared)
    }

    /// It gives one at a time, since the pool that keeps a weak key may not last for more.
    pub fn enumerate_keys(
        &self,
        owner: &AnyObject,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.watch(owner, self.entries.mutations(), self.entries.count());
        let (Some(place), Some((key, _))) = (buffer.first_mut(), self.next_from(&mut state.state))
        else {
            return 0;
        };
        *place = key.give();
        state.items = place;
        1
    }

    /// A line for each entry, from its number and the text of its key and value.
    pub fn lines(&self, line: impl Fn(usize, String, Option<String>) -> String) -> String {
        (self.iter().enumerate())
            .map(|(number, (key, value))| {
                let value = (self.values.as_ref()).map(|values| values.text_of(value.item));
                line(number, self.keys.text_of(key.item), value)
            })
            .collect()
    }
}
