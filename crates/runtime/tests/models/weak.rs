//! `object/weak.rs` and `object/count.rs`: a weak load against the last release.

use std::rc::Rc;

use loom::sync::Mutex;
use loom::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use loom::sync::atomic::{AtomicBool, AtomicUsize};
use loom::thread;

use crate::holds_only_with_the_rule;

const DEALLOCATING: usize = 1;
const ONE: usize = 2;

#[derive(Default)]
struct World {
    word: AtomicUsize,
    variable_is_nil: AtomicBool,
    stripe: Mutex<()>,
    times_freed: AtomicUsize,
}

impl World {
    fn touch_object(&self) {
        assert_eq!(self.times_freed.load(Relaxed), 0);
    }

    fn release(&self) {
        self.touch_object();
        let change = |word: usize| word.checked_sub(ONE).or(Some(word | DEALLOCATING));
        if self.word.fetch_update(AcqRel, Acquire, change) == Ok(0) {
            let stripe = self.stripe.lock().unwrap();
            self.variable_is_nil.store(true, Release);
            drop(stripe);
            self.times_freed.fetch_add(1, Relaxed);
        }
    }

    fn load_weak(&self, looks_again: bool, refuses_the_dying: bool) -> bool {
        if self.variable_is_nil.load(Acquire) {
            return false;
        }
        let _stripe = self.stripe.lock().unwrap();
        if looks_again && self.variable_is_nil.load(Acquire) {
            return false;
        }
        self.touch_object();
        let change =
            |word: usize| (!refuses_the_dying || word & DEALLOCATING == 0).then_some(word + ONE);
        self.word.fetch_update(AcqRel, Acquire, change).is_ok()
    }
}

fn race(looks_again: bool, refuses_the_dying: bool) {
    let world = Rc::new(World::default());
    let holder = thread::spawn({
        let world = world.clone();
        move || world.release()
    });
    if world.load_weak(looks_again, refuses_the_dying) {
        world.release();
    }
    holder.join().unwrap();
    assert_eq!(world.times_freed.load(Relaxed), 1);
}

#[test]
fn a_load_looks_again_under_the_stripe() {
    holds_only_with_the_rule(|rule| race(rule, true));
}

#[test]
fn a_load_does_not_revive_a_dying_object() {
    holds_only_with_the_rule(|rule| race(true, rule));
}
