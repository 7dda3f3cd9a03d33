//! The re-entrant lock that keeps `+load` calls in order. Program code runs while it is held.
//!
//! It is a bare futex word, so that the child of a `fork` can take it from a vanished thread.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rustix::thread::futex;

use crate::image::elf::Nodes;
use crate::thread;

const FREE: u32 = 0;
const HELD: u32 = 1;
const AWAITED: u32 = 2;
static STATE: AtomicU32 = AtomicU32::new(FREE);

struct Guarded {
    calling: Cell<bool>,
    native_images: Nodes,
}

// SAFETY: it is reached only through a `LoadLock`, which one thread has at a time.
unsafe impl Sync for Guarded {}

static GUARDED: Guarded = Guarded {
    calling: Cell::new(false),
    native_images: Nodes::new(Vec::new()),
};

pub(crate) struct LoadLock(PhantomData<*const ()>);

/// While this lasts, an outer `call_load_methods` is at work.
pub(super) struct Calling<'a>(&'a Cell<bool>);

impl LoadLock {
    pub(crate) fn take() -> Self {
        let depth = &thread::current().load_lock_depth;
        if depth.replace(depth.get() + 1) == 0
            && STATE
                .compare_exchange(FREE, HELD, Acquire, Relaxed)
                .is_err()
        {
            while STATE.swap(AWAITED, Acquire) != FREE {
                // Every way of waking leads to another try.
                let _ = futex::wait(&STATE, futex::Flags::PRIVATE, AWAITED, None);
            }
        }
        Self(PhantomData)
    }

    pub(crate) fn native_images(&self) -> &Nodes {
        &GUARDED.native_images
    }

    pub(super) fn begin_calling(&self) -> Option<Calling<'_>> {
        (!GUARDED.calling.replace(true)).then(|| Calling(&GUARDED.calling))
    }
}

impl Drop for LoadLock {
    fn drop(&mut self) {
        let depth = &thread::current().load_lock_depth;
        if depth.replace(depth.get() - 1) == 1 && STATE.swap(FREE, Release) == AWAITED {
            let _ = futex::wake(&STATE, futex::Flags::PRIVATE, 1);
        }
    }
}

impl Drop for Calling<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}

/// In the child of `fork`.
pub(crate) fn forget_other_threads() {
    if thread::current().load_lock_depth.get() == 0 {
        STATE.store(FREE, Relaxed);
        GUARDED.calling.set(false);
    }
}
