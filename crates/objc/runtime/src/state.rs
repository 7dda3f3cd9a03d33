//! The runtime lock, and what it guards.
//!
//! It guards every change to classes, categories, protocols and the image list. Sends, counts
//! and allocation never take it. No program code runs while it is held, so `+load`,
//! `+initialize`, resolvers and hooks may call anything.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicUsize, compiler_fence};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use crate::class::category::Unattached;
use crate::class::registry::Registry;
use crate::image::Images;
use crate::launch::{self, Loadables};
use crate::support::slab::Slab;
use crate::support::sync::{Held, Rank, single_threaded};

/// A reference to this proves that the runtime lock is held.
pub struct Runtime {
    /// In the order read: dependencies before their clients.
    pub images: Images,
    pub(crate) classes: Registry,
    pub(crate) slab: Slab,
    pub(crate) unattached_categories: Unattached,
    pub(crate) loadables: Loadables,
    pub(crate) image_observers: Vec<launch::ImageObserver>,
    /// Set once the launch images' categories are in. Later images attach theirs as they are read.
    pub(crate) did_initial_attach_categories: bool,
}

static LOCK: Mutex<()> = Mutex::new(());
static RUNTIME: Locked<Runtime> = Locked(UnsafeCell::new(Runtime {
    images: Images::new(),
    classes: Registry::new(),
    slab: Slab::new(),
    unattached_categories: Unattached::new(),
    loadables: Loadables::new(),
    image_observers: Vec::new(),
    did_initial_attach_categories: false,
}));

/// Takes the runtime lock, starting the runtime first if nothing has.
#[inline]
pub fn lock() -> RuntimeGuard {
    launch::start();
    lock_while_starting()
}

#[inline]
pub(crate) fn lock_while_starting() -> RuntimeGuard {
    // No program code runs under this lock, so a lone thread stays alone until it lets go.
    let held = Rank::Runtime.hold();
    let shared = (!single_threaded()).then(|| LOCK.lock().unwrap_or_else(PoisonError::into_inner));
    if IN_USE.load(Relaxed) != 0 {
        crate::fatal!("the runtime was re-entered, perhaps by a signal handler");
    }
    enter(shared, held)
}

/// For a debugger, which may have stopped any thread while it held the lock.
pub(crate) fn try_lock() -> Option<RuntimeGuard> {
    launch::start();
    let shared = match LOCK.try_lock() {
        Ok(guard) => guard,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => return None,
    };
    (IN_USE.load(Relaxed) == 0).then(|| enter(Some(shared), Rank::Runtime.hold_without_waiting()))
}

#[inline(always)]
fn enter(shared: Option<MutexGuard<'static, ()>>, held: Held) -> RuntimeGuard {
    IN_USE.store(1, Relaxed);
    compiler_fence(SeqCst);
    RuntimeGuard {
        _shared: shared,
        _held: held,
    }
}

static IN_USE: AtomicUsize = AtomicUsize::new(0);

pub struct RuntimeGuard {
    _shared: Option<MutexGuard<'static, ()>>,
    _held: Held,
}

impl Deref for RuntimeGuard {
    type Target = Runtime;

    #[inline(always)]
    fn deref(&self) -> &Runtime {
        // SAFETY: `IN_USE` lets there be only one guard.
        unsafe { &*RUNTIME.0.get() }
    }
}

impl DerefMut for RuntimeGuard {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Runtime {
        // SAFETY: as above.
        unsafe { &mut *RUNTIME.0.get() }
    }
}

impl Drop for RuntimeGuard {
    #[inline(always)]
    fn drop(&mut self) {
        IN_USE.store(0, Release);
    }
}

/// Data that lives elsewhere, such as in a class, but is guarded by the runtime lock.
#[derive(Default)]
pub struct Locked<T>(UnsafeCell<T>);

// SAFETY: there is one `Runtime`, and each access borrows it.
unsafe impl<T: Send> Sync for Locked<T> {}

impl<T> Locked<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    pub fn get<'a>(&'a self, _: &'a Runtime) -> &'a T {
        // SAFETY: no `get_mut` is live, since that would hold the runtime exclusively.
        unsafe { &*self.0.get() }
    }

    pub fn get_mut<'a>(&'a self, _: &'a mut Runtime) -> &'a mut T {
        // SAFETY: the exclusive borrow of the runtime rules out every other access.
        unsafe { &mut *self.0.get() }
    }
}
