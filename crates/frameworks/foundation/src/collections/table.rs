//! The hash table behind every keyed collection.
//!
//! Entries lie in a deque, in the order of enumeration. Past a few of them there is also an index:
//! slots with linear probing, each with an entry's hash and place. It is written here because
//! comparing keys runs the program's code, which may change the table. A search holds only a number
//! meanwhile, where a library's table would hold a borrow.

use std::cell::Cell;
use std::collections::VecDeque;

use super::cluster::{matches, reasonable};
use super::contents::Contents;
use crate::prelude::*;

/// Up to this many entries are searched with no index.
const FEW: usize = 8;
const MOST: usize = 1 << 31;

/// A hash whose every bit depends on all of the program's. It is never zero.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Mixed(u32);

impl Mixed {
    #[inline]
    pub fn new(hash: usize) -> Self {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let product = (hash as u64 ^ hash as u64 >> 32).wrapping_mul(GOLDEN);
        Self(((product ^ product >> 32).wrapping_mul(GOLDEN) >> 32).max(1) as u32)
    }

    #[inline]
    pub fn of(object: &AnyObject) -> Self {
        Self::new(object.hash())
    }

    /// For a table that looks at both ends of a word.
    pub fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[derive(Clone)]
pub struct Entry<K, V> {
    pub hash: Mixed,
    pub key: K,
    pub value: V,
}

/// It is free if its hash is zero.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: Mixed,
    place: u32,
}

#[derive(Clone, Default)]
struct Index {
    /// None, or a power of two that is at least twice the entries.
    slots: Vec<Slot>,
    /// The place of the first entry. Places wrap, so that either end can move with no renumbering.
    origin: u32,
}

impl Index {
    #[inline]
    fn wrap(&self, slot: usize) -> usize {
        slot & (self.slots.len() - 1)
    }

    #[inline]
    fn place(&self, position: usize) -> u32 {
        self.origin.wrapping_add(position as u32)
    }

    #[inline]
    fn probe(&self, hash: Mixed, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mut slot = self.wrap(hash.0 as usize);
        while !is_wanted(self.slots[slot]) {
            slot = self.wrap(slot + 1);
        }
        slot
    }

    fn slot_of(&self, hash: Mixed, position: usize) -> usize {
        let place = self.place(position);
        self.probe(hash, |slot| slot.hash == hash && slot.place == place)
    }

    #[inline]
    fn add(&mut self, hash: Mixed, position: usize) {
        if !self.slots.is_empty() {
            let (free, place) = (
                self.probe(hash, |slot| slot.hash.0 == 0),
                self.place(position),
            );
            self.slots[free] = Slot { hash, place };
        }
    }

    /// Position -1 is `usize::MAX`.
    fn renumber(&mut self, hash: Mixed, from: usize, to: usize) {
        if !self.slots.is_empty() {
            let slot = self.slot_of(hash, from);
            self.slots[slot].place = self.place(to);
        }
    }

    /// Later slots move back into the hole, so that none is left as a tombstone.
    fn remove(&mut self, hash: Mixed, position: usize) {
        if self.slots.is_empty() {
            return;
        }
        let mut hole = self.slot_of(hash, position);
        let mut next = self.wrap(hole + 1);
        while self.slots[next].hash.0 != 0 {
            let displacement = self.wrap(next.wrapping_sub(self.slots[next].hash.0 as usize));
            if displacement >= self.wrap(next.wrapping_sub(hole)) {
                self.slots[hole] = self.slots[next];
                hole = next;
            }
            next = self.wrap(next + 1);
        }
        self.slots[hole] = Slot::default();
    }
}

#[derive(Clone)]
struct Parts<K, V> {
    entries: VecDeque<Entry<K, V>>,
    index: Index,
}

impl<K, V> Parts<K, V> {
    const fn new() -> Self {
        Self {
            entries: VecDeque::new(),
            index: Index {
                slots: Vec::new(),
                origin: 0,
            },
        }
    }

    #[inline]
    fn make_room(&mut self, count: usize) {
        if count > FEW && count * 2 > self.index.slots.len() {
            self.reindex((count * 2).next_power_of_two());
        }
    }

    fn reindex(&mut self, slots: usize) {
        self.index.slots = vec![Slot::default(); slots];
        for (position, entry) in self.entries.iter().enumerate() {
            self.index.add(entry.hash, position);
        }
    }

    /// The position of the next entry with this hash. `steps` counts what the search has passed.
    #[inline]
    fn next_candidate(&self, hash: Mixed, steps: &mut usize) -> Option<usize> {
        let index = &self.index;
        loop {
            let step = std::mem::replace(steps, *steps + 1);
            if index.slots.is_empty() {
                if self.entries.get(step)?.hash == hash {
                    return Some(step);
                }
                continue;
            }
            let slot = index.slots[index.wrap(hash.0 as usize + step)];
            if slot.hash == hash {
                return Some(slot.place.wrapping_sub(index.origin) as usize);
            } else if slot.hash.0 == 0 {
                return None;
            }
        }
    }
}

/// A method that takes a position wants one that is in range. What a method removes, it returns.
pub struct Table<K, V>(Contents<Parts<K, V>>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Clone, V: Clone> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self(Contents::new(self.0.read(Parts::clone)))
    }
}

impl<K, V> Table<K, V> {
    pub const fn new() -> Self {
        Self(Contents::new(Parts::new()))
    }

    pub fn reserve(&self, hint: usize) {
        self.0.write(|parts| {
            parts.entries.reserve_exact(reasonable(hint));
            parts.make_room(parts.entries.len() + reasonable(hint));
        });
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.read(|parts| parts.entries.len())
    }

    pub fn mutations(&self) -> &Cell<usize> {
        self.0.mutations()
    }

    /// `look` is bound by the rule of [`Contents`].
    #[inline]
    pub fn at<R>(&self, position: usize, look: impl FnOnce(&Entry<K, V>) -> R) -> Option<R> {
        self.0.read(|parts| parts.entries.get(position).map(look))
    }

    /// `look` is bound by the rule of [`Contents`].
    pub fn map<R>(&self, look: impl FnMut(&Entry<K, V>) -> R) -> Vec<R> {
        (self.0).read(|parts| parts.entries.iter().map(look).collect())
    }

    /// Finds an entry. `peek` is bound by the rule of [`Contents`], and `is_wanted` is not.
    #[inline]
    pub fn search<P>(
        &self,
        hash: Mixed,
        peek: impl Fn(&K) -> P,
        is_wanted: impl Fn(P) -> bool,
    ) -> Option<usize> {
        let mut steps = 0;
        loop {
            let (position, key) = self.0.read(|parts| {
                let position = parts.next_candidate(hash, &mut steps)?;
                Some((position, peek(&parts.entries[position].key)))
            })?;
            // The comparison may have removed entries.
            if is_wanted(key) && self.at(position, |entry| entry.hash) == Some(hash) {
                return Some(position);
            }
        }
    }

    fn check_room(&self) {
        if self.count() >= MOST {
            raise!(
                NSMallocException,
                "*** a hashed collection cannot hold more than {MOST} entries"
            );
        }
    }

    #[inline]
    pub fn push(&self, hash: Mixed, key: K, value: V) {
        self.check_room();
        self.0.write(|parts| {
            parts.make_room(parts.entries.len() + 1);
            parts.index.add(hash, parts.entries.len());
            parts.entries.push_back(Entry { hash, key, value });
        });
    }

    /// It takes time for each entry between there and the nearer end, as `remove` does.
    pub fn insert(&self, position: usize, entry: Entry<K, V>) {
        self.check_room();
        self.0.write(|parts| {
            let count = parts.entries.len();
            parts.make_room(count + 1);
            let Parts { entries, index } = parts;
            if position < count / 2 {
                (0..position)
                    .for_each(|at| index.renumber(entries[at].hash, at, at.wrapping_sub(1)));
                index.origin = index.origin.wrapping_sub(1);
            } else {
                ((position..count).rev())
                    .for_each(|at| index.renumber(entries[at].hash, at, at + 1));
            }
            index.add(entry.hash, position);
            entries.insert(position, entry);
        });
    }

    pub fn remove(&self, position: usize) -> Option<Entry<K, V>> {
        self.0.write(|Parts { entries, index }| {
            let count = entries.len();
            index.remove(entries.get(position)?.hash, position);
            if position < count / 2 {
                ((0..position).rev()).for_each(|at| index.renumber(entries[at].hash, at, at + 1));
                index.origin = index.origin.wrapping_add(1);
            } else {
                (position + 1..count).for_each(|at| index.renumber(entries[at].hash, at, at - 1));
            }
            entries.remove(position)
        })
    }

    /// The last entry takes its position.
    pub fn swap_remove(&self, position: usize) -> Option<Entry<K, V>> {
        self.0.write(|Parts { entries, index }| {
            index.remove(entries.get(position)?.hash, position);
            let last = entries.len() - 1;
            if position != last {
                index.renumber(entries[last].hash, last, position);
            }
            entries.swap_remove_back(position)
        })
    }

    pub fn swap(&self, first: usize, second: usize) {
        self.0.write(|Parts { entries, index }| {
            if !index.slots.is_empty() {
                let slots = [first, second].map(|at| index.slot_of(entries[at].hash, at));
                index.slots[slots[0]].place = index.place(second);
                index.slots[slots[1]].place = index.place(first);
            }
            entries.swap(first, second);
        });
    }

    pub fn replace(&self, position: usize, entry: Entry<K, V>) -> Entry<K, V> {
        self.0.write(|Parts { entries, index }| {
            index.remove(entries[position].hash, position);
            index.add(entry.hash, position);
            std::mem::replace(&mut entries[position], entry)
        })
    }

    #[inline]
    pub fn replace_value(&self, position: usize, value: V) -> V {
        (self.0).write(|parts| std::mem::replace(&mut parts.entries[position].value, value))
    }

    pub fn take_all(&self) -> VecDeque<Entry<K, V>> {
        (self.0).write(|parts| std::mem::replace(parts, Parts::new()).entries)
    }
}

/// Keys that are objects, compared by `-hash` and `-isEqual:`.
impl<V> Table<Id, V> {
    #[inline]
    pub fn find(&self, hash: Mixed, key: &AnyObject) -> Option<usize> {
        let is_wanted = |held: CollectionItem| held.object().is_some_and(|held| matches(key, held));
        self.search(hash, |held| CollectionItem::of(held), is_wanted)
    }

    #[inline]
    pub fn position(&self, key: Option<&AnyObject>) -> Option<usize> {
        let key = key.filter(|_| self.count() != 0)?;
        self.find(Mixed::of(key), key)
    }

    #[inline]
    pub fn key_at(&self, position: usize) -> Option<&AnyObject> {
        (self.at(position, |entry| CollectionItem::of(&entry.key)))?.object()
    }

    pub fn remove_key(&self, key: &AnyObject) -> Option<Entry<Id, V>> {
        self.swap_remove(self.position(Some(key))?)
    }

    pub fn enumerate_keys(
        &self,
        owner: &AnyObject,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.watch(owner, self.mutations(), self.count());
        state.fill(buffer, |position| {
            self.key_at(position).map(CollectionItem::of)
        })
    }
}

/// The members of a set, ordered or not.
pub type Members = Table<Id, ()>;

impl Members {
    pub fn of(objects: impl IntoIterator<Item = Id>) -> Self {
        let (members, objects) = (Self::new(), objects.into_iter());
        members.reserve(objects.size_hint().0);
        objects.for_each(|object| members.add(object));
        members
    }

    /// An equal member stays.
    pub fn add(&self, object: Id) {
        let hash = Mixed::of(&object);
        if self.find(hash, &object).is_none() {
            self.push(hash, object, ());
        }
    }
}
