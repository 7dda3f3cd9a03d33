//! Each thread's heap: the pages that it allocates from, and their way back when they are empty.
//!
//! A bin has one current page, which only the heap's thread reaches. Its other pages change roles
//! under the heap's lock, at the hands of whichever thread frees the block that decides it. So a
//! page that other threads have emptied goes back even if its own thread sleeps or has ended.
//!
//! A bin starts with a small page, and gets whole ones only by filling it. A whole page goes back
//! the moment that it is empty. An idle thread thus keeps 8 KiB at most for each bin that it used.
//!
//! Heaps are never freed; a new thread adopts an abandoned one.

use std::any::Any;
use std::cell::Cell;
use std::ptr::{self, NonNull};

use super::bias::{self, Owner};
use super::page::{Page, Role};
use super::region::{self, Extent, HeapAddress};
use super::size_class::{Bin, Layout};
use crate::support::spin::SpinLock;
use crate::support::sync::{Mutex, Rank};
use crate::thread;

/// The pages of one bin that have room, other than the current one.
#[derive(Clone, Copy, Default)]
struct Queue {
    first: Option<&'static Page>,
    last: Option<&'static Page>,
}

impl Queue {
    fn append(&mut self, page: &'static Page) {
        debug_assert!(page.has_role(Role::Queued));
        page.next.set(None);
        page.previous.set(self.last);
        match self.last.replace(page) {
            Some(previous) => previous.next.set(Some(page)),
            None => self.first = Some(page),
        }
    }

    fn remove(&mut self, page: &'static Page) {
        let (previous, next) = (page.previous.get(), page.next.get());
        debug_assert!(page.has_role(Role::Queued));
        match previous {
            Some(previous) => previous.next.set(next),
            None => self.first = next,
        }
        match next {
            Some(next) => next.previous.set(previous),
            None => self.last = previous,
        }
    }

    /// Gives a page that is not current the role that its slots call for.
    fn settle(&mut self, page: &'static Page) {
        if page.has_role(Role::Full) && page.has_room() {
            page.set_role(Role::Queued);
            self.append(page);
        }
        if page.has_role(Role::Queued) && page.is_empty() {
            self.remove(page);
            region::return_page(page.close(), page.extent());
        }
    }

    fn retire(&mut self, current: &'static Page) {
        debug_assert!(current.has_role(Role::Current));
        if current.extent() == Extent::Small {
            current.hold(false);
        }
        current.set_role(Role::Full);
        self.settle(current);
    }
}

struct Queues([Queue; Bin::COUNT]);

impl Default for Queues {
    fn default() -> Self {
        Self([Queue::default(); _])
    }
}

#[repr(C)]
pub(super) struct Heap {
    /// First, so that counting finds it at the heap's own address.
    owner: Owner,
    current: [Cell<Option<&'static Page>>; Bin::COUNT],
    queues: SpinLock<Queues>,
}

// SAFETY: only the heap's thread touches `current`, and `HEAPS` orders a change of thread.
unsafe impl Sync for Heap {}

pub(super) struct Heaps {
    all: Vec<&'static Heap>,
    abandoned: Vec<&'static Heap>,
}

pub(super) static HEAPS: Mutex<Heaps> = Mutex::new(
    Rank::Heaps,
    Heaps {
        all: Vec::new(),
        abandoned: Vec::new(),
    },
);

impl Heap {
    fn with_queue<R>(&self, bin: Bin, body: impl FnOnce(&mut Queue) -> R) -> R {
        body(&mut self.queues.lock().data().0[usize::from(bin.0)])
    }

    /// The slow half of allocation: the current page has no free slot at hand.
    fn refill(&'static self, bin: Bin) -> Option<NonNull<u8>> {
        let current = &self.current[usize::from(bin.0)];
        while !current.get().is_some_and(Page::replenish) {
            let filled = current.take();
            let queued = self.with_queue(bin, |queue| {
                filled.inspect(|page| queue.retire(page));
                queue.first.inspect(|page| {
                    queue.remove(page);
                    page.set_role(Role::Current);
                })
            });
            let extent = filled.map_or(Extent::Small, |_| Extent::Whole);
            let page = queued.or_else(|| self.new_page(bin, extent))?;
            if page.extent() == Extent::Small {
                page.hold(true);
            }
            current.set(Some(page));
        }
        current.get()?.pop()
    }

    fn new_page(&'static self, bin: Bin, extent: Extent) -> Option<&'static Page> {
        let place = region::take_page(extent)?;
        bias::assign(place, &self.owner);
        Some(Page::open(place, extent, bin, self))
    }

    /// Follows a free that may have changed what `page` is good for. Since that free, the page may
    /// have gone back and on to another bin or heap, so everything is checked again.
    #[cold]
    #[inline(never)]
    extern "C" fn settle(&self, page: &'static Page, is_own_thread: bool) {
        let guard = self.queues.lock();
        if !page.heap.get().is_some_and(|heap| ptr::eq(heap, self)) {
            return;
        }
        let bin = usize::from(page.bin().0);
        let queue = &mut guard.data().0[bin];
        if !page.has_role(Role::Current) {
            queue.settle(page);
        } else if is_own_thread && page.is_empty() {
            self.current[bin].set(None);
            queue.retire(page);
        }
    }

    /// # Safety
    /// `place` is a block of this heap that nothing uses again.
    #[cold]
    #[inline(never)]
    unsafe extern "C" fn free_from_afar(&self, place: HeapAddress) {
        // SAFETY: the caller's promise.
        if unsafe { place.page().free_from_afar(place) } {
            self.settle(place.page(), false);
        }
    }
}

/// A thread's hold on a heap.
pub(crate) struct ThreadHeap {
    heap: Cell<Option<&'static Heap>>,
    /// Set once the thread has found that this allocator is not in use.
    uses_calloc: Cell<bool>,
    /// Set once the thread's destructor has run. It may never run again.
    is_ending: Cell<bool>,
}

impl ThreadHeap {
    #[inline(always)]
    pub(super) fn owner(&self) -> Option<&'static Owner> {
        self.heap.get().map(|heap| &heap.owner)
    }

    /// A slot of `bin`.
    #[inline(always)]
    pub(super) fn take(&self, bin: Bin) -> Option<NonNull<u8>> {
        self.take_quickly(bin).or_else(|| self.refill(bin))
    }

    #[inline(always)]
    pub(super) fn take_quickly(&self, bin: Bin) -> Option<NonNull<u8>> {
        let current = self.heap.get()?.current.get(usize::from(bin.0))?;
        current.get()?.pop()
    }

    #[cold]
    fn refill(&self, bin: Bin) -> Option<NonNull<u8>> {
        let slot = self.heap.get().or_else(|| self.adopt())?.refill(bin);
        if self.is_ending.get() {
            self.abandon();
        }
        slot
    }

    fn adopt(&self) -> Option<&'static Heap> {
        crate::launch::start();
        if self.uses_calloc.get() || !region::is_available() {
            self.uses_calloc.set(true);
            return None;
        }
        thread::current().clean_up_at_exit();
        let mut heaps = HEAPS.lock();
        let heap = heaps.abandoned.pop().unwrap_or_else(|| {
            let heap = &*Box::leak(Box::new(Heap {
                owner: Owner::default(),
                current: [const { Cell::new(None) }; _],
                queues: SpinLock::new(Rank::Heap),
            }));
            heaps.all.push(heap);
            heap
        });
        heap.owner.set_has_thread(true, &heaps);
        self.heap.set(Some(heap));
        Some(heap)
    }

    /// # Safety
    /// `place` is an allocated block of this layout that nothing uses again.
    #[inline(always)]
    pub(super) unsafe fn give_back(&self, place: HeapAddress, layout: Layout) {
        let page = place.page();
        // SAFETY: the page of an allocated block has a heap, whose thread we are if it is our own.
        unsafe {
            let heap = page.heap.get().unwrap_unchecked();
            if !ptr::eq(heap, self.heap.get().map_or(ptr::null(), ptr::from_ref)) {
                heap.free_from_afar(place);
            } else if page.free(place, layout) {
                heap.settle(page, true);
            }
        }
    }

    /// At the thread's end: returns the empty pages, and leaves the rest for a later thread.
    pub(crate) fn abandon(&self) {
        self.is_ending.set(true);
        let Some(heap) = self.heap.take() else { return };
        for page in heap.current.iter().filter_map(Cell::take) {
            heap.with_queue(page.bin(), |queue| queue.retire(page));
        }
        let mut heaps = HEAPS.lock();
        heap.owner.set_has_thread(false, &heaps);
        heaps.abandoned.push(heap);
    }
}

/// Takes all of the allocator's locks, for `fork`.
pub(crate) fn lock_all() -> impl Any {
    let heaps = HEAPS.lock();
    let queues: Vec<_> = heaps.all.iter().map(|heap| heap.queues.lock()).collect();
    (heaps, queues, region::PAGES.lock())
}

/// In the child of `fork`. The other threads may have stopped anywhere in their free lists, so
/// their heaps are never adopted. Their objects live on, and their counts stay right.
pub(crate) fn forget_other_threads() {
    let (heaps, mine) = (HEAPS.lock(), thread::current().heap.heap.get());
    for &heap in &heaps.all {
        let is_mine = mine.is_some_and(|mine| ptr::eq(mine, heap));
        heap.owner.set_has_thread(is_mine, &heaps);
    }
    bias::bias_init();
}

/// Checks each page's role and lists. Of another live thread's, it can check only what others returned.
#[cfg(debug_assertions)]
pub(crate) fn check_pages() {
    let same = |left: Option<&Page>, right: Option<&Page>| {
        left.map(ptr::from_ref) == right.map(ptr::from_ref)
    };
    let mine = thread::current().heap.heap.get();
    for page in region::committed_pages() {
        let Some(heap) = page.heap.get() else {
            continue;
        };
        let is_it = |other: &Heap| ptr::eq(other, heap);
        let (heaps, guard) = (HEAPS.lock(), heap.queues.lock());
        if !page.heap.get().is_some_and(is_it) {
            continue;
        }
        let is_still = heaps.abandoned.iter().copied().chain(mine).any(is_it);
        let bin = usize::from(page.bin().0);
        if page.has_role(Role::Queued) {
            let (queue, previous, next) =
                (guard.data().0[bin], page.previous.get(), page.next.get());
            assert!(same(
                previous.map_or(queue.first, |page| page.next.get()),
                Some(page)
            ));
            assert!(same(
                next.map_or(queue.last, |page| page.previous.get()),
                Some(page)
            ));
        }
        if is_still {
            assert_eq!(
                page.has_role(Role::Current),
                same(heap.current[bin].get(), Some(page))
            );
        }
        if is_still || !page.has_role(Role::Current) {
            page.check_lists(is_still);
        }
    }
}
