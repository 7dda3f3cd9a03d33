//! `heap/local.rs`: blocks freed from afar, while their heap's thread collects them and exits.

use std::rc::Rc;

use loom::sync::Mutex;
use loom::sync::atomic::AtomicUsize;
use loom::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use loom::thread;

use crate::holds_only_with_the_rule;

const EMPTY: usize = 0;
const ABANDONED: usize = usize::MAX;

#[derive(Default)]
struct Heap {
    top: AtomicUsize,
    /// Each block's link. Blocks are numbered from one.
    links: [AtomicUsize; 3],
    /// Loom reports any two accesses to this that are not ordered.
    freed: loom::cell::Cell<usize>,
    heaps_lock: Mutex<()>,
}

impl Heap {
    fn free(&self) {
        self.freed.set(self.freed.get() + 1);
    }

    fn collect(&self, mark: usize) {
        let mut block = self.top.swap(mark, AcqRel);
        while block != EMPTY {
            block = self.links[block].load(Relaxed);
            self.free();
        }
    }

    fn free_from_afar(&self, block: usize, locks_abandoned_heap: bool) {
        loop {
            let top = self.top.load(Acquire);
            if top == ABANDONED {
                let _user = locks_abandoned_heap.then(|| self.heaps_lock.lock().unwrap());
                return self.free();
            }
            self.links[block].store(top, Relaxed);
            if self
                .top
                .compare_exchange(top, block, Release, Relaxed)
                .is_ok()
            {
                return;
            }
        }
    }
}

#[test]
fn every_block_comes_back_once_and_the_heap_has_one_user() {
    holds_only_with_the_rule(|rule| {
        let heap = Rc::new(Heap::default());
        let freers = [1, 2].map(|block| {
            let heap = heap.clone();
            thread::spawn(move || heap.free_from_afar(block, rule))
        });
        let exiting = heap.heaps_lock.lock().unwrap();
        heap.collect(ABANDONED);
        drop(exiting);
        freers.into_iter().for_each(|freer| freer.join().unwrap());
        assert_eq!(heap.freed.get(), 2);
    });
}
