//! The object allocator: size classes, free lists for each thread, and one range of addresses.
//!
//! Because all of it lies in one range, an address alone says whether an object has a count word
//! before it, and which thread may change that count without atomics ([`bias`]).
//!
//! What is too large for a size class comes from `calloc`. So does everything under valgrind or a
//! sanitizer, which must see each allocation, or when the range cannot be reserved.
//!
//! A freed block gets the isa of a class with no methods. So a second free, a release or a message
//! stops the program, until the memory is used again.
//!
//! Allocating and freeing on one thread take no lock while they stay within a page.

pub(crate) mod bias;
mod local;
mod page;
mod region;
mod size_class;

use std::ffi::c_void;
use std::ptr::NonNull;

#[cfg(debug_assertions)]
pub(crate) use local::check_pages;
pub(crate) use local::{ThreadHeap, forget_other_threads, lock_all};
pub use region::under_valgrind;
pub(crate) use region::{HeapAddress, heap_init};
pub(crate) use size_class::{Bin, SEAL};
pub use size_class::{Layout, PREFIX};

use crate::object::{Object, zombie};
use crate::{fatal, thread};

/// Zeroed memory aligned to 16 bytes, or `None` if there is none.
#[inline(always)]
pub(crate) fn allocate(size: usize, layout: Layout) -> Option<NonNull<u8>> {
    let from_bin = |bin| Some(zeroed(thread::current().heap.take(bin)?, bin, layout));
    Bin::holding(size, layout)
        .and_then(from_bin)
        .or_else(|| allocate_outside(size))
}

/// Like [`allocate`], if the block is small and this thread has one at hand. It calls nothing.
#[inline(always)]
pub(crate) fn allocate_quickly(bin: Bin, layout: Layout) -> Option<NonNull<u8>> {
    let bin = Some(bin).filter(|bin| bin.small_units().is_some())?;
    Some(zeroed(
        thread::current().heap.take_quickly(bin)?,
        bin,
        layout,
    ))
}

#[inline(always)]
fn zeroed(slot: NonNull<u8>, bin: Bin, layout: Layout) -> NonNull<u8> {
    // SAFETY: the slot is this many units, and begins with the block's prefix.
    unsafe {
        let slot = slot.cast::<[u8; 16]>();
        // Most objects are a few words, for which memset would cost more than overlapping stores.
        let both_ends = |units: usize, each: usize| {
            slot.write_bytes(0, each);
            slot.add(units - each).write_bytes(0, each);
        };
        match bin.small_units() {
            Some(units @ ..=2) => both_ends(units, 1),
            Some(units @ ..=4) => both_ends(units, 2),
            Some(units) => both_ends(units, 4),
            None => slot.cast::<u8>().write_bytes(0, bin.slot_size()),
        }
        if layout == Layout::Prefixed {
            slot.cast().write(SEAL);
        }
        slot.byte_add(layout.prefix()).cast()
    }
}

#[cold]
fn allocate_outside(size: usize) -> Option<NonNull<u8>> {
    // SAFETY: calloc has no preconditions.
    NonNull::new(unsafe { libc::calloc(1, size.max(16)) }.cast())
}

/// Whether `pointer` lies in the allocator's range, rather than `malloc`'s.
#[inline(always)]
pub fn owns(pointer: *const c_void) -> bool {
    HeapAddress::of(pointer as usize).is_some()
}

/// The size of the block at `pointer`, or 0 if no live block of this allocator starts there.
pub fn usable_size(pointer: *const c_void) -> usize {
    HeapAddress::of(pointer as usize)
        .filter(|&place| is_live(place))
        .map_or(0, |place| place.page().bin().usable_size())
}

fn is_live(place: HeapAddress) -> bool {
    // SAFETY: every block begins with an isa, and a freed one stays readable.
    let object = unsafe { Object::from_ptr(place.address() as *const c_void) };
    let page = place.page();
    page.has_block_at(place) && !object.is_some_and(zombie::is_freed)
}

/// Frees a block from [`allocate`] or from `malloc`.
///
/// # Safety
/// Nothing uses the block again.
#[inline(always)]
pub unsafe fn free(pointer: *mut c_void) {
    match HeapAddress::of(pointer as usize) {
        // SAFETY: the caller's promise.
        Some(place) => unsafe { free_at(place) },
        // SAFETY: outside the range, the block is malloc's.
        None => unsafe { libc::free(pointer) },
    }
}

/// # Safety
/// Nothing uses the block at `place` again.
#[inline(never)]
unsafe extern "C" fn free_at(place: HeapAddress) {
    if !is_live(place) {
        let (address, advice) = (place.address(), zombie::ADVICE);
        fatal!(
            "pointer being freed ({address:#x}) was not allocated, or was already freed. {advice}"
        );
    }
    // SAFETY: the block is allocated, and the rest is the caller's promise.
    unsafe { (thread::current().heap).give_back(place, place.page().bin().layout()) }
}

/// A quicker [`free`], for a caller that has just seen the mark of a live block of this layout: a
/// non-pointer isa, or a seal. Only the first is one that a program may have copied there.
///
/// # Safety
/// Nothing uses the block again.
#[inline(always)]
pub(crate) unsafe fn free_marked(place: HeapAddress, layout: Layout) {
    // SAFETY: the caller's promise.
    unsafe {
        if layout == Layout::Prefixed || place.page().has_packed_block_at(place) {
            thread::current().heap.give_back(place, layout);
        } else {
            std::hint::cold_path();
            free_at(place);
        }
    }
}

/// A native image's `free`, by way of `native/wrappers.c`. On a Mac, objects are `malloc`'s too.
///
/// # Safety
/// As for `free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objrun_free(
    pointer: *mut c_void,
    host_free: unsafe extern "C" fn(*mut c_void),
) {
    // SAFETY: the caller's promise.
    unsafe {
        match HeapAddress::of(pointer as usize) {
            Some(place) => free_at(place),
            None => host_free(pointer),
        }
    }
}
