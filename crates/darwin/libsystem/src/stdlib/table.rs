//! `hsearch` and its one table, which grows as Darwin's does. It is not for several threads at once.

use std::collections::BTreeMap;

use crate::prelude::*;
use crate::threads::lock::Lock;

darwin! { c_int: ENTER = 1 }

#[repr(C)]
#[derive(Clone, Copy)]
struct Entry {
    key: usize,
    data: usize,
}
layout! { Entry = "ENTRY", 16, data @ 8 }

/// The entries are boxed, since callers keep their addresses.
static TABLE: Lock<BTreeMap<Box<[u8]>, Box<Entry>>> = Lock::new(BTreeMap::new());

/// The size is only an estimate, and an empty table needs no making.
extern "C" fn hcreate(_size: usize) -> c_int {
    1
}

extern "C" fn hsearch(entry: Entry, action: c_int) -> Ptr<Entry> {
    // SAFETY: the C caller's key is a string.
    let (mut table, key) = (
        TABLE.lock(),
        unsafe { Ptr::from_word(entry.key as u64) }.text(),
    );
    let found = match action {
        ENTER => Some(
            table
                .entry(key.bytes().into())
                .or_insert_with(|| Box::new(entry)),
        ),
        _ => table.get_mut(key.bytes()),
    };
    found.map_or(Ptr::NULL, |found| Ptr::from(&mut **found))
}

/// Darwin's frees the keys, and glibc's does not.
extern "C" fn hdestroy() {
    let table = std::mem::take(&mut *TABLE.lock());
    for entry in table.into_values() {
        // SAFETY: on Darwin the table owns its keys, which are from `malloc`.
        unsafe { Ptr::<u8>::from_word(entry.key as u64) }.free();
    }
}

exports! {
    own: [hcreate, hsearch, hdestroy],
}
