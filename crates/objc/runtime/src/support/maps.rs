//! Hash tables keyed by address or by name. They do no locking of their own.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use hashbrown::{HashMap, HashTable};

use super::ffi::Text;

/// A map whose keys hash as one address.
pub type AddressMap<K, V> = HashMap<K, V, BuildHasherDefault<AddressHasher>>;

#[derive(Default)]
pub struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys hash as one address")
    }

    #[inline(always)]
    fn write_usize(&mut self, address: usize) {
        self.0 = hash_address(address);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Spreads an address over the low bits, which index a table, and the high ones, which tag it.
#[inline(always)]
pub fn hash_address(address: usize) -> u64 {
    (address as u64)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(26)
}

/// Removes `key`, and gives memory back once the map is mostly empty.
#[inline]
pub fn remove_and_trim<V>(map: &mut AddressMap<usize, V>, key: usize) -> Option<V> {
    let value = map.remove(&key);
    if map.capacity() > 64 + 8 * map.len() {
        map.shrink_to(2 * map.len());
    }
    value
}

/// A map from addresses that allocates nothing for its first entry.
pub struct SmallMap<V> {
    first: Option<(usize, V)>,
    rest: Option<Box<AddressMap<usize, V>>>,
}

impl<V> Default for SmallMap<V> {
    fn default() -> Self {
        Self {
            first: None,
            rest: None,
        }
    }
}

impl<V> SmallMap<V> {
    #[inline(always)]
    pub fn get_mut(&mut self, key: usize) -> Option<&mut V> {
        match &mut self.first {
            Some((first, value)) if *first == key => Some(value),
            _ => self.rest.as_mut()?.get_mut(&key),
        }
    }

    /// Adds a key that is not in the map.
    #[inline(always)]
    pub fn add(&mut self, key: usize, value: V) {
        match self.first {
            None => self.first = Some((key, value)),
            Some(_) => drop(self.rest.get_or_insert_default().insert(key, value)),
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, key: usize) -> Option<V> {
        match self.first.take_if(|(first, _)| *first == key) {
            Some((_, value)) => Some(value),
            None => remove_and_trim(self.rest.as_mut()?, key),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        let rest = self.rest.iter().flat_map(|rest| rest.keys().copied());
        self.first.iter().map(|&(key, _)| key).chain(rest)
    }

    #[inline]
    pub fn consume(self, mut each: impl FnMut(usize, V)) {
        if let Some((key, value)) = self.first {
            each(key, value);
        }
        if let Some(rest) = self.rest {
            rest.into_iter().for_each(|(key, value)| each(key, value));
        }
    }
}

/// One bit for each of a set of numbers, so that a search passes most sets at a glance.
#[derive(Default)]
pub(crate) struct Filter([u64; 4]);

impl Filter {
    pub fn add(&mut self, number: usize) {
        self.0[number / 64 % 4] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub fn may_contain(&self, number: usize) -> bool {
        self.0[number / 64 % 4] & 1 << (number % 64) != 0
    }
}

impl FromIterator<usize> for Filter {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut filter = Self::default();
        numbers.into_iter().for_each(|number| filter.add(number));
        filter
    }
}

/// A handle that carries its own name.
pub trait Named: Copy {
    fn key(self) -> Text;
}

/// A set of handles, found by name.
pub struct NameTable<T>(HashTable<T>);

impl<T> Default for NameTable<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

#[inline]
pub(crate) fn hash_name(name: Text) -> u64 {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    hasher.write(name.bytes());
    hasher.finish()
}

impl<T: Named> NameTable<T> {
    #[inline]
    pub fn get(&self, name: Text) -> Option<T> {
        self.0
            .find(hash_name(name), |entry| entry.key() == name)
            .copied()
    }

    /// The entry with this name, which is `make()` if there was none.
    #[inline]
    pub fn get_or_add(&mut self, name: Text, make: impl FnOnce() -> T) -> T {
        let hash = hash_name(name);
        match self.0.find(hash, |entry| entry.key() == name) {
            Some(&entry) => entry,
            None => *self
                .0
                .insert_unique(hash, make(), |entry| hash_name(entry.key()))
                .get(),
        }
    }

    /// Removes this very handle, not another of the same name.
    pub fn remove(&mut self, handle: T)
    where
        T: PartialEq,
    {
        self.remove_under(handle.key(), handle);
    }

    /// [`Self::remove`], for a handle that may have lost its name.
    pub fn remove_under(&mut self, name: Text, handle: T)
    where
        T: PartialEq,
    {
        if let Ok(entry) = self.0.find_entry(hash_name(name), |&entry| entry == handle) {
            entry.remove();
        }
    }

    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional, |entry| hash_name(entry.key()));
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied()
    }
}
