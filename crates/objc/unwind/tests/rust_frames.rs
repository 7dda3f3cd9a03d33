//! This crate is the unwinder of any Rust program that links it, this one included.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

struct Count<'a>(&'a Cell<u32>);

impl Drop for Count<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1);
    }
}

#[inline(never)]
fn descend(depth: u32, drops: &Cell<u32>, bottom: &mut dyn FnMut()) {
    let _count = Count(drops);
    match depth {
        1 => bottom(),
        _ => descend(depth - 1, drops, bottom),
    }
}

#[test]
fn a_panic_runs_each_destructor_once() {
    // The second round takes its steps from the cache, and the third finds it emptied.
    for round in 0..3 {
        if round == 2 {
            objrun_unwind::forget_code();
        }
        let drops = Cell::new(0);
        let throw = || descend(7, &drops, &mut || panic::resume_unwind(Box::new(round)));
        let payload = panic::catch_unwind(AssertUnwindSafe(throw)).unwrap_err();
        assert_eq!((payload.downcast_ref(), drops.get()), (Some(&round), 7));
    }
}

#[test]
fn a_walk_sees_every_frame() {
    let frames_under = |depth| {
        let mut frames = 0;
        descend(depth, &Cell::new(0), &mut || {
            objrun_unwind::walk(|_, _| {
                frames += 1;
                true
            });
        });
        frames
    };
    assert_eq!(frames_under(20) - frames_under(5), 15);
}
