//! The object allocator: size classes, free lists for each thread, and one range of addresses.
//!
//! Because all of it lies in one range, an address alone says whether an object has a count word
//! before it, and which thread may change that count without atomics ([`bias`]).
//!
//! What is too large for a size class comes from `calloc`. So does everything under valgrind or a
//! sanitizer, which must see each allocation, or when the range cannot be reserved.
//!
//! Allocating and freeing on one thread take no lock. [`HEAPS`] comes before [`PAGES`].

pub(crate) mod bias;
mod local;
mod region;
mod size_class;

use std::ffi::c_void;
use std::ptr::NonNull;

pub(crate) use local::{HEAPS, ThreadHeap, forget_other_threads};
pub(crate) use region::{PAGES, Place, heap_init};
pub use size_class::{Layout, PREFIX};

use crate::thread;
use size_class::Bin;

/// Zeroed memory aligned to 16 bytes, or `None` if there is none.
#[inline(always)]
pub fn allocate(size: usize, layout: Layout) -> Option<NonNull<u8>> {
    let Some(slot) = Bin::holding(size, layout).and_then(|bin| thread::current().heap.take(bin))
    else {
        return allocate_outside(size);
    };
    // Most objects are a few words, for which a call to memset would cost more than the stores.
    const UNIT: usize = 16;
    let before = layout.prefix();
    // SAFETY: the slot spans at least `before + size` bytes, rounded up to whole units.
    unsafe {
        let start = slot.sub(before).cast::<[u8; UNIT]>();
        match (before + size).div_ceil(UNIT) {
            0..=1 => start.write([0; _]),
            units @ 2..=4 => {
                start.write_bytes(0, 2);
                start.add(units - 2).write_bytes(0, 2);
            }
            units => start.write_bytes(0, units),
        }
    }
    Some(slot)
}

#[cold]
fn allocate_outside(size: usize) -> Option<NonNull<u8>> {
    // SAFETY: calloc has no preconditions.
    NonNull::new(unsafe { libc::calloc(1, size.max(16)) }.cast())
}

/// Whether `pointer` lies in the allocator's range, rather than `malloc`'s.
#[inline(always)]
pub fn owns(pointer: *const c_void) -> bool {
    Place::of(pointer as usize).is_some()
}

/// The size of the block at `pointer`, or 0 if no block of this allocator starts there.
pub fn usable_size(pointer: *const c_void) -> usize {
    Place::of(pointer as usize)
        .and_then(Place::slot)
        .map_or(0, Bin::usable_size)
}

/// Whether a block with a count word before it starts at `place`.
pub(crate) fn has_prefix(place: Place) -> bool {
    place
        .slot()
        .is_some_and(|bin| bin.layout() == Layout::Prefixed)
}

/// Frees a block from [`allocate`] or from `malloc`.
///
/// # Safety
/// Nothing uses the block again.
#[inline(always)]
pub unsafe fn free(pointer: *mut c_void) {
    match Place::of(pointer as usize) {
        // SAFETY: the caller's promise.
        Some(place) => unsafe { thread::current().heap.give_back(place) },
        // SAFETY: outside the range, the block is malloc's.
        None => unsafe { libc::free(pointer) },
    }
}
