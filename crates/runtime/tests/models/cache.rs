//! `message/cache.rs`: a send against a writer that fills, grows and retires tables.

use std::rc::Rc;

use loom::sync::atomic::AtomicUsize;
use loom::sync::atomic::Ordering::{Acquire, Release};
use loom::thread;

use crate::holds_only_with_the_rule;

const SELECTOR: usize = 1;
const METHOD: usize = 100;

#[derive(Default)]
struct Bucket {
    key: AtomicUsize,
    target: AtomicUsize,
}

/// Table 0 has one bucket, and table 1 has two.
struct Cache {
    tables: [Vec<Bucket>; 2],
    current: AtomicUsize,
    mask: AtomicUsize,
}

impl Cache {
    fn new() -> Rc<Self> {
        let tables = [1, 2].map(|size| (0..size).map(|_| Bucket::default()).collect());
        Rc::new(Self {
            tables,
            current: 0.into(),
            mask: 0.into(),
        })
    }

    fn fill(&self, table: usize, target_first: bool) {
        let bucket = &self.tables[table][SELECTOR & table];
        let mut stores = [(&bucket.target, METHOD), (&bucket.key, SELECTOR)];
        stores.rotate_left(usize::from(!target_first));
        stores
            .iter()
            .for_each(|(word, value)| word.store(*value, Release));
    }

    /// A miss is always allowed. A hit must be the method.
    fn send(&self, checks_target: bool) {
        let index = SELECTOR & self.mask.load(Acquire);
        let bucket = &self.tables[self.current.load(Acquire)][index];
        if bucket.key.load(Acquire) == SELECTOR {
            let target = bucket.target.load(Acquire);
            if !checks_target || target != 0 {
                assert_eq!(target, METHOD);
            }
        }
    }

    fn race(self: Rc<Self>, checks_target: bool, write: impl FnOnce(&Self) + 'static) {
        let cache = self.clone();
        let writer = thread::spawn(move || write(&cache));
        self.send(checks_target);
        writer.join().unwrap();
    }
}

#[test]
fn a_bucket_gets_its_target_before_its_key() {
    holds_only_with_the_rule(|rule| Cache::new().race(false, move |cache| cache.fill(0, rule)));
}

#[test]
fn a_cache_gets_its_table_before_its_mask() {
    holds_only_with_the_rule(|rule| {
        Cache::new().race(true, move |cache| {
            cache.fill(1, true);
            let mut words = [&cache.current, &cache.mask];
            words.rotate_left(usize::from(!rule));
            words.iter().for_each(|word| word.store(1, Release));
        });
    });
}

#[test]
fn a_look_at_the_target_survives_the_table_being_zeroed() {
    holds_only_with_the_rule(|rule| {
        let cache = Cache::new();
        cache.fill(0, true);
        cache.race(rule, |cache| {
            cache.tables[0][0].key.store(0, Release);
            cache.tables[0][0].target.store(0, Release);
        });
    });
}
