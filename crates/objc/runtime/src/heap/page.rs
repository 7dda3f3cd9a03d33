//! One page of equal slots, and its two lists of free ones.
//!
//! The thread whose heap holds the page allocates and frees on the first list with plain loads and
//! stores. Other threads push onto the second, which that thread takes whole when it runs out.
//! Nothing here takes a lock; [`super::local`] says which changes need the heap's.

use std::ptr::NonNull;

use super::local::Heap;
use super::region::{Extent, HeapAddress, PAGE_SIZE};
use super::size_class::{Bin, Layout};
use crate::object::zombie::FREED;
use crate::support::slot::Slot;
use crate::support::sync::Ordering::{Acquire, Relaxed, Release};
use crate::support::sync::{AtomicU8, AtomicU32, AtomicUsize};

/// The head of a free list: a slot's address plus one or, at the list's end, the page's address.
/// Pages are aligned to their size, so the low 16 bits alone say which slot it is.
#[derive(Clone, Copy)]
struct Head(usize);

const _: () = assert!(PAGE_SIZE == 1 << u16::BITS);

impl Head {
    const LINK_SHIFT: u32 = usize::BITS - u16::BITS;

    #[inline(always)]
    fn at(slot: usize) -> Self {
        Self(slot + 1)
    }

    #[inline(always)]
    fn slot(self) -> Option<usize> {
        (self.0 as u16 != 0).then(|| self.0 - 1)
    }

    #[inline(always)]
    fn page_start(self) -> usize {
        self.0 & !(PAGE_SIZE - 1)
    }

    #[inline(always)]
    fn moved_to(self, low_bits: u16) -> Self {
        Self(self.page_start() | usize::from(low_bits))
    }

    /// The first word of the slot before this head. It reads as an isa of the class [`FREED`], so
    /// that a message finds out. And it leaves the ivars alone, so a late store to one does no harm.
    #[inline(always)]
    fn link(self) -> usize {
        self.0 << Self::LINK_SHIFT | FREED.address()
    }

    #[inline(always)]
    fn following(self, link: usize) -> Self {
        self.moved_to((link >> Self::LINK_SHIFT) as u16)
    }
}

/// What other threads have freed: how many slots, and the low bits of their list's head.
#[derive(Clone, Copy)]
struct Returned(u32);

impl Returned {
    #[inline(always)]
    fn count(self) -> u32 {
        self.0 >> u16::BITS
    }

    fn pushing(self, slot: usize) -> Self {
        Self((self.count() + 1) << u16::BITS | u32::from(Head::at(slot).0 as u16))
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
    /// Slots handed out and not on the first list, plus one while the page is [held](Page::hold).
    used: AtomicU32,
    returned: AtomicU32,
    /// The bytes that have been cut into slots.
    cut: AtomicU32,
    /// 2³² over the slot size, rounded up: a multiple of the size times this is less than this.
    reciprocal: AtomicU32,
    bin: AtomicU8,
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
    pub fn open(
        place: HeapAddress,
        extent: Extent,
        bin: Bin,
        heap: &'static Heap,
    ) -> &'static Self {
        let page = place.page();
        debug_assert!(page.heap.get().is_none() && page.cut.load(Relaxed) == 0);
        page.free.store(place.address(), Relaxed);
        page.used.store(0, Relaxed);
        page.returned.store(0, Relaxed);
        let reciprocal = match bin.layout() {
            Layout::Packed => u32::MAX / bin.slot_size() as u32 + 1,
            Layout::Prefixed => 0,
        };
        page.reciprocal.store(reciprocal, Relaxed);
        page.bin.store(bin.0, Relaxed);
        page.extent.store(extent as u8, Relaxed);
        page.set_role(Role::Current);
        page.heap.set(Some(heap));
        page
    }

    /// Forgets the slots of an empty page, and says where it is.
    pub fn close(&self) -> HeapAddress {
        debug_assert!(self.has_role(Role::Queued) && self.is_empty());
        self.heap.set(None);
        self.cut.store(0, Relaxed);
        HeapAddress::of(self.head().page_start()).expect("a page is in the range")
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

    #[inline(always)]
    fn head(&self) -> Head {
        Head(self.free.load(Relaxed))
    }

    fn has_free_slot(&self) -> bool {
        self.head().slot().is_some()
    }

    /// Whether a block, free or not, starts at `place`.
    pub fn has_block_at(&self, place: HeapAddress) -> bool {
        // With a prefix, the first slot starts one word in so that its block is aligned.
        let bin = self.bin();
        let offset = (place.address() % PAGE_SIZE).wrapping_sub(2 * bin.layout().prefix());
        offset < self.cut.load(Relaxed) as usize && offset.is_multiple_of(bin.slot_size())
    }

    /// The same with no division, for a place that is in use. It is false where blocks have a prefix.
    #[inline(always)]
    pub fn has_packed_block_at(&self, place: HeapAddress) -> bool {
        let reciprocal = self.reciprocal.load(Relaxed);
        u32::from(place.address() as u16).wrapping_mul(reciprocal) < reciprocal
    }

    fn has_slot_at(&self, slot: usize) -> bool {
        HeapAddress::of(slot + self.bin().layout().prefix())
            .is_some_and(|place| self.has_block_at(place))
    }

    /// A free slot. Only the heap's thread may ask.
    #[inline(always)]
    pub fn pop(&self) -> Option<NonNull<u8>> {
        let head = self.head();
        let slot = head.slot()?;
        debug_assert!(self.has_role(Role::Current) && self.has_slot_at(slot));
        self.used.store(self.used.load(Relaxed) + 1, Relaxed);
        // SAFETY: the list leads to free slots, and none is at address zero.
        unsafe {
            (self.free).store(head.following(first_word(slot).load(Relaxed)).0, Relaxed);
            Some(NonNull::new_unchecked(slot as *mut u8))
        }
    }

    /// Finds free slots for [`Page::pop`], if the page has any. Only the heap's thread may ask.
    pub fn replenish(&self) -> bool {
        debug_assert!(self.has_role(Role::Current));
        if !self.has_free_slot() && !self.cut_more() {
            let returned = Returned(self.returned.swap(0, Acquire));
            self.free
                .store(self.head().moved_to(returned.0 as u16).0, Relaxed);
            (self.used).store(self.used.load(Relaxed) - returned.count(), Release);
        }
        self.has_free_slot()
    }

    fn uncut_slots(&self) -> usize {
        let size = self.bin().slot_size();
        let room = (self.extent().bytes() - self.bin().layout().prefix()).max(size);
        (room - self.cut.load(Relaxed) as usize) / size
    }

    /// Cuts about one kernel page into slots, so that memory is touched only when it is needed.
    fn cut_more(&self) -> bool {
        let (size, cut) = (self.bin().slot_size(), self.cut.load(Relaxed) as usize);
        let count = (self.uncut_slots()).min((Extent::CUT_AT_ONCE / size).max(1));
        let first = self.head().page_start() + self.bin().layout().prefix() + cut;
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
        unsafe { first_word(slot) }.store(self.head().link(), Relaxed);
        self.free.store(Head::at(slot).0, Relaxed);
    }

    /// Gives a block's slot. Where the link will not take the isa's place, it marks that as freed.
    ///
    /// # Safety
    /// A block of this layout starts at `place`, and nothing uses it again.
    #[inline(always)]
    unsafe fn mark_freed(place: HeapAddress, layout: Layout) -> usize {
        if layout == Layout::Prefixed {
            // SAFETY: the caller's promise.
            unsafe { first_word(place.address()) }.store(FREED.address(), Relaxed);
        }
        place.address() - layout.prefix()
    }

    /// Frees a block, and says whether the page's role may have to change.
    ///
    /// # Safety
    /// The caller is the heap's thread, and the rest is as for [`Page::mark_freed`].
    #[inline(always)]
    pub unsafe fn free(&self, place: HeapAddress, layout: Layout) -> bool {
        // SAFETY: the caller's promise.
        unsafe { self.link(Self::mark_freed(place, layout)) };
        let used = self.used.load(Relaxed) - 1;
        debug_assert!(used >= Returned(self.returned.load(Relaxed)).count());
        self.used.store(used, Release);
        used == Returned(self.returned.load(Relaxed)).count() || self.has_role(Role::Full)
    }

    /// [`Page::free`], for any other thread.
    ///
    /// # Safety
    /// As for [`Page::mark_freed`].
    pub unsafe fn free_from_afar(&self, place: HeapAddress) -> bool {
        // SAFETY: the caller's promise. The slot is ours until the exchange succeeds.
        let (slot, link) = unsafe {
            let slot = Self::mark_freed(place, self.bin().layout());
            (slot, first_word(slot))
        };
        let before = self.returned.fetch_update(Release, Relaxed, |returned| {
            link.store(Head(returned as usize).link(), Relaxed);
            Some(Returned(returned).pushing(slot).0)
        });
        before == Ok(0) || self.is_empty()
    }
}

#[cfg(debug_assertions)]
impl Page {
    /// The caller holds the heap's lock. `is_still` says that the heap's thread is not at work, and
    /// if it may be, the page must not be current.
    pub fn check_lists(&self, is_still: bool) {
        let start = self.head().page_start();
        let slots = self.cut.load(Relaxed) as usize / self.bin().slot_size();
        let length = |mut head: Head| {
            let mut length = 0;
            while let Some(slot) = head.slot() {
                assert!(
                    self.has_slot_at(slot) && length < slots,
                    "a free list of the page at {start:#x} goes astray"
                );
                // SAFETY: it is on a list of free slots, from which nobody is taking.
                let link = unsafe { first_word(slot) }.load(Relaxed);
                head = head.following(link);
                assert!(
                    link == head.link(),
                    "the free slot at {slot:#x} was written"
                );
                length += 1;
            }
            length
        };
        let returned = Returned(self.returned.load(Acquire));
        assert_eq!(
            length(self.head().moved_to(returned.0 as u16)),
            returned.count() as usize,
            "slots returned to the page at {start:#x}"
        );
        if is_still {
            let is_held = self.has_role(Role::Current) && self.extent() == Extent::Small;
            let used = self.used.load(Relaxed) as usize - usize::from(is_held);
            let free = length(self.head());
            assert_eq!(used + free, slots, "slots of the page at {start:#x}");
        }
    }
}
