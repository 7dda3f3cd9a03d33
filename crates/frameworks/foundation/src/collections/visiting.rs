//! Enumerating with a block, and searching with one. A collection's items are known here by their
//! positions, from zero.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::prelude::*;

/// It takes a position and the `BOOL *stop`.
type Visitor<'a, R> = &'a (dyn Fn(usize, Out<bool>) -> R + Sync);

/// Each call has a pool of its own, as on a Mac. It says whether to stop.
#[inline]
fn visit_one(position: usize, visitor: Visitor<()>) -> bool {
    let stop = OutSlot::default();
    autoreleasepool(|| visitor(position, stop.out()));
    stop.get()
}

pub fn visit(count: usize, options: NSEnumerationOptions, visitor: Visitor<()>) {
    if options.contains(NSEnumerationOptions::CONCURRENT) && count > 1 {
        visit_concurrently(count, visitor);
    } else if options.contains(NSEnumerationOptions::REVERSE) {
        (0..count)
            .rev()
            .any(|position| visit_one(position, visitor));
    } else {
        (0..count).any(|position| visit_one(position, visitor));
    }
}

fn visit_concurrently(count: usize, visitor: Visitor<()>) {
    let has_stopped = AtomicBool::new(false);
    dispatch::apply(count, |position| {
        if !has_stopped.load(Relaxed) && visit_one(position, visitor) {
            has_stopped.store(true, Relaxed);
        }
    });
}

/// The positions that pass, in ascending order.
pub fn all_passing(count: usize, options: NSEnumerationOptions, test: Visitor<bool>) -> Vec<usize> {
    let passed = Mutex::new(Vec::new());
    visit(count, options, &|position, stop| {
        if test(position, stop) {
            passed.lock().push(position);
        }
    });
    let mut passed = passed.into_inner();
    passed.sort_unstable();
    passed
}

/// The first position that passes. The search is serial, since it is the first that is wanted.
pub fn first_passing(
    count: usize,
    options: NSEnumerationOptions,
    test: Visitor<bool>,
) -> Option<usize> {
    let options = options - NSEnumerationOptions::CONCURRENT;
    let passed = all_passing(count, options, &|position, stop| {
        let passes = test(position, stop);
        if passes {
            stop.set(true);
        }
        passes
    });
    passed.first().copied()
}
