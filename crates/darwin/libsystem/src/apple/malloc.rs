//! `malloc` and its family.
//!
//! The heap is glibc's, so memory passes freely between the program and the host's libraries. A
//! pointer that comes back may also be an Objective-C object, or belong to a [`zone`].

use std::ffi::{c_int, c_void};
use std::ptr;

use objrun_arch::pages;
use objrun_exports::allocator::{self, Allocator};
use objrun_runtime::host as heap;

use super::{host_heap, zone};
use crate::errno::{Errno, INVALID, status};
use crate::host;
use crate::pointer::Ptr;

pub type Block = *mut c_void;

/// The alignment and granularity of every block.
pub const QUANTUM: usize = 16;
/// From this size glibc may give a block pages of its own.
const LARGE: usize = 128 << 10;

pub fn refuse(error: Errno) -> Block {
    error.fail::<Ptr<c_void>>().as_ptr()
}

/// Makes the library's own calls reach whatever `interposed` says replaces these functions.
///
/// # Safety
/// As for [`allocator::choose`].
pub unsafe fn choose_allocator(interposed: impl Fn(*const ()) -> *const ()) {
    // SAFETY: the caller's promise.
    unsafe {
        allocator::choose(
            Allocator {
                malloc,
                realloc,
                free,
            },
            interposed,
        )
    }
}

#[inline]
fn checked(block: Block) -> Block {
    if block.is_null() {
        refuse(Errno(libc::ENOMEM))
    } else {
        block
    }
}

extern "C" fn malloc(size: usize) -> Block {
    // SAFETY: any size may be asked for.
    checked(unsafe { libc::malloc(size) })
}

extern "C" fn calloc(count: usize, each: usize) -> Block {
    // SAFETY: any size may be asked for.
    checked(unsafe { libc::calloc(count, each) })
}

pub unsafe extern "C" fn free(block: Block) {
    // SAFETY: the block is null or live, and goes back to the allocator that owns it.
    unsafe {
        if heap::owns(block) {
            heap::free(block);
        } else if zone::others_exist() {
            zone::free_anywhere(block);
        } else {
            libc::free(block);
        }
    }
}

pub unsafe extern "C" fn realloc(block: Block, size: usize) -> Block {
    // SAFETY: the block is null or live, and is resized by the allocator that owns it.
    unsafe {
        if heap::owns(block) {
            return relocate(block, malloc(size), size);
        }
        match zone::other_owner(block) {
            Some(owner) => zone::malloc_zone_realloc(owner, block, size),
            None if size >= LARGE => checked(resize_large(block, size)),
            // Darwin gives a smallest block for size 0, where glibc gives none.
            None => checked(libc::realloc(block, size.max(1))),
        }
    }
}

/// Keeps a growing buffer from starting 16 bytes into a page, where glibc maps large blocks and
/// Darwin never does. On AMD processors the kernel copies a file to there five times more slowly.
#[inline(never)]
unsafe fn resize_large(block: Block, size: usize) -> Block {
    // SAFETY: the block is null or glibc's, and no more is copied than both new blocks hold.
    unsafe {
        let kept = host!(malloc_usable_size(block.addr()) -> usize).min(size);
        let resized = libc::realloc(block, size);
        if resized.addr() % pages::SMALLEST != QUANTUM {
            return resized;
        }
        let better = aligned(64, size);
        if better.is_null() {
            return resized;
        }
        ptr::copy_nonoverlapping::<u8>(resized.cast(), better.cast(), kept);
        libc::free(resized);
        better
    }
}

/// Finishes a `realloc` by moving `old`, which is null or live, into `new`, of `size` bytes.
pub unsafe fn relocate(old: Block, new: Block, size: usize) -> Block {
    if !old.is_null() && !new.is_null() {
        // SAFETY: two distinct live blocks, neither shorter than the length copied.
        unsafe {
            ptr::copy_nonoverlapping::<u8>(old.cast(), new.cast(), size.min(malloc_size(old)));
            free(old);
        }
    }
    new
}

extern "C" fn reallocf(block: Ptr<u8>, size: usize) -> Ptr<u8> {
    status(|| block.reallocate(size).inspect_err(|_| block.free()))
}

pub fn aligned(alignment: usize, size: usize) -> Block {
    if !alignment.is_power_of_two() || alignment < size_of::<usize>() {
        return refuse(INVALID);
    }
    checked(host!(memalign(alignment, size) -> Block))
}

extern "C" fn aligned_alloc(alignment: usize, size: usize) -> Block {
    if size.is_multiple_of(alignment) {
        aligned(alignment, size)
    } else {
        refuse(INVALID)
    }
}

/// The usable size of one of the host's blocks, and zero for any other address.
pub fn host_size(block: Block) -> usize {
    host_heap::size_of_block(block.expose_provenance())
}

pub unsafe extern "C" fn malloc_size(block: Block) -> usize {
    if heap::owns(block) {
        return heap::usable_size(block);
    }
    // SAFETY: a zone's `size` accepts any pointer.
    unsafe { zone::other_owner(block).map_or_else(|| host_size(block), |zone| zone.size(block)) }
}

pub extern "C" fn malloc_good_size(size: usize) -> usize {
    let rounded = size.max(1).checked_next_multiple_of(QUANTUM);
    rounded.unwrap_or(size)
}

/// `struct mstats`: bytes in all, then chunks and bytes in use, then chunks and bytes free.
#[repr(C)]
pub struct Usage(pub [usize; 5]);

pub extern "C" fn mstats() -> Usage {
    static MALLINFO: host::Symbol = host::Symbol::new();
    let function = MALLINFO.address(c"mallinfo2");
    // SAFETY: that is its type. It returns a structure, which `host!` cannot.
    let info =
        unsafe { std::mem::transmute::<*const (), extern "C" fn() -> libc::mallinfo2>(function) }();
    let (total, used) = (info.arena + info.hblkhd, info.uordblks + info.hblkhd);
    Usage([total, info.hblks, used, info.ordblks, info.fordblks])
}

extern "C" fn valloc(size: usize) -> Block {
    aligned(pages::MACHO, size)
}

extern "C" fn malloc_make_purgeable(_block: Block) {}

/// Nothing is ever purged, so the contents are intact.
extern "C" fn malloc_make_nonpurgeable(_block: Block) -> c_int {
    0
}

objrun_exports::exports! {
    own: [
        malloc, calloc, free, realloc, reallocf, aligned_alloc, valloc, malloc_size, malloc_good_size,
        mstats, malloc_make_purgeable, malloc_make_nonpurgeable,
    ],
    named: [
        "posix_memalign" => libc::posix_memalign,
        "vfree" => free,
        // The typed calls add a last argument, a hint.
        "malloc_type_malloc" => malloc,
        "malloc_type_calloc" => calloc,
        "malloc_type_posix_memalign" => libc::posix_memalign,
        "malloc_type_free" => free,
        "malloc_type_realloc" => realloc,
        "malloc_type_valloc" => valloc,
        "malloc_type_aligned_alloc" => aligned_alloc,
    ],
}
