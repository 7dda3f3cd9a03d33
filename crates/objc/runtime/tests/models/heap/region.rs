//! A range of three pages, with room in each for two blocks. Nothing really writes it.

use std::alloc::{Layout, alloc_zeroed};
use std::sync::LazyLock;

use super::page::Page;
use crate::explore::write;
use crate::support::sync::{AtomicUsize, Mutex, Rank};

pub const PAGE_SIZE: usize = 64 << 10;
const PAGE_COUNT: usize = 3;
const ROOM: usize = 32;

static BASE: LazyLock<usize> = LazyLock::new(|| {
    let layout = Layout::from_size_align(PAGE_COUNT * PAGE_SIZE, PAGE_SIZE).unwrap();
    // SAFETY: the size is not zero.
    unsafe { alloc_zeroed(layout) as usize }
});

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct HeapAddress(usize);

impl HeapAddress {
    pub fn of(address: usize) -> Option<Self> {
        (address.wrapping_sub(*BASE) < PAGE_COUNT * PAGE_SIZE).then_some(Self(address))
    }

    pub fn address(self) -> usize {
        self.0
    }

    /// An address that stands for what the program keeps in the block.
    pub fn contents(self) -> usize {
        self.0 + 1
    }

    fn table<T>(self, offset: usize) -> &'static T {
        // SAFETY: the tables are past the page's room, and zeros are valid in them.
        unsafe { &*((self.0 / PAGE_SIZE * PAGE_SIZE + offset) as *const T) }
    }

    pub(super) fn page(self) -> &'static Page {
        self.table(1024)
    }

    pub(super) fn bias(self) -> &'static AtomicUsize {
        self.table(2048)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Small,
    Whole,
}

impl Extent {
    pub const CUT_AT_ONCE: usize = ROOM;

    pub fn bytes(self) -> usize {
        ROOM
    }
}

/// Which are in use.
pub static PAGES: Mutex<[bool; PAGE_COUNT]> = Mutex::new(Rank::EmptyPages, [false; _]);

pub fn is_available() -> bool {
    true
}

pub fn take_page(_: Extent) -> Option<HeapAddress> {
    let mut pages = PAGES.lock();
    let index = pages.iter().position(|in_use| !in_use)?;
    pages[index] = true;
    HeapAddress::of(*BASE + index * PAGE_SIZE)
}

pub fn return_page(page: HeapAddress, _: Extent) {
    let was_in_use = std::mem::take(&mut PAGES.lock()[(page.0 - *BASE) / PAGE_SIZE]);
    assert!(was_in_use, "a page came back twice");
    // Its next user writes all over it.
    (page.0..page.0 + ROOM)
        .step_by(16)
        .for_each(|block| write(HeapAddress(block).contents(), 0));
}

pub(super) fn committed_pages() -> impl Iterator<Item = &'static Page> {
    (0..PAGE_COUNT).map(|index| HeapAddress(*BASE + index * PAGE_SIZE).page())
}
