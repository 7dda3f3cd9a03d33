//! `<objc/hashtable2.h>`: a set of words.
//!
//! A table comes as a pointer and not a reference, since the program's callbacks may look at it.
//! Every function's caller promises that it is null or a live table, which no other thread is changing.

use std::ffi::{c_int, c_uint};
use std::ptr::NonNull;

use super::{Entries, Entry, IsEqual, NXPtrHash, NXPtrIsEqual, NXStrHash, NXStrIsEqual, Word};
use crate::inform;
use crate::support::ffi::Out;

type Hash = unsafe extern "C-unwind" fn(Word, Word) -> usize;
type Free = unsafe extern "C-unwind" fn(Word, Word);

/// `NXHashTablePrototype`. A null function means the one for plain pointers.
#[repr(C)]
#[derive(Clone, Copy)]
struct Prototype {
    hash: Option<Hash>,
    is_equal: Option<IsEqual>,
    free: Option<Free>,
    style: c_int,
}

#[repr(C)]
#[derive(Clone)]
struct RawTable {
    prototype: Box<Prototype>,
    count: c_uint,
    bucket_count: c_uint,
    entries: Box<Entries>,
    info: Word,
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
struct Table(NonNull<RawTable>);

impl Table {
    fn new(raw: RawTable) -> Self {
        Self(NonNull::from(Box::leak(Box::new(raw))))
    }

    fn raw(&self) -> &RawTable {
        // SAFETY: the module's promise.
        unsafe { self.0.as_ref() }
    }

    /// `edit` does not call the program.
    fn change<T>(mut self, edit: impl FnOnce(&mut Entries) -> T) -> T {
        // SAFETY: the module's promise.
        let raw = unsafe { self.0.as_mut() };
        let result = edit(&mut raw.entries);
        (raw.count, raw.bucket_count) = (raw.entries.count(), raw.entries.buckets());
        result
    }

    /// The hash of `key`, and its bucket and entry if it has them.
    fn find(self, key: Word) -> (u64, Option<(usize, Entry)>) {
        let RawTable {
            prototype,
            entries,
            info,
            ..
        } = self.raw();
        // SAFETY: these are the program's functions for its own data.
        unsafe {
            let hash = Entries::spread(prototype.hash.unwrap_or(NXPtrHash)(*info, key));
            let is_equal =
                |other| prototype.is_equal.unwrap_or(NXPtrIsEqual)(*info, key, other) != 0;
            (hash, entries.find(hash, key, is_equal))
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn NXCreateHashTable(
    prototype: Prototype,
    capacity: c_uint,
    info: Word,
) -> Option<Table> {
    if prototype.style != 0 {
        inform!("*** NXCreateHashTable: invalid style");
        return None;
    }
    let (prototype, entries) = (Box::new(prototype), Entries::with_room_for(capacity));
    Some(Table::new(RawTable {
        prototype,
        count: 0,
        bucket_count: entries.buckets(),
        entries,
        info,
    }))
}

#[unsafe(no_mangle)]
extern "C" fn NXCreateHashTableFromZone(
    prototype: Prototype,
    capacity: c_uint,
    info: Word,
    _zone: Word,
) -> Option<Table> {
    NXCreateHashTable(prototype, capacity, info)
}

#[unsafe(no_mangle)]
extern "C" fn NXCopyHashTable(table: Option<Table>) -> Option<Table> {
    Some(Table::new(table?.raw().clone()))
}

/// # Safety
/// Nothing uses the table again.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NXFreeHashTable(table: Option<Table>) {
    NXResetHashTable(table);
    // SAFETY: the caller's promise. It came from a box in `Table::new`.
    drop(table.map(|table| unsafe { Box::from_raw(table.0.as_ptr()) }));
}

/// Empties the table, and frees what it held.
#[unsafe(no_mangle)]
extern "C-unwind" fn NXResetHashTable(table: Option<Table>) {
    let Some(table) = table else { return };
    let (free, info) = (table.raw().prototype.free, table.raw().info);
    for entry in table.change(|entries| std::mem::take(&mut entries.0)) {
        // SAFETY: this is the program's function for its own data.
        unsafe { free.unwrap_or(NXNoEffectFree)(info, entry.key) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn NXEmptyHashTable(table: Option<Table>) {
    table.inspect(|table| table.change(|entries| entries.0.clear()));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXCompareHashTables(left: Option<Table>, right: Option<Table>) -> bool {
    let is_in_right = |entry: &Entry| NXHashMember(right, entry.key) != 0;
    left == right
        || NXCountHashTable(left) == NXCountHashTable(right)
            && left.is_none_or(|left| left.raw().entries.0.iter().all(is_in_right))
}

#[unsafe(no_mangle)]
extern "C" fn NXCountHashTable(table: Option<Table>) -> c_uint {
    table.map_or(0, |table| table.raw().count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXHashMember(table: Option<Table>, key: Word) -> c_int {
    table
        .is_some_and(|table| table.find(key).1.is_some())
        .into()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXHashGet(table: Option<Table>, key: Word) -> Word {
    table
        .and_then(|table| table.find(key).1)
        .map_or(0, |(_, entry)| entry.key)
}

/// Returns the equal word that was there, which stays unless `replaces`.
fn insert(table: Table, key: Word, replaces: bool) -> Option<Word> {
    let (hash, old) = table.find(key);
    if replaces || old.is_none() {
        let bucket = old.map(|(bucket, _)| bucket);
        table.change(|entries| {
            entries.put(
                bucket,
                Entry {
                    hash,
                    key,
                    value: 0,
                },
            )
        });
    }
    old.map(|(_, entry)| entry.key)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXHashInsert(table: Option<Table>, key: Word) -> Word {
    table
        .and_then(|table| insert(table, key, true))
        .unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXHashInsertIfAbsent(table: Option<Table>, key: Word) -> Word {
    table.map_or(0, |table| insert(table, key, false).unwrap_or(key))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXHashRemove(table: Option<Table>, key: Word) -> Word {
    let Some((table, (bucket, entry))) = table.and_then(|table| Some((table, table.find(key).1?)))
    else {
        return 0;
    };
    table.change(|entries| entries.remove(bucket));
    entry.key
}

/// `NXHashState`.
#[repr(C)]
struct State {
    position: c_int,
    unused: c_int,
}

#[unsafe(no_mangle)]
extern "C" fn NXInitHashState(table: Option<Table>) -> State {
    let position = table.map_or(0, |table| table.raw().bucket_count as c_int);
    State {
        position,
        unused: 0,
    }
}

#[unsafe(no_mangle)]
extern "C" fn NXNextHashState(
    table: Option<Table>,
    state: Option<&mut State>,
    key: Out<Word>,
) -> c_int {
    let next = table
        .zip(state)
        .and_then(|(table, state)| table.raw().entries.next(&mut state.position));
    next.map(|entry| key.write(entry.key)).is_some().into()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn NXNoEffectFree(_: Word, _: Word) {}

/// # Safety
/// `data` is null or from `malloc`, and nothing uses it again.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NXReallyFree(_: Word, data: Word) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(data as _) }
}

/// Defines a prototype for words that are the key, and one for structures that begin with it.
macro_rules! prototypes {
    ($plain:ident, $in_structure:ident, $hash:ident, $is_equal:ident) => {
        #[unsafe(no_mangle)]
        static $plain: Prototype = Prototype {
            hash: Some($hash),
            is_equal: Some($is_equal),
            free: Some(NXNoEffectFree),
            style: 0,
        };

        #[unsafe(no_mangle)]
        static $in_structure: Prototype = {
            unsafe extern "C-unwind" fn hash(info: Word, structure: Word) -> usize {
                // SAFETY: the program chose this prototype, so that is what its structures begin with.
                unsafe { $hash(info, *(structure as *const Word)) }
            }
            unsafe extern "C-unwind" fn is_equal(info: Word, left: Word, right: Word) -> c_int {
                // SAFETY: as above.
                unsafe { $is_equal(info, *(left as *const Word), *(right as *const Word)) }
            }
            Prototype {
                hash: Some(hash),
                is_equal: Some(is_equal),
                free: Some(NXReallyFree),
                style: 0,
            }
        };
    };
}

prototypes!(
    NXPtrPrototype,
    NXPtrStructKeyPrototype,
    NXPtrHash,
    NXPtrIsEqual
);
prototypes!(
    NXStrPrototype,
    NXStrStructKeyPrototype,
    NXStrHash,
    NXStrIsEqual
);
