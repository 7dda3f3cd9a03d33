//! The lock over the list of native images. It is held while they are read, and is re-entrant,
//! since an observer of images may load another.
//!
//! No `+load` or constructor runs under it: any of them may call `dlopen` or `dlsym`, whose lock is
//! earlier in [the order](Rank).
//!
//! It is a bare futex word, so that the child of a `fork` can take it from a vanished thread.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rustix::thread::futex;

use crate::image::elf::Nodes;
use crate::support::sync::{Held, Rank};
use crate::thread;

const FREE: u32 = 0;
const HELD: u32 = 1;
const AWAITED: u32 = 2;
static STATE: AtomicU32 = AtomicU32::new(FREE);

/// Counts the announced changes, for threads to sleep on.
static CHANGES: AtomicU32 = AtomicU32::new(0);

struct Guarded(RefCell<Nodes>);

// SAFETY: it is reached only through a `NativeImagesLock`, which one thread has at a time.
unsafe impl Sync for Guarded {}

static GUARDED: Guarded = Guarded(RefCell::new(Nodes::new()));

pub(crate) struct NativeImagesLock {
    _held: Held,
    stays_on_thread: PhantomData<*const ()>,
}

impl NativeImagesLock {
    pub(crate) fn take() -> Self {
        let held = Rank::NativeImages.hold();
        let depth = &thread::current().native_images_lock_depth;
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
        Self {
            _held: held,
            stays_on_thread: PhantomData,
        }
    }

    /// By this thread.
    pub(crate) fn is_held() -> bool {
        thread::current().native_images_lock_depth.get() > 0
    }

    /// Lets go until a change is announced, or perhaps for less. The thread holds the lock only once.
    pub(crate) fn wait_for_change(self) -> Self {
        debug_assert_eq!(thread::current().native_images_lock_depth.get(), 1);
        let seen = CHANGES.load(Relaxed);
        drop(self);
        let _ = futex::wait(&CHANGES, futex::Flags::PRIVATE, seen, None);
        Self::take()
    }

    /// The caller holds the lock.
    pub(crate) fn announce_change() {
        debug_assert!(Self::is_held());
        CHANGES.fetch_add(1, Relaxed);
        let _ = futex::wake(&CHANGES, futex::Flags::PRIVATE, i32::MAX as u32);
    }

    pub(crate) fn native_images(&self) -> &RefCell<Nodes> {
        &GUARDED.0
    }
}

impl Drop for NativeImagesLock {
    fn drop(&mut self) {
        let depth = &thread::current().native_images_lock_depth;
        if depth.replace(depth.get() - 1) == 1 && STATE.swap(FREE, Release) == AWAITED {
            let _ = futex::wake(&STATE, futex::Flags::PRIVATE, 1);
        }
    }
}

/// In the child of `fork`.
pub(super) fn forget_other_threads() {
    if !NativeImagesLock::is_held() {
        STATE.store(FREE, Relaxed);
    }
    if let Ok(mut nodes) = NativeImagesLock::take().native_images().try_borrow_mut() {
        nodes.forget_other_threads();
    }
}
