//! Tells glibc's blocks from other addresses. `malloc_size` takes any, and glibc trusts what it is given.
//!
//! A block follows two words. The second is its chunk's size, with flags in the low bits. The chunk
//! either has a mapping to itself, or is followed by another whose flags say that it is in use.
//! Nothing is read before it is known to be readable, which for the usual heaps takes no system call.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;

use objrun_arch::pages;

use crate::prelude::*;
use crate::threads::thread::Thread;

const WORD: usize = size_of::<usize>();
const HEADER: usize = 2 * WORD;

const PREVIOUS_IN_USE: usize = 1;
const IS_MAPPED: usize = 2;
const IN_THREAD_HEAP: usize = 4;

/// The size and alignment of the heaps that glibc maps for threads. Each starts with its arena's
/// address, the heap before it, and how much of it is in use.
const THREAD_HEAP: usize = 64 << 20;

/// From here up to the break is known to be the main heap.
static MAIN_HEAP: AtomicUsize = AtomicUsize::new(usize::MAX);

thread_local! {
    /// The last heap seen that holds its own arena. Those are never unmapped.
    static KNOWN_HEAP: Cell<usize> = const { Cell::new(0) };
}

/// # Safety
/// The word can be read.
unsafe fn peek(address: usize) -> usize {
    // SAFETY: the caller's promise.
    unsafe { Ptr::from_word(address as u64) }.get().unwrap_or(0)
}

fn main_heap_end() -> usize {
    host!(sbrk(0) -> usize)
}

fn is_in_known_heap(address: usize) -> bool {
    let heap = KNOWN_HEAP.get();
    // SAFETY: a known heap is never unmapped.
    let used = || unsafe { peek(heap + 2 * WORD) };
    (MAIN_HEAP.load(Relaxed)..main_heap_end()).contains(&address)
        || heap != 0 && (heap..heap + used()).contains(&address)
}

/// The aligned word at `address`, if it can be read.
pub fn word_at(address: usize) -> Option<usize> {
    // The kernel reads the set before it refuses the request.
    let probe = || address != 0 && sys!(SYS_rt_sigprocmask, -1, address, 0, WORD) == Err(INVALID);
    // SAFETY: either test shows that it can be read.
    (is_in_known_heap(address) || probe()).then(|| unsafe { peek(address) })
}

/// Near the executable lie only the images and the main heap, which is mapped up to the break.
fn is_in_image(address: usize) -> bool {
    const NEAR: usize = 1 << 33;
    let (executable, end) = (is_in_image as *const () as usize, main_heap_end());
    if executable <= NEAR || address.abs_diff(executable) >= NEAR {
        return false;
    }
    let page = address & !(pages::host() - 1);
    let is_heap = (executable..end).contains(&address)
        && sys!(SYS_msync, page, end - page, libc::MS_ASYNC).is_ok();
    if is_heap {
        MAIN_HEAP.fetch_min(page, Relaxed);
    }
    !is_heap
}

fn remember_heap_of(chunk: usize) -> Option<()> {
    let heap = chunk & !(THREAD_HEAP - 1);
    let arena = word_at(heap)?;
    // SAFETY: these are in the same page as the word just read.
    let (previous, used) = unsafe { (peek(heap + WORD), peek(heap + 2 * WORD)) };
    let is_first =
        (heap..heap + pages::host()).contains(&arena) && previous == 0 && used <= THREAD_HEAP;
    is_first.then(|| KNOWN_HEAP.set(heap))
}

/// Whether the words around `block` are those of a chunk in use. None if they cannot be read.
fn is_chunk(block: usize) -> Option<bool> {
    let chunk = block.checked_sub(HEADER)?;
    let header = word_at(chunk + WORD)?;
    let size = header & !(PREVIOUS_IN_USE | IS_MAPPED | IN_THREAD_HEAP);
    let end = chunk
        .checked_add(size)
        .filter(|_| size >= 2 * HEADER && size.is_multiple_of(HEADER))?;
    if header & IS_MAPPED != 0 {
        // The first word says how far into its mapping the chunk starts. Its low bits, and a last
        // header's worth of the mapping, are left free for versions of glibc to differ in.
        // SAFETY: the chunk is aligned, so this is in the same page as its header.
        let start = chunk.checked_sub(unsafe { peek(chunk) } & !(HEADER - 1))?;
        word_at(end - WORD)?;
        let fills_pages = start.is_multiple_of(pages::host())
            && end.next_multiple_of(pages::host()) - end <= HEADER;
        return Some(header == size | IS_MAPPED && fills_pages);
    }
    let is_in_use = word_at(end + WORD)? & (PREVIOUS_IN_USE | IS_MAPPED) == PREVIOUS_IN_USE;
    if is_in_use && header & IN_THREAD_HEAP != 0 && !is_in_known_heap(chunk) {
        remember_heap_of(chunk);
    }
    Some(is_in_use)
}

/// Valgrind, or a preloaded allocator, has another layout. Its smallest block gives it away.
static IS_GLIBC: LazyLock<bool> = LazyLock::new(|| {
    Ptr::<u8>::allocate_private(1).is_ok_and(|block| {
        let size = host!(malloc_usable_size(block) -> usize);
        block.free_private();
        size == HEADER + WORD
    })
});

/// The usable size of the host's block at `address`, or zero if there is none.
pub fn size_of_block(address: usize) -> usize {
    let is_elsewhere = || is_in_image(address) || Thread::current().stack().contains(&address);
    let is_block = address != 0
        && address.is_multiple_of(HEADER)
        && (is_in_known_heap(address) || !is_elsewhere())
        && (!*IS_GLIBC || is_chunk(address) == Some(true));
    if is_block {
        host!(malloc_usable_size(address) -> usize)
    } else {
        0
    }
}
