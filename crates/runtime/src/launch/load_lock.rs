//! The lock over the list of native images. It is held while they are read, and is re-entrant,
//! since an observer of images may load another.
//!
//! It comes after glibc's loader lock, which a thread inside `dlopen` holds and the launching thread
//! does not. So no `+load` or constructor runs under it: any of them may call `dlopen` or `dlsym`.
//!
//! It is a bare futex word, so that the child of a `fork` can take it from a vanished thread.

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

struct Guarded(Nodes);

// SAFETY: it is reached only through a `LoadLock`, which one thread has at a time.
unsafe impl Sync for Guarded {}

static GUARDED: Guarded = Guarded(Nodes::new(Vec::new()));

pub(crate) struct LoadLock(PhantomData<*const ()>);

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
        &GUARDED.0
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

/// In the child of `fork`.
pub(super) fn forget_other_threads() {
    if thread::current().load_lock_depth.get() == 0 {
        STATE.store(FREE, Relaxed);
    }
}
