//! Locks for critical sections of a few instructions.
//!
//! Taking one costs a single atomic instruction, or none until the process starts a thread.
//! They are re-entrant, because some holders must call a class's own `-retain`. A waiter spins,
//! then yields, then sleeps, so a holder that was preempted always gets to finish.

use std::cell::{RefCell, RefMut};
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use crate::thread;

/// Whether the process has never started a second thread.
#[inline(always)]
pub fn single_threaded() -> bool {
    unsafe extern "C" {
        safe static __libc_single_threaded: AtomicBool;
    }
    __libc_single_threaded.load(Relaxed)
}

/// Waits for something that another thread is about to do.
pub fn spin_until(mut done: impl FnMut() -> bool) {
    let mut attempts = 0u32;
    while !done() {
        match attempts {
            0..6 => (0..1 << attempts).for_each(|_| std::hint::spin_loop()),
            6..64 => std::thread::yield_now(),
            // Yielding does not let a holder of lower priority run.
            _ => std::thread::sleep(Duration::from_micros(50)),
        }
        attempts = attempts.saturating_add(1);
    }
}

/// A lock and its data on a cache line of their own. The data is made on first use, so a static
/// one is all zeros and costs nothing at launch.
#[repr(align(64))]
pub struct SpinLock<T> {
    holder: AtomicUsize,
    data: RefCell<Option<T>>,
}

// SAFETY: only the thread in `holder` reaches the data.
unsafe impl<T: Send> Sync for SpinLock<T> {}

pub struct SpinGuard<'a, T> {
    lock: &'a SpinLock<T>,
    outermost: bool,
    stays_on_thread: PhantomData<*const ()>,
}

impl<T> SpinLock<T> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> Self {
        Self {
            holder: AtomicUsize::new(0),
            data: RefCell::new(None),
        }
    }

    #[inline(always)]
    pub fn lock(&self) -> SpinGuard<'_, T> {
        let me = thread::id();
        let outermost = if single_threaded() {
            let free = self.holder.load(Relaxed) == 0;
            self.holder.store(me, Relaxed);
            free
        } else {
            self.try_take(me) || self.take_unless_held_by(me)
        };
        SpinGuard {
            lock: self,
            outermost,
            stays_on_thread: PhantomData,
        }
    }

    #[inline(always)]
    fn try_take(&self, me: usize) -> bool {
        self.holder
            .compare_exchange(0, me, Acquire, Relaxed)
            .is_ok()
    }

    #[cold]
    fn take_unless_held_by(&self, me: usize) -> bool {
        if self.holder.load(Relaxed) == me {
            return false;
        }
        spin_until(|| self.holder.load(Relaxed) == 0 && self.try_take(me));
        true
    }
}

impl<T: Default> SpinGuard<'_, T> {
    /// Borrows the data. End the borrow before calling code that may take the lock again.
    #[inline(always)]
    pub fn data(&self) -> RefMut<'_, T> {
        RefMut::map(self.lock.data.borrow_mut(), Option::get_or_insert_default)
    }
}

impl<T> Drop for SpinGuard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.outermost {
            self.lock.holder.store(0, Release);
        }
    }
}

const STRIPE_BITS: u32 = 8;

/// Many locks, one chosen by address, so that unrelated objects rarely meet.
pub struct Striped<T>([SpinLock<T>; 1 << STRIPE_BITS]);

impl<T> Striped<T> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> Self {
        Self([const { SpinLock::new() }; _])
    }

    #[inline(always)]
    pub fn stripe(&self, address: usize) -> &SpinLock<T> {
        &self.0[address.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (usize::BITS - STRIPE_BITS)]
    }

    #[inline(always)]
    pub fn lock(&self, address: usize) -> SpinGuard<'_, T> {
        self.stripe(address).lock()
    }

    /// Takes every stripe, in the order of their addresses.
    pub fn lock_all(&self) -> Vec<SpinGuard<'_, T>> {
        self.0.iter().map(SpinLock::lock).collect()
    }
}
