//! One page of equal slots, and its two lists of free ones.
//!
//! The thread whose heap holds the page allocates and frees on the first list with plain loads and
//! stores. Other threads push onto the second, which that thread takes whole when it runs out.
//! Nothing here takes a lock; [`super::local`] says which changes need the heap's.

use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use super::local::Heap;
use super::region::{Extent, PAGE_SIZE, Place};
use super::size_class::Bin;
use crate::object::zombie::FREED;
use crate::support::slot::Slot;

/// The first word of a free slot. It reads as an isa of the class [`FREED`], so that a message
/// finds out. The bits above the class say where the next free slot is, which leaves the ivars
/// alone: a late store to one of them cannot damage the list.
#[derive(Clone, Copy)]
struct Link(usize);

impl Link {
    const SHIFT: u32 = usize::BITS - PAGE_SIZE.ilog2();

    /// `position` is one more than a slot's offset in its page, or zero for none.
    #[inline(always)]
    fn to(position: usize) -> Self {
        Self(position << Self::SHIFT | FREED.address())
    }

    #[inline(always)]
    fn position(self) -> usize {
        self.0 >> Self::SHIFT
    }
}

/// What other threads have freed: how many slots, and the position of the last.
#[derive(Clone, Copy)]
struct Returned(u32);

impl Returned {
    #[inline(always)]
    fn count(self) -> u32 {
        self.0 >> u16::BITS
    }

    fn top(self) -> Link {
        Link::to(usize::from(self.0 as u16))
    }

    fn pushing(self, slot: usize) -> Self {
        Self((self.count() + 1) << u16::BITS | u32::from(slot as u16 + 1))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Its bin allocates from it.
    Current,
    /// It has room, and waits in its bin's queue.
    Queued,
    /// It is on no list until a slot comes back.
    Full,
}

/// All zeros is a valid descriptor, of a page with no slots.
#[repr(align(64))]
pub(super) struct Page {
    free: AtomicUsize,
    start: AtomicUsize,
    /// Slots handed out and not on the first list, plus one while the page is [held](Page::hold).
    used: AtomicU32,
    returned: AtomicU32,
    /// The bytes that have been cut into slots.
    cut: AtomicU32,
    /// 2³² over the slot size, rounded up: a multiple of the size times this is less than this.
    reciprocal: AtomicU32,
    bin: AtomicU8,
    prefix: AtomicU8,
    extent: AtomicU8,
    role: AtomicU8,
    pub heap: Slot<Option<&'static Heap>>,
    pub previous: Slot<Option<&'static Page>>,
    pub next: Slot<Option<&'static Page>>,
}

/// # Safety
/// `address` is a free slot, or a block that nothing else uses.
#[inline(always)]
unsafe fn first_word(address: usize) -> &'static AtomicUsize {
    // SAFETY: the caller's promise.
    unsafe { AtomicUsize::from_ptr(address as *mut usize) }
}

impl Page {
    /// Makes an empty page the current one of `bin` in `heap`.
    pub fn open(place: Place, extent: Extent, bin: Bin, heap: &'static Heap) -> &'static Self {
        let page = place.page();
        page.free.store(Link::to(0).0, Relaxed);
        page.start.store(place.address(), Relaxed);
        page.used.store(0, Relaxed);
        page.returned.store(0, Relaxed);
        (page.reciprocal).store(u32::MAX / bin.slot_size() as u32 + 1, Relaxed);
        page.bin.store(bin.0, Relaxed);
        page.prefix.store(bin.layout().prefix() as u8, Relaxed);
        page.extent.store(extent as u8, Relaxed);
        page.set_role(Role::Current);
        page.heap.set(Some(heap));
        page
    }

    /// Forgets the slots of an empty page, and says where it is.
    pub fn close(&self) -> Place {
        debug_assert!(self.is_empty());
        self.heap.set(None);
        self.cut.store(0, Relaxed);
        Place::of(self.start.load(Relaxed)).expect("a page is in the range")
    }

    pub fn bin(&self) -> Bin {
        Bin(self.bin.load(Relaxed))
    }

    pub fn extent(&self) -> Extent {
        [Extent::Small, Extent::Whole][usize::from(self.extent.load(Relaxed))]
    }

    #[inline(always)]
    pub fn has_role(&self, role: Role) -> bool {
        self.role.load(Relaxed) == role as u8
    }

    pub fn set_role(&self, role: Role) {
        self.role.store(role as u8, Relaxed);
    }

    /// Keeps the page from ever seeming empty, or lets it again.
    pub fn hold(&self, held: bool) {
        let used = self.used.load(Relaxed);
        (self.used).store(if held { used + 1 } else { used - 1 }, Release);
    }

    /// Whether no block is alive. Then no thread is about to free one, either.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.used.load(Acquire) == Returned(self.returned.load(Acquire)).count()
    }

    pub fn has_room(&self) -> bool {
        self.has_free_slot() || self.returned.load(Relaxed) != 0 || self.uncut_slots() > 0
    }

    fn has_free_slot(&self) -> bool {
        Link(self.free.load(Relaxed)).position() != 0
    }

    /// Whether a block, free or not, starts at `place`.
    #[inline(always)]
    pub fn has_block_at(&self, place: Place) -> bool {
        // With a prefix, the first slot starts one word in so that its block is aligned.
        let offset = u32::from(place.address() as u16).wrapping_sub(2 * self.prefix() as u32);
        let reciprocal = self.reciprocal.load(Relaxed);
        offset < self.cut.load(Relaxed) && offset.wrapping_mul(reciprocal) < reciprocal
    }

    #[inline(always)]
    fn prefix(&self) -> usize {
        usize::from(self.prefix.load(Relaxed))
    }

    /// A free slot. Only the heap's thread may ask.
    #[inline(always)]
    pub fn pop(&self) -> Option<NonNull<u8>> {
        let offset = Link(self.free.load(Relaxed)).position().checked_sub(1)?;
        let slot = self.start.load(Relaxed) + offset;
        self.used.store(self.used.load(Relaxed) + 1, Relaxed);
        // SAFETY: the list leads to free slots, and none is at address zero.
        unsafe {
            self.free.store(first_word(slot).load(Relaxed), Relaxed);
            Some(NonNull::new_unchecked(slot as *mut u8))
        }
    }

    /// Finds free slots for [`Page::pop`], if the page has any. Only the heap's thread may ask.
    pub fn replenish(&self) -> bool {
        if !self.has_free_slot() && !self.cut_more() {
            let returned = Returned(self.returned.swap(0, Acquire));
            self.free.store(returned.top().0, Relaxed);
            (self.used).store(self.used.load(Relaxed) - returned.count(), Release);
        }
        self.has_free_slot()
    }

    fn uncut_slots(&self) -> usize {
        let size = self.bin().slot_size();
        let room = (self.extent().bytes() - self.prefix()).max(size);
        (room - self.cut.load(Relaxed) as usize) / size
    }

    /// Cuts about one kernel page into slots, so that memory is touched only when it is needed.
    fn cut_more(&self) -> bool {
        let (size, cut) = (self.bin().slot_size(), self.cut.load(Relaxed) as usize);
        let count = (self.uncut_slots()).min((Extent::CUT_AT_ONCE / size).max(1));
        let first = self.start.load(Relaxed) + self.prefix() + cut;
        for index in (0..count).rev() {
            // SAFETY: nothing past the cut has been handed out.
            unsafe { self.link(first + index * size) };
        }
        self.cut.store((cut + count * size) as u32, Relaxed);
        count > 0
    }

    /// # Safety
    /// The caller is the heap's thread, and nothing uses `slot`.
    #[inline(always)]
    unsafe fn link(&self, slot: usize) {
        // SAFETY: the caller's promise.
        unsafe { first_word(slot) }.store(self.free.load(Relaxed), Relaxed);
        self.free.store(Link::to(slot + 1).0, Relaxed);
    }

    /// Marks a block as freed, and gives its slot. GCC's code wants the isa to be a plain pointer.
    ///
    /// # Safety
    /// A block of this page starts at `place`, and nothing uses it again.
    #[inline(always)]
    unsafe fn mark_freed(&self, place: Place) -> usize {
        // SAFETY: the caller's promise.
        unsafe { first_word(place.address()) }.store(FREED.address(), Relaxed);
        place.address() - self.prefix()
    }

    /// Frees a block, and says whether the page's role may have to change.
    ///
    /// # Safety
    /// The caller is the heap's thread, and the rest is as for [`Page::mark_freed`].
    #[inline(always)]
    pub unsafe fn free(&self, place: Place) -> bool {
        // SAFETY: the caller's promise.
        unsafe { self.link(self.mark_freed(place)) };
        let used = self.used.load(Relaxed) - 1;
        self.used.store(used, Release);
        used == Returned(self.returned.load(Relaxed)).count() || self.has_role(Role::Full)
    }

    /// [`Page::free`], for any other thread.
    ///
    /// # Safety
    /// As for [`Page::mark_freed`].
    pub unsafe fn free_from_afar(&self, place: Place) -> bool {
        // SAFETY: the caller's promise. The slot is ours until the exchange succeeds.
        let (slot, link) = unsafe {
            let slot = self.mark_freed(place);
            (slot, first_word(slot))
        };
        let before = self.returned.fetch_update(Release, Relaxed, |returned| {
            link.store(Returned(returned).top().0, Relaxed);
            Some(Returned(returned).pushing(slot).0)
        });
        before == Ok(0) || self.is_empty()
    }
}
