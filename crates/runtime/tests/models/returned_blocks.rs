//! `heap/page.rs` and `heap/local.rs`: a page's last two blocks, freed by its own thread and another.

use std::rc::Rc;

use loom::sync::Mutex;
use loom::sync::atomic::AtomicUsize;
use loom::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use loom::thread;

use crate::holds_only_with_the_rule;

struct Page {
    used: AtomicUsize,
    returned: AtomicUsize,
    /// Loom reports any two accesses to one of these that are not ordered.
    links: [loom::cell::Cell<usize>; 2],
    /// The heap's lock, and how many times the page has gone back.
    times_closed: Mutex<usize>,
}

impl Page {
    fn is_empty(&self) -> bool {
        self.used.load(Acquire) == self.returned.load(Acquire)
    }

    fn settle(&self, checks_heap: bool) {
        let mut times_closed = self.times_closed.lock().unwrap();
        if (*times_closed == 0 || !checks_heap) && self.is_empty() {
            *times_closed += 1;
            assert_eq!(*times_closed, 1);
            // The page's next user writes all over it.
            self.links.iter().for_each(|link| link.set(0));
        }
    }
}

fn both_free(publishes_count: bool, checks_heap: bool) {
    let page = Rc::new(Page {
        used: AtomicUsize::new(2),
        returned: AtomicUsize::new(0),
        links: Default::default(),
        times_closed: Mutex::new(0),
    });
    let afar = thread::spawn({
        let page = page.clone();
        move || {
            page.links[1].set(1);
            if page.returned.fetch_add(1, Release) == 0 || page.is_empty() {
                page.settle(checks_heap);
            }
        }
    });
    page.links[0].set(1);
    (page.used).store(1, if publishes_count { Release } else { Relaxed });
    if page.returned.load(Relaxed) == 1 {
        page.settle(checks_heap);
    }
    afar.join().unwrap();
}

#[test]
fn a_page_is_reused_only_after_its_last_free() {
    holds_only_with_the_rule(|rule| both_free(rule, true));
}

#[test]
fn a_page_goes_back_once() {
    holds_only_with_the_rule(|rule| both_free(true, rule));
}
