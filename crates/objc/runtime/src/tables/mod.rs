//! `NXHashTable` and `NXMapTable`, the containers that libobjc has exported since NeXTSTEP.
//!
//! Programs may read the structure of each, and supply its hashing and equality. Both keep their
//! contents in an [`Entries`]. They have no locks: a table belongs to its program.

mod hash;
mod map;

use std::ffi::c_int;

use hashbrown::HashTable;

use crate::support::ffi::Text;
use crate::support::maps::{hash_address, hash_name};

/// A program's key or value, which need not be a pointer.
type Word = usize;

#[derive(Clone, Copy)]
struct Entry {
    /// Kept, so that growing does not call the program.
    hash: u64,
    key: Word,
    value: Word,
}

#[derive(Clone)]
struct Entries(HashTable<Entry>);

impl Entries {
    /// A capacity is a hint, and a wild one must not exhaust memory.
    fn with_room_for(capacity: u32) -> Box<Self> {
        Box::new(Self(HashTable::with_capacity(
            capacity.min(1 << 20) as usize
        )))
    }

    /// A program's own hash may be as poor as the key itself.
    fn spread(hash: usize) -> u64 {
        hash_address(hash)
    }

    /// The bucket and entry of the key, whose hash has been [spread](Self::spread).
    fn find(
        &self,
        hash: u64,
        key: Word,
        is_equal: impl Fn(Word) -> bool,
    ) -> Option<(usize, Entry)> {
        let matches =
            |entry: &Entry| entry.hash == hash && (entry.key == key || is_equal(entry.key));
        let bucket = self.0.find_bucket_index(hash, matches)?;
        Some((bucket, *self.0.get_bucket(bucket)?))
    }

    /// Puts `entry` in the place of the one in `bucket`, or else adds it.
    fn put(&mut self, bucket: Option<usize>, entry: Entry) {
        match bucket.and_then(|bucket| self.0.get_bucket_mut(bucket)) {
            Some(old) => *old = entry,
            None => _ = self.0.insert_unique(entry.hash, entry, |entry| entry.hash),
        }
    }

    /// No other entry moves, so a walk may go on.
    fn remove(&mut self, bucket: usize) {
        if let Ok(entry) = self.0.get_bucket_entry(bucket) {
            entry.remove();
        }
    }

    /// One step of a walk, which counts down from [`Self::buckets`].
    fn next(&self, position: &mut c_int) -> Option<Entry> {
        let below = usize::try_from(*position).ok()?;
        let found = (0..below)
            .rev()
            .find_map(|bucket| Some((bucket, *self.0.get_bucket(bucket)?)));
        *position = found.map_or(0, |(bucket, _)| bucket as c_int);
        found.map(|(_, entry)| entry)
    }

    fn count(&self) -> u32 {
        self.0.len() as u32
    }

    fn buckets(&self) -> u32 {
        self.0.num_buckets() as u32
    }
}

/// The first argument of these is a table or its `info`.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXPtrHash(_: Word, pointer: Word) -> usize {
    pointer ^ pointer >> 32
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXPtrIsEqual(_: Word, left: Word, right: Word) -> c_int {
    (left == right).into()
}

/// Null counts as the empty string.
///
/// # Safety
/// `word` is null or a C string.
unsafe fn text(word: Word) -> Text {
    // SAFETY: the caller's promise.
    unsafe { Text::from_ptr(word as _) }.unwrap_or(Text::new(c""))
}

/// # Safety
/// `string` is null or a C string.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NXStrHash(_: Word, string: Word) -> usize {
    // SAFETY: the caller's promise.
    hash_name(unsafe { text(string) }) as usize
}

/// # Safety
/// Each is null or a C string.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NXStrIsEqual(_: Word, left: Word, right: Word) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { text(left) == text(right) }.into()
}

type IsEqual = unsafe extern "C-unwind" fn(Word, Word, Word) -> c_int;
