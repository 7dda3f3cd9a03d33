//! `<objc/maptable.h>`: a map from words to words.
//!
//! A table comes as a pointer and not a reference, since the program's callbacks are given it.
//! Every function's caller promises that it is null or a live table, which no other thread is changing.

use std::ffi::{c_int, c_uint};
use std::ptr::NonNull;

use super::{Entries, Entry, IsEqual, NXPtrHash, NXPtrIsEqual, NXStrHash, NXStrIsEqual, Word};
use crate::inform;
use crate::support::ffi::Out;

/// `NX_MAPNOTAKEY`.
const NOT_A_KEY: Word = Word::MAX;

type Hash = unsafe extern "C-unwind" fn(Word, Word) -> c_uint;
type Free = unsafe extern "C-unwind" fn(Word, Word, Word);

/// `NXMapTablePrototype`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Prototype<H = Hash, E = IsEqual, F = Free> {
    hash: H,
    is_equal: E,
    free: F,
    style: c_int,
}

type Unchecked = Prototype<Option<Hash>, Option<IsEqual>, Option<Free>>;

#[repr(C)]
struct RawTable {
    prototype: Box<Prototype>,
    count: c_uint,
    last_bucket: c_uint,
    entries: Box<Entries>,
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
struct Table(NonNull<RawTable>);

impl Table {
    fn raw(&self) -> &RawTable {
        // SAFETY: the module's promise.
        unsafe { self.0.as_ref() }
    }

    fn address(self) -> Word {
        self.0.as_ptr() as Word
    }

    /// `edit` does not call the program.
    fn change<T>(mut self, edit: impl FnOnce(&mut Entries) -> T) -> T {
        // SAFETY: the module's promise.
        let raw = unsafe { self.0.as_mut() };
        let result = edit(&mut raw.entries);
        (raw.count, raw.last_bucket) = (raw.entries.count(), raw.entries.buckets() - 1);
        result
    }

    /// The hash of `key`, and its bucket and entry if it has them.
    fn find(self, key: Word) -> (u64, Option<(usize, Entry)>) {
        let RawTable {
            prototype, entries, ..
        } = self.raw();
        // SAFETY: these are the program's functions for its own data.
        unsafe {
            let hash = Entries::spread((prototype.hash)(self.address(), key) as usize);
            let is_equal = |other| (prototype.is_equal)(self.address(), other, key) != 0;
            (hash, entries.find(hash, key, is_equal))
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn NXCreateMapTable(prototype: Unchecked, capacity: c_uint) -> Option<Table> {
    let Prototype {
        hash: Some(hash),
        is_equal: Some(is_equal),
        free: Some(free),
        style: style @ 0,
    } = prototype
    else {
        inform!("*** NXCreateMapTable: invalid creation parameters");
        return None;
    };
    let entries = Entries::with_room_for(capacity);
    Some(Table(NonNull::from(Box::leak(Box::new(RawTable {
        prototype: Box::new(Prototype {
            hash,
            is_equal,
            free,
            style,
        }),
        count: 0,
        last_bucket: entries.buckets() - 1,
        entries,
    })))))
}

#[unsafe(no_mangle)]
extern "C" fn NXCreateMapTableFromZone(
    prototype: Unchecked,
    capacity: c_uint,
    _zone: Word,
) -> Option<Table> {
    NXCreateMapTable(prototype, capacity)
}

/// # Safety
/// Nothing uses the table again.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NXFreeMapTable(table: Option<Table>) {
    NXResetMapTable(table);
    // SAFETY: the caller's promise. It came from a box in `NXCreateMapTable`.
    drop(table.map(|table| unsafe { Box::from_raw(table.0.as_ptr()) }));
}

/// Empties the table, and frees what it held.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXResetMapTable(table: Option<Table>) {
    let Some(table) = table else { return };
    let free = table.raw().prototype.free;
    for entry in table.change(|entries| std::mem::take(&mut entries.0)) {
        // SAFETY: this is the program's function for its own data.
        unsafe { free(table.address(), entry.key, entry.value) };
    }
}

/// It compares the keys alone.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXCompareMapTables(left: Option<Table>, right: Option<Table>) -> bool {
    let is_in_right = |entry: &Entry| look_up(right, entry.key).is_some();
    left == right
        || NXCountMapTable(left) == NXCountMapTable(right)
            && left.is_none_or(|left| left.raw().entries.0.iter().all(is_in_right))
}

#[unsafe(no_mangle)]
extern "C" fn NXCountMapTable(table: Option<Table>) -> c_uint {
    table.map_or(0, |table| table.raw().count)
}

fn look_up(table: Option<Table>, key: Word) -> Option<(usize, Entry)> {
    table.filter(|_| key != NOT_A_KEY)?.find(key).1
}

/// Returns the table's own key.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXMapMember(table: Option<Table>, key: Word, value: Out<Word>) -> Word {
    look_up(table, key).map_or(NOT_A_KEY, |(_, entry)| {
        value.write(entry.value);
        entry.key
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXMapGet(table: Option<Table>, key: Word) -> Word {
    look_up(table, key).map_or(0, |(_, entry)| entry.value)
}

/// Returns the old value. An equal key that is there already stays.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXMapInsert(table: Option<Table>, key: Word, value: Word) -> Word {
    let Some(table) = table else { return 0 };
    if key == NOT_A_KEY {
        inform!("*** NXMapInsert: invalid key: -1");
        return 0;
    }
    let (hash, old) = table.find(key);
    let (bucket, old) = old.unzip();
    let key = old.map_or(key, |old| old.key);
    table.change(|entries| entries.put(bucket, Entry { hash, key, value }));
    old.map_or(0, |old| old.value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXMapRemove(table: Option<Table>, key: Word) -> Word {
    table
        .zip(look_up(table, key))
        .map_or(0, |(table, (bucket, entry))| {
            table.change(|entries| entries.remove(bucket));
            entry.value
        })
}

/// `NXMapState`.
#[repr(C)]
struct State(c_int);

#[unsafe(no_mangle)]
extern "C" fn NXInitMapState(table: Option<Table>) -> State {
    State(table.map_or(0, |table| table.raw().entries.buckets() as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn NXNextMapState(
    table: Option<Table>,
    state: Option<&mut State>,
    key: Out<Word>,
    value: Out<Word>,
) -> c_int {
    let Some(entry) = table
        .zip(state)
        .and_then(|(table, state)| table.raw().entries.next(&mut state.0))
    else {
        return 0;
    };
    key.write(entry.key);
    value.write(entry.value);
    1
}

extern "C-unwind" fn free_nothing(_: Word, _: Word, _: Word) {}

extern "C-unwind" fn hash_pointer(table: Word, key: Word) -> c_uint {
    NXPtrHash(table, key) as c_uint
}

unsafe extern "C-unwind" fn hash_string(table: Word, key: Word) -> c_uint {
    // SAFETY: the program chose this prototype, so its keys are strings.
    unsafe { NXStrHash(table, key) as c_uint }
}

#[unsafe(no_mangle)]
static NXPtrValueMapPrototype: Prototype = Prototype {
    hash: hash_pointer,
    is_equal: NXPtrIsEqual,
    free: free_nothing,
    style: 0,
};

#[unsafe(no_mangle)]
static NXStrValueMapPrototype: Prototype = Prototype {
    hash: hash_string,
    is_equal: NXStrIsEqual,
    free: free_nothing,
    style: 0,
};
