//! NSCache, which evicts what was used longest ago.
//!
//! One lock guards the entries. Keys are hashed and compared, the delegate is told, and objects are
//! released with the lock free, so any of them may use the cache.

use hashbrown::HashTable;
use parking_lot::Mutex;
use smallvec::SmallVec;

use super::cluster::matches;
use super::table::Mixed;
use crate::prelude::*;

#[protocol(NSObjectProtocol)]
pub trait NSCacheDelegate {
    #[optional]
    fn cache_willEvictObject(&self, cache: &NSCache, object: &AnyObject);
}

struct Entry {
    key: Id,
    object: Id,
    cost: usize,
    hash: u64,
    /// Later entries have greater ones.
    serial: u64,
}

type Removed = SmallVec<[Entry; 2]>;

/// A place in a ring that runs from the oldest entry to the newest.
#[derive(Default)]
struct Slot {
    entry: Option<Entry>,
    older: usize,
    newer: usize,
}

/// The slot that has no entry, and closes the ring.
const ANCHOR: usize = 0;

#[derive(Default)]
struct Entries {
    slots: Vec<Slot>,
    free: Vec<usize>,
    /// Each entry's hash and slot.
    index: HashTable<(u64, usize)>,
    last_serial: u64,
    cost: u128,
    /// Zero is no limit.
    cost_limit: usize,
    count_limit: usize,
}

impl Entries {
    fn unlink(&mut self, slot: usize) {
        let Slot { older, newer, .. } = self.slots[slot];
        self.slots[older].newer = newer;
        self.slots[newer].older = older;
    }

    fn link_as_newest(&mut self, slot: usize) {
        let older = std::mem::replace(&mut self.slots[ANCHOR].older, slot);
        self.slots[older].newer = slot;
        (self.slots[slot].older, self.slots[slot].newer) = (older, ANCHOR);
    }

    fn add(&mut self, key: Id, object: Id, cost: usize, hash: u64) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots
                .resize_with(self.slots.len().max(1) + 1, Slot::default);
            self.slots.len() - 1
        });
        self.last_serial += 1;
        self.cost += cost as u128;
        let serial = self.last_serial;
        self.slots[slot].entry = Some(Entry {
            key,
            object,
            cost,
            hash,
            serial,
        });
        self.index
            .insert_unique(hash, (hash, slot), |&(hash, _)| hash);
        self.link_as_newest(slot);
    }

    fn remove(&mut self, slot: usize) -> Option<Entry> {
        let entry = self.slots.get_mut(slot)?.entry.take()?;
        if let Ok(found) = self.index.find_entry(entry.hash, |&(_, each)| each == slot) {
            found.remove();
        }
        self.cost -= entry.cost as u128;
        self.unlink(slot);
        self.free.push(slot);
        Some(entry)
    }

    fn remove_oldest(&mut self) -> Option<Entry> {
        self.remove(self.slots.first()?.newer)
    }

    fn trim(&mut self, removed: &mut Removed) {
        let exceeds = |amount: u128, limit: usize| limit != 0 && amount > limit as u128;
        while exceeds(self.cost, self.cost_limit)
            || exceeds(self.index.len() as u128, self.count_limit)
        {
            removed.extend(self.remove_oldest());
        }
    }

    fn with_hash(&self, hash: u64) -> impl Iterator<Item = (usize, &Entry)> {
        (self
            .index
            .iter_hash(hash)
            .filter(move |found| found.0 == hash))
        .filter_map(|&(_, slot)| Some((slot, self.slots[slot].entry.as_ref()?)))
    }
}

#[class(NSObject)]
pub struct NSCache {
    entries: Mutex<Entries>,
    #[property(copy)]
    #[default(Some(ns!("").retained()).into())]
    name: Property<Option<Retained<NSString>>>,
    #[property]
    delegate: Weak<AnyObject>,
    #[property]
    #[default(true.into())]
    evictsObjectsWithDiscardedContent: Property<bool>,
}

impl NSCache {
    /// Calls `act` under the lock, with the key's hash and its entry's slot. Keys that may be equal
    /// are compared outside the lock, again if more have come meanwhile.
    fn with_slot<R>(
        &self,
        key: &AnyObject,
        act: impl FnOnce(&mut Entries, u64, Option<usize>) -> R,
    ) -> R {
        let hash = Mixed::of(key).widened();
        let (mut compared, mut equal) = (0, None);
        loop {
            let mut entries = self.ivars().entries.lock();
            let is_known = |entry: &Entry| entry.key.is(key) || equal == Some(entry.serial);
            let slot =
                (entries.with_hash(hash)).find_map(|(slot, entry)| is_known(entry).then_some(slot));
            let candidates: SmallVec<[_; 2]> = (entries.with_hash(hash))
                .filter(|(_, entry)| slot.is_none() && entry.serial > compared)
                .map(|(_, entry)| (entry.serial, entry.key.clone()))
                .collect();
            if candidates.is_empty() {
                return act(&mut entries, hash, slot);
            }
            compared = entries.last_serial;
            drop(entries);
            equal = (candidates.iter())
                .find_map(|(serial, held)| matches(key, held).then_some(*serial));
        }
    }

    fn finish_evicting(&self, removed: impl IntoIterator<Item = Entry>) {
        for Entry { object, .. } in removed {
            if let Some(delegate) = self.ivars().delegate.get() {
                delegate.cache_willEvictObject(self, &object);
            }
            if object.respondsToSelector(sel!(c"discardContentIfPossible")) {
                object.discardContentIfPossible();
            }
        }
    }

    fn limit(&self, change: impl FnOnce(&mut Entries)) {
        let (mut removed, mut entries) = (Removed::new(), self.ivars().entries.lock());
        change(&mut entries);
        entries.trim(&mut removed);
        drop(entries);
        self.finish_evicting(removed);
    }

    fn evict_all(&self) {
        let mut entries = self.ivars().entries.lock();
        let removed: Vec<_> = std::iter::from_fn(|| entries.remove_oldest()).collect();
        (entries.slots, entries.free, entries.index) = Default::default();
        drop(entries);
        self.finish_evicting(removed);
    }
}

#[methods]
impl NSCache {
    fn dealloc(&self) {
        self.evict_all();
    }

    pub fn objectForKey(&self, key: Option<&AnyObject>) -> Option<Id> {
        let (object, slot, serial) = self.with_slot(key?, |entries, _, slot| {
            let slot = slot?;
            entries.unlink(slot);
            entries.link_as_newest(slot);
            (entries.slots[slot].entry.as_ref())
                .map(|entry| (entry.object.clone(), slot, entry.serial))
        })?;
        let is_discarded =
            object.respondsToSelector(sel!(c"isContentDiscarded")) && object.isContentDiscarded();
        if !is_discarded || !self.evictsObjectsWithDiscardedContent() {
            return Some(object);
        }
        let mut entries = self.ivars().entries.lock();
        let held = entries.slots.get(slot).and_then(|slot| slot.entry.as_ref());
        let removed =
            (held.is_some_and(|entry| entry.serial == serial)).then(|| entries.remove(slot));
        drop(entries);
        self.finish_evicting(removed.flatten());
        None
    }

    pub fn setObject_forKey(&self, object: Option<&AnyObject>, key: Option<&AnyObject>) {
        self.setObject_forKey_cost(object, key, 0);
    }

    pub fn setObject_forKey_cost(
        &self,
        object: Option<&AnyObject>,
        key: Option<&AnyObject>,
        cost: usize,
    ) {
        let Some(key) = key else {
            return;
        };
        let Some(object) = object else {
            raise!(
                NSInvalidArgumentException,
                "-[NSCache setObject:forKey:cost:]: attempt to insert nil value (key: {key})"
            );
        };
        let (held_key, held, mut removed) = (key.to_id(), object.to_id(), Removed::new());
        let replaced = self.with_slot(key, |entries, hash, slot| {
            let replaced = slot.and_then(|slot| entries.remove(slot));
            entries.add(held_key, held, cost, hash);
            entries.trim(&mut removed);
            replaced
        });
        self.finish_evicting(
            replaced
                .filter(|old| !old.object.is(object))
                .into_iter()
                .chain(removed),
        );
    }

    pub fn removeObjectForKey(&self, key: Option<&AnyObject>) {
        self.finish_evicting(
            key.and_then(|key| self.with_slot(key, |entries, _, slot| entries.remove(slot?))),
        );
    }

    pub fn removeAllObjects(&self) {
        self.evict_all();
    }

    fn totalCostLimit(&self) -> usize {
        self.ivars().entries.lock().cost_limit
    }

    pub fn setTotalCostLimit(&self, limit: usize) {
        self.limit(|entries| entries.cost_limit = limit);
    }

    fn countLimit(&self) -> usize {
        self.ivars().entries.lock().count_limit
    }

    pub fn setCountLimit(&self, limit: usize) {
        self.limit(|entries| entries.count_limit = limit);
    }
}
