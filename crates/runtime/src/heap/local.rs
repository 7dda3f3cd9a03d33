//! Each thread's pages and free lists.
//!
//! A heap has one user at a time: the thread that holds it or, once that thread has exited,
//! whoever holds [`HEAPS`]. Only the user touches the cells of the heap and of its pages. Other
//! threads push what they free onto the heap's `returned` stack, which the user empties when it
//! runs out. Heaps are never freed; a new thread adopts an abandoned one.

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::sync::Mutex;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::bias::{self, Owner};
use super::region::{self, PAGE_SIZE, Place};
use super::size_class::Bin;
use crate::state::acquire;
use crate::support::slot::Slot;
use crate::thread;

/// A free block, whose first word leads to the next.
type Link = Option<NonNull<FreeBlock>>;
struct FreeBlock(Link);

/// The value of `returned` in a heap with no thread.
const ABANDONED: Link = Some(NonNull::dangling());

/// All zeros is a valid descriptor.
#[repr(align(64))]
pub(super) struct Page {
    heap: Slot<Option<&'static Heap>>,
    free: Cell<Link>,
    /// Blocks handed out, plus one while this is its bin's current page.
    used: Cell<u32>,
    /// A full page is on no list until one of its blocks comes back.
    full: Cell<bool>,
    bin: AtomicU8,
    /// The address from which blocks have yet to be put on the free list, and the page's end.
    uncut: Cell<usize>,
    end: Cell<usize>,
    previous: Cell<Option<&'static Page>>,
    next: Cell<Option<&'static Page>>,
}

impl Page {
    pub(super) fn bin(&self) -> Bin {
        Bin(self.bin.load(Relaxed))
    }

    #[inline(always)]
    fn pop(&self) -> Option<NonNull<u8>> {
        let block = self.free.get()?;
        // SAFETY: a block on the free list begins with its link.
        self.free.set(unsafe { block.as_ref().0 });
        self.used.set(self.used.get() + 1);
        Some(block.cast())
    }

    /// # Safety
    /// `block` is an unused block of this page.
    #[inline(always)]
    unsafe fn push(&self, block: usize) {
        let block = block as *mut FreeBlock;
        // SAFETY: the caller's promise.
        unsafe { block.write(FreeBlock(self.free.get())) };
        self.free.set(NonNull::new(block));
    }

    /// Frees up about one more kernel page of blocks, so that memory is touched only when needed.
    fn cut_more(&self) {
        let (size, first) = (self.bin().slot_size(), self.uncut.get());
        let count = ((self.end.get() - first) / size).min(4096usize.div_ceil(size));
        for index in (0..count).rev() {
            // SAFETY: nothing at or past `uncut` has been handed out.
            unsafe { self.push(first + index * size) };
        }
        self.uncut.set(first + count * size);
    }
}

/// The pages of one bin that have room, other than the current one.
#[derive(Default)]
struct Queue {
    first: Cell<Option<&'static Page>>,
    last: Cell<Option<&'static Page>>,
}

impl Queue {
    fn append(&self, page: &'static Page) {
        page.next.set(None);
        page.previous.set(self.last.replace(Some(page)));
        page.previous
            .get()
            .map_or(&self.first, |previous| &previous.next)
            .set(Some(page));
    }

    fn remove(&self, page: &'static Page) {
        let (previous, next) = (page.previous.get(), page.next.get());
        previous
            .map_or(&self.first, |previous| &previous.next)
            .set(next);
        next.map_or(&self.last, |next| &next.previous).set(previous);
    }
}

#[repr(align(64))]
struct Returned(Slot<Link>);

pub(crate) struct Heap {
    current: [Cell<Option<&'static Page>>; Bin::COUNT],
    queues: [Queue; Bin::COUNT],
    returned: Returned,
    /// Its index in [`Heaps::all`].
    number: usize,
}

// SAFETY: the module's rule: only a heap's one user touches its cells.
unsafe impl Sync for Heap {}

pub(crate) struct Heaps {
    all: Vec<&'static Heap>,
    abandoned: Vec<&'static Heap>,
    /// The thread that holds each heap.
    pub(super) owners: Vec<Option<bias::OwnerRef>>,
}

pub(crate) static HEAPS: Mutex<Heaps> = Mutex::new(Heaps {
    all: Vec::new(),
    abandoned: Vec::new(),
    owners: Vec::new(),
});

impl Heap {
    /// The slow half of allocation: the current page has no free block.
    fn refill(&'static self, bin: Bin) -> Option<NonNull<u8>> {
        self.collect(None);
        let (current, queue) = (
            &self.current[usize::from(bin.0)],
            &self.queues[usize::from(bin.0)],
        );
        loop {
            if let Some(page) = current.get() {
                if page.free.get().is_none() {
                    page.cut_more();
                }
                if let Some(block) = page.pop() {
                    return Some(block);
                }
                page.used.set(page.used.get() - 1);
                page.full.set(true);
                current.set(None);
            }
            let page = queue
                .first
                .get()
                .inspect(|page| queue.remove(page))
                .or_else(|| self.new_page(bin))?;
            page.used.set(page.used.get() + 1);
            current.set(Some(page));
        }
    }

    fn new_page(&'static self, bin: Bin) -> Option<&'static Page> {
        let place = region::take_page()?;
        let page = place.page();
        page.heap.set(Some(self));
        page.bin.store(bin.0, Relaxed);
        page.free.set(None);
        page.uncut.set(place.address() + bin.first_slot());
        page.end.set(place.address() + PAGE_SIZE);
        bias::assign(place, self.number);
        Some(page)
    }

    /// # Safety
    /// The caller is this heap's user, and `place` is one of its blocks that nothing uses again.
    #[inline(always)]
    unsafe fn free(&self, place: Place) {
        let page = place.page();
        // SAFETY: the caller's promise.
        unsafe { page.push(place.address()) };
        page.used.set(page.used.get() - 1);
        if page.used.get() == 0 || page.full.get() {
            self.requeue(place);
        }
    }

    #[cold]
    fn requeue(&self, place: Place) {
        let page = place.page();
        let queue = &self.queues[usize::from(page.bin().0)];
        if page.full.replace(false) {
            queue.append(page);
        }
        if page.used.get() == 0 {
            queue.remove(page);
            region::return_page(place.page_start());
        }
    }

    /// Takes in what other threads have freed, leaving `mark` as the top of their stack.
    fn collect(&self, mark: Link) {
        if self.returned.0.get() == mark {
            return;
        }
        let mut next = self.returned.0.replace(mark);
        while let Some(block) = next {
            // SAFETY: each block on the stack is a freed block of this heap, beginning with its link.
            unsafe {
                next = block.as_ref().0;
                self.free(Place::of(block.as_ptr() as usize).unwrap_unchecked());
            }
        }
    }

    /// # Safety
    /// `place` is a block of this heap that nothing uses again.
    #[cold]
    #[inline(never)]
    unsafe fn free_from_afar(&self, place: Place) {
        let block = place.address() as *mut FreeBlock;
        loop {
            let top = self.returned.0.get();
            if top == ABANDONED {
                let _user = acquire(&HEAPS);
                if self.returned.0.get() == ABANDONED {
                    // SAFETY: the lock makes us the user of a heap with no thread.
                    return unsafe { self.free(place) };
                }
                continue;
            }
            // SAFETY: the block is ours until it is pushed.
            unsafe { block.write(FreeBlock(top)) };
            if self.returned.0.set_if(top, NonNull::new(block)) {
                return;
            }
        }
    }
}

/// A thread's hold on a heap.
pub(crate) struct ThreadHeap {
    heap: Cell<Option<&'static Heap>>,
    pub(super) owner: Owner,
    /// Set once the thread has found that this allocator is not in use.
    uses_calloc: Cell<bool>,
}

impl ThreadHeap {
    #[inline(always)]
    pub(super) fn take(&self, bin: Bin) -> Option<NonNull<u8>> {
        self.take_quickly(bin).or_else(|| self.refill(bin))
    }

    #[inline(always)]
    pub(super) fn take_quickly(&self, bin: Bin) -> Option<NonNull<u8>> {
        self.heap
            .get()?
            .current
            .get(usize::from(bin.0))?
            .get()?
            .pop()
    }

    #[cold]
    fn refill(&self, bin: Bin) -> Option<NonNull<u8>> {
        self.heap.get().or_else(|| self.adopt())?.refill(bin)
    }

    fn adopt(&self) -> Option<&'static Heap> {
        crate::launch::start();
        if self.uses_calloc.get() || !region::is_available() {
            self.uses_calloc.set(true);
            return None;
        }
        thread::current().clean_up_at_exit();
        let mut heaps = acquire(&HEAPS);
        let heap = heaps.abandoned.pop().unwrap_or_else(|| {
            let heap = &*Box::leak(Box::new(Heap {
                current: [const { Cell::new(None) }; _],
                queues: std::array::from_fn(|_| Queue::default()),
                returned: Returned(Slot::new(None)),
                number: heaps.all.len(),
            }));
            heaps.all.push(heap);
            heaps.owners.push(None);
            heap
        });
        heap.returned.0.set(None);
        heaps.owners[heap.number] = Some(self.owner.claim(heap.number));
        self.heap.set(Some(heap));
        Some(heap)
    }

    /// # Safety
    /// `place` is an allocated block that nothing uses again.
    #[inline(always)]
    pub(super) unsafe fn give_back(&self, place: Place) {
        // SAFETY: the page of an allocated block has a heap, whose user we are if it is our own.
        unsafe {
            let heap = place.page().heap.get().unwrap_unchecked();
            if ptr::eq(heap, self.heap.get().map_or(ptr::null(), ptr::from_ref)) {
                heap.free(place);
            } else {
                heap.free_from_afar(place);
            }
        }
    }

    /// Leaves the heap, with its live objects, for a later thread.
    pub(crate) fn abandon(&self) {
        let Some(heap) = self.heap.take() else { return };
        let mut heaps = acquire(&HEAPS);
        self.owner.resign();
        heaps.owners[heap.number] = None;
        heap.collect(ABANDONED);
        heaps.abandoned.push(heap);
    }
}

/// In the child of `fork`. The other threads may have stopped anywhere in their free lists, so
/// their heaps are never used again. Their objects live on, and their counts stay right.
pub(crate) fn forget_other_threads() {
    let mine = thread::current().heap.heap.get().map(|heap| heap.number);
    for (number, owner) in acquire(&HEAPS).owners.iter_mut().enumerate() {
        owner.take_if(|_| Some(number) != mine);
    }
    bias::bias_init();
}
