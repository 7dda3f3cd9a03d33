//! The allocator's address range, and the empty pages that no thread holds.
//!
//! ```text
//! | a bias word for each page | a descriptor for each page | pages of 64 KiB ...
//!                                                          ^ BASE
//! ```
//!
//! The bias words are dense and rarely written, so counting does not share a cache line with
//! another thread's allocation. [`PAGES`] has a lock of its own.

use std::ops::Range;

use objrun_arch::pages::HUGE;
use objrun_linux::memory;

use super::page::Page;
use crate::support::sync::Ordering::Relaxed;
use crate::support::sync::{AtomicUsize, Mutex, Rank};

pub(super) const PAGE_SIZE: usize = 64 << 10;
const SIZE: usize = 16 << 30;
const PAGE_COUNT: usize = SIZE / PAGE_SIZE;
const DESCRIPTORS: usize = PAGE_COUNT * size_of::<Page>();
const TABLES: usize = DESCRIPTORS + PAGE_COUNT * size_of::<AtomicUsize>();

/// Until the range is reserved, no address is near this.
const NOWHERE: usize = 1 << 63;
static BASE: AtomicUsize = AtomicUsize::new(NOWHERE);

/// An aligned address in the range.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct HeapAddress {
    base: usize,
    offset: usize,
}

impl HeapAddress {
    /// One test rejects nil, tagged pointers and all memory that is not ours.
    #[inline(always)]
    pub fn of(address: usize) -> Option<Self> {
        let base = BASE.load(Relaxed);
        let offset = address.wrapping_sub(base);
        (offset & !(SIZE - 16) == 0).then_some(Self { base, offset })
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.base + self.offset
    }

    #[inline(always)]
    pub(super) fn page(self) -> &'static Page {
        // SAFETY: the table has a descriptor for each page, and a zeroed one is valid.
        unsafe { &*((self.base - DESCRIPTORS) as *const Page).add(self.offset / PAGE_SIZE) }
    }

    #[inline(always)]
    pub(super) fn bias(self) -> &'static AtomicUsize {
        // SAFETY: the table has a word for each page.
        unsafe { &*((self.base - TABLES) as *const AtomicUsize).add(self.offset / PAGE_SIZE) }
    }
}

/// How much of a page is used, and so may have memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Small,
    Whole,
}

impl Extent {
    /// A page is first touched in steps of this many bytes.
    pub const CUT_AT_ONCE: usize = 4 << 10;

    pub fn bytes(self) -> usize {
        match self {
            Self::Small => 2 * Self::CUT_AT_ONCE,
            Self::Whole => PAGE_SIZE,
        }
    }
}

/// The empty pages of one extent.
struct Stock {
    /// Those that still have their memory.
    warm: Vec<HeapAddress>,
    /// How many of them to keep. It grows each time that letting one go proves a mistake.
    warm_limit: usize,
    /// The offsets of those that were never used. Extents do not share a huge page.
    fresh: Range<usize>,
}

impl Stock {
    const fn keeping(warm_limit: usize) -> Self {
        Self {
            warm: Vec::new(),
            warm_limit,
            fresh: 0..0,
        }
    }
}

pub(super) struct Pages {
    state: State,
    stocks: [Stock; 2],
    /// Empty pages whose memory went back to the kernel.
    cold: Vec<HeapAddress>,
    /// The bytes of the range that are accessible, and how many of them were ever in whole pages.
    committed: usize,
    in_whole_pages: usize,
}

#[derive(PartialEq)]
enum State {
    Unreserved,
    Reserved,
    Unavailable,
}

const WARM_SMALL_PAGES: usize = 256;
const LEAST_WARM: usize = (4 << 20) / PAGE_SIZE;
const MOST_WARM: usize = (64 << 20) / PAGE_SIZE;

pub(super) static PAGES: Mutex<Pages> = Mutex::new(
    Rank::EmptyPages,
    Pages {
        state: State::Unreserved,
        stocks: [Stock::keeping(WARM_SMALL_PAGES), Stock::keeping(LEAST_WARM)],
        cold: Vec::new(),
        committed: 0,
        in_whole_pages: 0,
    },
);

/// Decides whether this allocator is used at all. The range is reserved at the first allocation.
pub(crate) fn heap_init() {
    if under_valgrind() || under_sanitizer() {
        PAGES.lock().state = State::Unavailable;
    }
    super::bias::bias_init();
}

pub(super) fn is_available() -> bool {
    let mut pages = PAGES.lock();
    if pages.state == State::Unreserved {
        pages.state = if reserve() {
            State::Reserved
        } else {
            State::Unavailable
        };
    }
    pages.state == State::Reserved
}

fn reserve() -> bool {
    let Ok((base, _)) = memory::allocate_around_huge_page(TABLES, SIZE, libc::PROT_NONE) else {
        return false;
    };
    let reserved = commit(base - TABLES, TABLES);
    if reserved {
        BASE.store(base, Relaxed);
    }
    reserved
}

fn commit(address: usize, size: usize) -> bool {
    // SAFETY: callers pass parts of our own reservation.
    unsafe { memory::protect(address, size, memory::READ_WRITE) }.is_ok()
}

/// An empty page, or `None` when the range or the machine's memory is used up.
pub(super) fn take_page(extent: Extent) -> Option<HeapAddress> {
    let mut guard = PAGES.lock();
    let pages = &mut *guard;
    let stock = &mut pages.stocks[extent as usize];
    if let Some(page) = stock.warm.pop() {
        return Some(page);
    }
    if let Some(page) = pages.cold.pop() {
        if extent == Extent::Whole {
            stock.warm_limit = MOST_WARM.min(stock.warm_limit + 1);
            drop(guard);
            // A program that has come this far will fill the page: one call is cheaper than 16 faults.
            memory::populate(page.address(), PAGE_SIZE);
        }
        return Some(page);
    }
    let base = BASE.load(Relaxed);
    if stock.fresh.is_empty() {
        let start = HeapAddress::of(base + pages.committed)?.address();
        commit(start, HUGE).then_some(())?;
        // Some kernels would give a huge page unasked.
        memory::allow_huge_pages(start, HUGE, false);
        stock.fresh = pages.committed..pages.committed + HUGE;
        pages.committed += HUGE;
    }
    let page = HeapAddress::of(base + stock.fresh.start)?;
    stock.fresh.start += PAGE_SIZE;
    if extent == Extent::Whole {
        pages.in_whole_pages += PAGE_SIZE;
        if pages.in_whole_pages > HUGE {
            drop(guard);
            fill(page);
        }
    }
    Some(page)
}

/// Gives a new page its memory, and with it, if the kernel can, the rest of its huge page.
fn fill(page: HeapAddress) {
    let begins_huge_page = page.offset.is_multiple_of(HUGE);
    if begins_huge_page {
        memory::allow_huge_pages(page.address(), HUGE, true);
    }
    memory::populate(page.address(), PAGE_SIZE);
    // Otherwise the kernel would in time refill the pages that we give back.
    if begins_huge_page {
        memory::allow_huge_pages(page.address(), HUGE, false);
    }
}

#[cfg(debug_assertions)]
pub(super) fn committed_pages() -> impl Iterator<Item = &'static Page> {
    let offsets = (0..PAGES.lock().committed).step_by(PAGE_SIZE);
    offsets.filter_map(|offset| Some(HeapAddress::of(BASE.load(Relaxed) + offset)?.page()))
}

pub(super) fn return_page(page: HeapAddress, extent: Extent) {
    let mut pages = PAGES.lock();
    let stock = &mut pages.stocks[extent as usize];
    if stock.warm.len() < stock.warm_limit {
        stock.warm.push(page);
    } else {
        // SAFETY: the page is ours and holds no live block.
        unsafe { memory::discard(page.address(), PAGE_SIZE) };
        pages.cold.push(page);
    }
}

pub fn under_valgrind() -> bool {
    const RUNNING_ON_VALGRIND: [usize; 6] = [0x1001, 0, 0, 0, 0, 0];
    crate::arch::valgrind::request(&RUNNING_ON_VALGRIND) != 0
}

/// Every sanitizer's run-time library defines this symbol.
fn under_sanitizer() -> bool {
    objrun_arch::weak_symbol!("__sanitizer_print_stack_trace") != 0
}
