//! Each class's method cache: an open-addressed table that is read with no lock and no fence.
//!
//! Writers hold the runtime lock. Three rules make reading safe:
//!
//! 1. A bucket belongs to one selector for as long as its table exists. Changing a method marks
//!    the bucket stale and refills it in place, so a flush makes no garbage, and a reader that races
//!    with it gets the old method or the new one, never another selector's.
//! 2. Tables only grow. The writer stores the table, then the mask; a reader loads the mask, then
//!    the table. Its index is therefore always within the table.
//! 3. A reader checks the key, loads the target, and takes a null one for a miss. That lets an
//!    outgrown table's pages go back to the kernel under a reader's feet: they read as zeros.
//!
//! With one thread, an outgrown table is simply freed. With more, its address stays reserved until
//! the class is freed, and less than two pages of memory per class stay with it.

use super::Imp;
use crate::class::Class;
use crate::inform_if;
use crate::selector::{self, Sel, SelRef};
use crate::state::Runtime;
use crate::support::PAGE;
use crate::support::slab::Slab;
use crate::support::slot::Slot;
use crate::support::sync::Ordering::{Acquire, Relaxed, Release};
use crate::support::sync::{AtomicU32, AtomicUsize, single_threaded};

#[repr(C, align(16))]
pub struct Bucket {
    /// Zero, or a selector's address plus a state. The assembly matches only [`READY`].
    key: AtomicUsize,
    pub(crate) target: Slot<Option<Imp>>,
}

const READY: usize = 0;
const ABSENT: usize = 1;
const UNINITIALIZED: usize = 2;
const STALE: usize = 3;
const STATE: usize = selector::ALIGNMENT - 1;

const BUCKET: usize = size_of::<Bucket>();
/// The distance between probes: an odd number of buckets, so that all are visited, and a large one,
/// since selectors fill runs of neighbouring buckets.
pub(crate) const PROBE_STEP: usize = 0x9e37 * BUCKET;
/// Sizes of tables, in buckets.
const FIRST: usize = 16;
const ROOMY: usize = 64;

/// What a cache knows of a selector.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Ready(Imp),
    /// The class has the method, but a send must first wait for `+initialize`.
    Uninitialized,
    Absent,
}

/// Every compiled class starts with this table of one empty bucket.
#[unsafe(no_mangle)]
pub static _objc_empty_cache: Bucket = Bucket {
    key: AtomicUsize::new(0),
    target: Slot::new(None),
};

/// Classes compiled for macOS before 10.9 point their fourth word here.
#[unsafe(no_mangle)]
pub static _objc_empty_vtable: usize = 0;

/// The third and fourth words of a class.
#[repr(C)]
pub struct Cache {
    pub(crate) buckets: Slot<*const Bucket>,
    /// The offset of the last bucket. A selector's address, masked with it, is its first probe.
    pub(crate) mask: AtomicU32,
    /// The class's flags, which share the word and so the cache line.
    pub(crate) flags: AtomicU32,
}

/// What only the writer needs to know.
#[derive(Default)]
pub struct CacheBooks {
    occupied: usize,
    /// The address and size of each outgrown table that a reader may still be in.
    retired: Vec<(usize, usize)>,
}

impl Cache {
    pub(crate) const fn new() -> Self {
        Self {
            buckets: Slot::new(&_objc_empty_cache),
            mask: AtomicU32::new(0),
            flags: AtomicU32::new(0),
        }
    }

    pub(crate) fn clear_vtable_word(&self) {
        // With the empty table, a mask that is not zero is half of `_objc_empty_vtable`'s address.
        if self.mask.load(Relaxed) != 0 && std::ptr::eq(self.buckets.get(), &_objc_empty_cache) {
            self.mask.store(0, Relaxed);
            self.flags.store(0, Relaxed);
        }
    }

    /// The bucket at `offset`, once that is masked, and the masked offset.
    #[inline(always)]
    fn bucket(&self, offset: usize) -> (&Bucket, usize) {
        let offset = offset & self.mask.load(Acquire) as usize;
        // SAFETY: the module's rules 2 and 3.
        (unsafe { &*self.buckets.get().byte_add(offset) }, offset)
    }

    /// The selector's bucket, or the empty one where it would go, with the key that it had.
    #[inline(always)]
    fn probe(&self, selector: usize) -> (&Bucket, usize) {
        let mut offset = selector;
        loop {
            let bucket;
            (bucket, offset) = self.bucket(offset);
            let key = bucket.key.load(Acquire);
            if key & !STATE == selector || key == 0 {
                return (bucket, key);
            }
            offset += PROBE_STEP;
        }
    }

    #[inline(always)]
    pub fn get(&self, selector: Sel) -> Option<Entry> {
        let (bucket, key) = self.probe(selector.address());
        match key ^ selector.address() {
            READY => bucket.target.get().map(Entry::Ready),
            ABSENT => Some(Entry::Absent),
            UNINITIALIZED => Some(Entry::Uninitialized),
            _ => None,
        }
    }

    /// Whether the class responds, if the very first probe tells. An alias never matches.
    #[inline(always)]
    pub(crate) fn responds_at_once(&self, selector: SelRef) -> Option<bool> {
        let address = Some(selector.address()).filter(|&address| address != 0)?;
        let state = self.bucket(address).0.key.load(Acquire) ^ address;
        (state < STALE).then_some(state != ABSENT)
    }

    #[inline]
    pub(crate) fn forget(&self, selector: Sel, _: &Runtime) {
        self.probe(selector.address()).0.mark_stale();
    }

    pub(crate) fn forget_all(&self, _: &Runtime) {
        self.table().iter().for_each(Bucket::mark_stale);
    }

    /// The selectors that a send would find at once.
    pub(crate) fn ready_selectors(&self, _: &Runtime) -> impl Iterator<Item = Sel> {
        let keys = self.table().iter().map(|bucket| bucket.key.load(Relaxed));
        // SAFETY: a key with no state is zero or a selector.
        (keys.filter(|key| key & STATE == READY))
            .filter_map(|key| unsafe { std::mem::transmute::<usize, Option<Sel>>(key) })
    }

    /// What the cache would answer. This stops at a table that breaks the rules.
    #[cfg(debug_assertions)]
    pub(crate) fn checked_entries(&self, books: &CacheBooks) -> Vec<(Sel, Entry)> {
        let keyed = self.table().iter().filter_map(|bucket| {
            let address = bucket.key.load(Relaxed) & !STATE;
            // SAFETY: a key with no state is zero or a selector.
            let selector = unsafe { std::mem::transmute::<usize, Option<Sel>>(address) }?;
            let is_found = std::ptr::eq(self.probe(address).0, bucket);
            assert!(is_found, "a probe does not find the bucket of {selector}");
            Some(selector)
        });
        let (selectors, capacity) = (keyed.collect::<Vec<_>>(), self.table().len());
        assert!(capacity.is_power_of_two());
        assert_eq!(selectors.len(), books.occupied);
        let entry = |selector| Some((selector, self.get(selector)?));
        selectors.into_iter().filter_map(entry).collect()
    }

    /// For the writer only.
    fn table(&self) -> &[Bucket] {
        // SAFETY: under the runtime lock, the mask and the table agree.
        unsafe {
            std::slice::from_raw_parts(
                self.buckets.get(),
                self.mask.load(Relaxed) as usize / BUCKET + 1,
            )
        }
    }

    /// The address and size of the table.
    fn extent(&self) -> (usize, usize) {
        (self.buckets.get() as usize, size_of_val(self.table()))
    }
}

/// # Safety
/// No thread reads this class's cache again.
pub(crate) unsafe fn free(runtime: &mut Runtime, class: Class) {
    let (cache, books) = (&class.0.cache, &mut class.members_mut(runtime).cache);
    let tables = std::mem::take(books)
        .retired
        .into_iter()
        .chain([cache.extent()]);
    cache.mask.store(0, Release);
    cache.buckets.set(&_objc_empty_cache);
    // SAFETY: the caller's promise.
    tables.for_each(|table| unsafe { free_table(&mut runtime.slab, table) });
}

impl Bucket {
    fn mark_stale(&self) {
        let key = self.key.load(Relaxed);
        if key != 0 {
            self.key.store(key | STALE, Release);
        }
    }
}

/// A bit for each selector that any cache has held, shared by selectors that lie far apart.
static EVER_CACHED: [AtomicUsize; 512] = [const { AtomicUsize::new(0) }; _];

#[inline(always)]
fn ever_cached_bit(selector: Sel) -> (&'static AtomicUsize, usize) {
    let (number, bits) = (
        selector.address() / selector::ALIGNMENT,
        usize::BITS as usize,
    );
    (
        &EVER_CACHED[number / bits % EVER_CACHED.len()],
        1 << (number % bits),
    )
}

/// False only if no class's cache has the selector.
pub(crate) fn may_be_cached(selector: Sel, _: &Runtime) -> bool {
    let (word, bit) = ever_cached_bit(selector);
    word.load(Relaxed) & bit != 0
}

pub(super) fn fill(runtime: &mut Runtime, class: Class, selector: Sel, entry: Entry) {
    // A string passed off as a selector has no room for a state.
    if !selector.address().is_multiple_of(selector::ALIGNMENT) {
        return;
    }
    let (cache, books) = (&class.0.cache, &mut class.members_mut(runtime).cache);
    let (mut bucket, key) = cache.probe(selector.address());
    if key == 0 {
        let (word, bit) = ever_cached_bit(selector);
        word.store(word.load(Relaxed) | bit, Relaxed);
        books.occupied += 1;
        let capacity = cache.table().len();
        let collides = !std::ptr::eq(
            bucket,
            &cache.table()[selector.address() / BUCKET % capacity],
        );
        let eighths_allowed = match collides {
            // While a table is small, a collision costs more than the memory to avoid it.
            true if capacity < ROOMY => 0,
            // Callers share the probe's branches, so one displaced method slows the others too.
            true => 2,
            false => 7,
        };
        if 8 * books.occupied > eighths_allowed * capacity {
            let grown = match capacity {
                1 => FIRST,
                ..ROOMY => ROOMY,
                _ => 2 * capacity,
            };
            grow(runtime, class, grown);
            bucket = cache.probe(selector.address()).0;
        }
    }
    debug_assert!(
        class.members_mut(runtime).cache.occupied < cache.table().len(),
        "a probe ends only at an empty bucket"
    );
    debug_assert!([0, selector.address()].contains(&(bucket.key.load(Relaxed) & !STATE)));
    let state = match entry {
        Entry::Ready(target) => {
            bucket.target.set(Some(target));
            READY
        }
        Entry::Uninitialized => UNINITIALIZED,
        Entry::Absent => ABSENT,
    };
    bucket.key.store(selector.address() | state, Release);
}

fn grow(runtime: &mut Runtime, class: Class, capacity: usize) {
    let (cache, size) = (&class.0.cache, capacity * BUCKET);
    inform_if!(
        PRINT_CACHE_SETUP,
        "CACHES: growing the cache of {}[{class}] to {capacity} buckets",
        class.sign()
    );
    debug_assert!(capacity.is_power_of_two() && capacity > cache.table().len());
    // Zeroed buckets are empty ones.
    let table = runtime.slab.allocate(size).cast().as_ptr();
    let grown = Cache {
        buckets: Slot::new(table),
        mask: AtomicU32::new((size - BUCKET) as u32),
        flags: 0.into(),
    };
    for old in cache.table() {
        let key = old.key.load(Relaxed);
        if key != 0 {
            let (new, _) = grown.probe(key & !STATE);
            new.target.set(old.target.get());
            new.key.store(key, Relaxed);
        }
    }
    let outgrown = cache.extent();
    cache.buckets.set(table);
    cache.mask.store(grown.mask.into_inner(), Release);
    retire(runtime, class, outgrown);
}

fn retire(runtime: &mut Runtime, class: Class, (address, size): (usize, usize)) {
    if single_threaded() || size == BUCKET {
        // SAFETY: this thread is not in the table, and there is no other.
        return unsafe { free_table(&mut runtime.slab, (address, size)) };
    }
    if size >= PAGE {
        // SAFETY: these are whole pages of our own, and the module's rule 3 lets them turn to zeros.
        unsafe { objrun_linux::memory::discard(address, size) };
    }
    let books = &mut class.members_mut(runtime).cache;
    books.retired.push((address, size));
}

/// # Safety
/// No thread reads the table again.
unsafe fn free_table(slab: &mut Slab, (address, size): (usize, usize)) {
    // The table of one bucket is `_objc_empty_cache`.
    if size != BUCKET {
        // SAFETY: `grow` allocated it with this size.
        unsafe { slab.free(address, size) };
    }
}
