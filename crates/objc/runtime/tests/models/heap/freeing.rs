//! A page's two free lists, and its way back when it is empty.

use super::region::PAGES;
use super::{HeapAddress, Layout, allocate, free_marked};
use crate::explore::{Lines, check, race, write};
use crate::thread;

const RETURNING: &[Lines] = &[("heap/page.rs", "returned.fetch_update(")];
const FINDING_EMPTY: &[Lines] = &[("heap/page.rs", "self.used.load(Acquire) ==")];

fn new_block() -> HeapAddress {
    allocate(Layout::Packed)
}

fn use_and_free(place: HeapAddress) {
    write(place.contents(), 1);
    // SAFETY: each model frees a block once.
    unsafe { free_marked(place, Layout::Packed) };
}

fn check_pages() {
    #[cfg(debug_assertions)]
    super::local::check_pages();
}

#[test]
fn a_block_that_another_thread_freed_is_reused_after_its_last_use() {
    let taking = [("heap/page.rs", "returned.swap(")];
    check(&[RETURNING, &taking], || {
        let [kept, given] = [(); 2].map(|()| new_block());
        race(|| assert!(new_block() != kept), move || use_and_free(given));
        check_pages();
    });
}

/// If the two frees miss each other the page stays queued, and its heap allocates from it again.
#[test]
fn a_page_goes_back_at_most_once_and_after_its_last_free() {
    let freeing = [("heap/page.rs", "self.used.store(used,")];
    check(&[RETURNING, FINDING_EMPTY, &freeing], || {
        let [mine, given, _on_next_page] = [(); 3].map(|()| new_block());
        race(|| use_and_free(mine), move || use_and_free(given));
        check_pages();
    });
}

#[test]
fn a_page_goes_back_though_its_thread_is_ending() {
    check(&[RETURNING, FINDING_EMPTY], || {
        let given = new_block();
        race(
            || thread::current().heap.abandon(),
            move || use_and_free(given),
        );
        assert!(!PAGES.lock().contains(&true));
        check_pages();
    });
}
