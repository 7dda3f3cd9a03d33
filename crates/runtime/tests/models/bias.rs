//! `heap/bias.rs`: the owner's plain increment against another thread's revocation.
//!
//! `membarrier` is modelled as what it stands for: a full fence on each side.

use std::rc::Rc;

use loom::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use loom::sync::atomic::{AtomicBool, AtomicUsize, fence};
use loom::thread;

use crate::holds_only_with_the_rule;

const OWNED: usize = 0;
const REVOKING: usize = 1;
const SHARED: usize = 2;

#[derive(Default)]
struct Page {
    bias: AtomicUsize,
    busy: AtomicBool,
    count: AtomicUsize,
}

fn both_retain(barrier: bool, waits_for_owner: bool) {
    let page = Rc::new(Page::default());
    let membarrier = move || barrier.then(|| fence(SeqCst));
    let owner = thread::spawn({
        let page = page.clone();
        move || {
            page.busy.store(true, Relaxed);
            membarrier();
            let owned = page.bias.load(Acquire) == OWNED;
            if owned {
                page.count.store(page.count.load(Relaxed) + 1, Release);
            }
            page.busy.store(false, Release);
            if !owned {
                page.count.fetch_add(1, AcqRel);
            }
        }
    });

    page.bias.store(REVOKING, Relaxed);
    membarrier();
    while waits_for_owner && page.busy.load(Acquire) {
        thread::yield_now();
    }
    page.bias.store(SHARED, Release);
    page.count.fetch_add(1, AcqRel);

    owner.join().unwrap();
    assert_eq!(page.count.load(Acquire), 2);
}

#[test]
fn revoking_needs_the_barrier() {
    holds_only_with_the_rule(|rule| both_retain(rule, true));
}

#[test]
fn revoking_waits_for_a_busy_owner() {
    holds_only_with_the_rule(|rule| both_retain(true, rule));
}
