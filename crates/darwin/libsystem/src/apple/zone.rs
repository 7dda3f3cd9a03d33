//! `<malloc/malloc.h>`: the list of zones, and the calls that go through one.
//!
//! A program may register an allocator of its own, to which `free` and `realloc` then return that
//! allocator's blocks. Changes to `ZONES` hold `ZONE_LIST`; readers take no lock.

use std::ffi::c_char;
use std::ptr::{self, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

use super::malloc::{self, Block};
pub use super::own_zone::others_exist;
use super::own_zone::{Chain, MARK, OTHERS_EXIST, OwnZone, Statistics, Zone, header};
use super::port::{SUCCESS, Status};
use crate::fork_lock::{ZONE_CHAINS, ZONE_LIST};
use crate::host;
use crate::pointer::{Ptr, Text};

const MOST_ZONES: usize = 1024;

static ZONES: [AtomicPtr<Zone>; MOST_ZONES] = [const { AtomicPtr::new(null_mut()) }; MOST_ZONES];
static COUNT: AtomicUsize = AtomicUsize::new(0);
static DEFAULT: OnceLock<OwnZone> = OnceLock::new();

fn registered() -> impl Iterator<Item = &'static Zone> {
    let zones = ZONES[..COUNT.load(Acquire)].iter();
    // SAFETY: a zone outlives its registration.
    zones.filter_map(|zone| unsafe { zone.load(Acquire).as_ref() })
}

/// The zone of `block`, which may be any address, unless that is the default zone.
#[inline]
pub unsafe fn other_owner(block: Block) -> Option<&'static Zone> {
    if !others_exist() || block.is_null() {
        return None;
    }
    // SAFETY: a zone's `size` accepts any pointer, and a marked header names a live zone.
    unsafe {
        let theirs = registered().find(|zone| !zone.is_ours() && zone.size(block) != 0);
        theirs.or_else(|| {
            Some(&*ptr::with_exposed_provenance(
                (*header(block)?).owner & !MARK,
            ))
        })
    }
}

/// Frees a block of any zone.
#[inline(never)]
pub unsafe fn free_anywhere(block: Block) {
    // SAFETY: the block is null or live, and goes back to its owner.
    unsafe {
        match other_owner(block) {
            Some(owner) => malloc_zone_free(owner, block),
            None => libc::free(block),
        }
    }
}

fn own_default() -> &'static Zone {
    ZONE_LIST.with(|| {
        let own = DEFAULT.get_or_init(|| OwnZone::new(None, c"DefaultMallocZone".as_ptr()));
        if ZONES[0].load(Relaxed).is_null() {
            ZONES[0].store(ptr::from_ref(&own.zone).cast_mut(), Release);
            COUNT.store(1, Release);
        }
        &own.zone
    })
}

extern "C" fn malloc_default_zone() -> &'static Zone {
    registered().next().unwrap_or_else(own_default)
}

extern "C" fn malloc_zone_register(zone: *mut Zone) {
    own_default();
    ZONE_LIST.with(|| {
        OTHERS_EXIST.store(true, Relaxed);
        // Beyond the limit a created zone still works, since its blocks name it. It is only not listed.
        if let Some(slot) = ZONES.get(COUNT.load(Relaxed)) {
            slot.store(zone, Release);
            COUNT.fetch_add(1, Release);
        }
    });
}

/// The last zone takes the freed place. Allocators rely on that to become the default.
extern "C" fn malloc_zone_unregister(zone: *mut Zone) {
    ZONE_LIST.with(|| {
        if let Some(index) = registered().position(|other| ptr::eq(other, zone)) {
            let last = COUNT.load(Relaxed) - 1;
            ZONES[index].store(ZONES[last].load(Relaxed), Release);
            COUNT.store(last, Release);
        }
    });
}

extern "C" fn malloc_get_all_zones(_: u32, _: usize, list: Ptr<usize>, count: Ptr<u32>) -> Status {
    own_default();
    list.set(ZONES.as_ptr().expose_provenance());
    count.set(COUNT.load(Acquire) as u32);
    SUCCESS
}

extern "C" fn malloc_create_zone() -> *mut Zone {
    static CREATED: AtomicUsize = AtomicUsize::new(0);
    let chain = Chain {
        first: AtomicPtr::default(),
        lock: &ZONE_CHAINS[CREATED.fetch_add(1, Relaxed) % ZONE_CHAINS.len()],
    };
    let own = OwnZone::new(Some(chain), ptr::null());
    let zone = Box::into_raw(Box::new(own)).cast();
    malloc_zone_register(zone);
    zone
}

extern "C" fn malloc_default_purgeable_zone() -> usize {
    static PURGEABLE: OnceLock<usize> = OnceLock::new();
    *PURGEABLE.get_or_init(|| malloc_create_zone().expose_provenance())
}

unsafe extern "C" fn malloc_destroy_zone(zone: *mut Zone) {
    // SAFETY: the program gives up a live zone.
    unsafe {
        if let Some(destroy) = (*zone).destroy {
            malloc_zone_unregister(zone);
            destroy(zone);
        }
    }
}

unsafe extern "C" fn malloc_zone_from_ptr(block: Block) -> Option<&'static Zone> {
    // SAFETY: both calls accept any pointer that `malloc_size` does.
    unsafe { other_owner(block).or_else(|| (malloc::malloc_size(block) != 0).then(own_default)) }
}

unsafe extern "C" fn malloc_set_zone_name(zone: &Zone, name: Text) {
    let copy = name.get().map(|name| host!(strdup(name) -> *mut c_char));
    let old = zone.name.swap(copy.unwrap_or_default(), Release);
    // SAFETY: the name of a created zone is null or an earlier copy.
    unsafe {
        if zone.is_ours() && zone.chain().is_some() {
            libc::free(old.cast());
        }
    }
}

extern "C" fn malloc_get_zone_name(zone: &Zone) -> *const c_char {
    zone.name.load(Acquire)
}

macro_rules! through_the_zone {
    ($($name:ident = $entry:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        pub unsafe extern "C" fn $name(zone: &Zone, $($argument: $type),*) $(-> $result)? {
            // SAFETY: the entry has the contract of the function that the program called.
            unsafe { (zone.$entry)(zone, $($argument),*) }
        }
    )*};
}

through_the_zone! {
    malloc_zone_malloc = malloc(size: usize) -> Block;
    malloc_zone_calloc = calloc(count: usize, each: usize) -> Block;
    malloc_zone_valloc = valloc(size: usize) -> Block;
    malloc_zone_realloc = realloc(block: Block, size: usize) -> Block;
    malloc_zone_free = free(block: Block);
}

unsafe extern "C" fn malloc_zone_memalign(zone: &Zone, alignment: usize, size: usize) -> Block {
    if zone.version < 5 {
        return null_mut();
    }
    match zone.memalign {
        // SAFETY: the entry has this function's contract.
        Some(entry) => unsafe { entry(zone, alignment, size) },
        None => null_mut(),
    }
}

unsafe extern "C" fn malloc_zone_batch_malloc(
    zone: &Zone,
    size: usize,
    results: Ptr<Block>,
    count: u32,
) -> u32 {
    // SAFETY: the zone is live.
    let blocks = (0..count).map(|_| unsafe { malloc_zone_malloc(zone, size) });
    let blocks = blocks.take_while(|block| !block.is_null()).enumerate();
    blocks
        .map(|(index, block)| results.at(index).set(block))
        .count() as u32
}

unsafe extern "C" fn malloc_zone_batch_free(zone: &Zone, blocks: Ptr<Block>, count: u32) {
    for &block in blocks.slice(count as usize) {
        // SAFETY: the program gives up each of these blocks.
        unsafe { malloc_zone_free(zone, block) };
    }
}

/// A created zone's blocks are in the default zone's figures too, so that serves for all zones.
extern "C" fn malloc_zone_statistics(zone: Option<&Zone>, result: Ptr<Statistics>) {
    let zone = zone.unwrap_or_else(|| own_default());
    match zone.introspection.and_then(|table| table.statistics) {
        Some(entry) => entry(zone, result),
        None => result.set([0; 4]),
    }
}

extern "C" fn malloc_zone_pressure_relief() -> usize {
    let before = malloc::mstats().0[0];
    host!(malloc_trim(0) -> i32);
    before.saturating_sub(malloc::mstats().0[0])
}

objrun_exports::exports! {
    own: [
        malloc_default_zone, malloc_default_purgeable_zone, malloc_create_zone, malloc_destroy_zone,
        malloc_zone_register, malloc_zone_unregister, malloc_get_all_zones, malloc_zone_from_ptr,
        malloc_set_zone_name, malloc_get_zone_name, malloc_zone_malloc, malloc_zone_calloc,
        malloc_zone_valloc, malloc_zone_realloc, malloc_zone_free, malloc_zone_memalign,
        malloc_zone_batch_malloc, malloc_zone_batch_free, malloc_zone_statistics,
        malloc_zone_pressure_relief,
    ],
    named: [
        "malloc_type_zone_malloc" => malloc_zone_malloc,
        "malloc_type_zone_calloc" => malloc_zone_calloc,
        "malloc_type_zone_valloc" => malloc_zone_valloc,
        "malloc_type_zone_realloc" => malloc_zone_realloc,
        "malloc_type_zone_free" => malloc_zone_free,
        "malloc_type_zone_memalign" => malloc_zone_memalign,
    ],
}
