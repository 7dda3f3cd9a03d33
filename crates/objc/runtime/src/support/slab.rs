//! Memory for what a send reads: method caches, and classes that are made at run time.
//!
//! Blocks of one size lie side by side, so that sends touch few pages. A slab does no locking of
//! its own, and keeps what is freed for reuse.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

use objrun_arch::pages::HUGE;
use objrun_linux::memory;

use super::PAGE;

const STEP: usize = 16;
/// Chunks are small until there are this many, and then huge pages.
const SMALL_CHUNKS: usize = 4;
const SMALL_CHUNK: usize = 16 * PAGE;

/// Blocks of less than a page are cut from chunks. Larger ones are `malloc`'s, and start a page.
pub(crate) struct Slab {
    /// Listed so that a leak checker can follow the pointers in them.
    chunks: Vec<usize>,
    /// The pages of the newest chunk that are not yet cut.
    spare: std::ops::Range<usize>,
    /// The first free block of each size, or zero. Each begins with the next one's address.
    free: [usize; PAGE / STEP],
}

fn aligned(size: usize, alignment: usize) -> Layout {
    Layout::from_size_align(size, alignment)
        .unwrap_or_else(|_| crate::fatal!("out of memory for {size} bytes"))
}

fn allocate(layout: Layout) -> usize {
    // SAFETY: no caller asks for less than a page's worth.
    let block = NonNull::new(unsafe { alloc::alloc(layout) });
    (block
        .unwrap_or_else(|| crate::fatal!("out of memory for {} bytes", layout.size()))
        .as_ptr())
    .expose_provenance()
}

impl Slab {
    pub const fn new() -> Self {
        Self {
            chunks: Vec::new(),
            spare: 0..0,
            free: [0; _],
        }
    }

    /// Zeroed memory, aligned to 16 bytes.
    pub fn allocate(&mut self, size: usize) -> NonNull<u8> {
        let steps = size.div_ceil(STEP).max(1);
        if self.free.get(steps) == Some(&0) {
            self.cut_page(steps * STEP);
        }
        // SAFETY: either block is this large, and a free one begins with its link.
        unsafe {
            let block = match self.free.get_mut(steps) {
                Some(first) => std::mem::replace(first, (*first as *const usize).read()),
                None => allocate(aligned(size, PAGE)),
            } as *mut u8;
            block.write_bytes(0, size);
            NonNull::new_unchecked(block)
        }
    }

    /// # Safety
    /// The block came from [`Self::allocate`] with this size, and nothing uses it again.
    pub unsafe fn free(&mut self, block: usize, size: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.free.get_mut(size.div_ceil(STEP).max(1)) {
                Some(first) => (block as *mut usize).write(std::mem::replace(first, block)),
                None => alloc::dealloc(block as *mut u8, aligned(size, PAGE)),
            }
        }
    }

    #[cold]
    fn cut_page(&mut self, size: usize) {
        if self.spare.is_empty() {
            self.add_chunk();
        }
        let page = self.spare.start;
        self.spare.start += PAGE;
        for index in (0..PAGE / size).rev() {
            // SAFETY: no part of the page is in use.
            unsafe { self.free(page + index * size, size) };
        }
    }

    fn add_chunk(&mut self) {
        let layout = match self.chunks.len() {
            ..SMALL_CHUNKS => aligned(SMALL_CHUNK, PAGE),
            _ => aligned(HUGE, HUGE),
        };
        let start = allocate(layout);
        if layout.size() == HUGE {
            memory::allow_huge_pages(start, HUGE, true);
        }
        self.chunks.push(start);
        self.spare = start..start + layout.size();
    }
}
