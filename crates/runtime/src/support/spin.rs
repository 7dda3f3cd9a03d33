//! Locks for critical sections of a few instructions.
//!
//! Taking one costs a single atomic instruction, or none until the process starts a thread.
//! They are re-entrant, because some holders must call a class's own `-retain`. A waiter spins,
//! then yields, then sleeps, so a holder that was preempted always gets to finish.

use std::cell::{RefCell, RefMut};
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::time::Duration;

use rustix::thread::futex;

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
        self.lock_after(None)
    }

    /// Lets another thread go first while `gate` is not zero.
    #[inline(always)]
    fn lock_after(&self, gate: Option<&AtomicU32>) -> SpinGuard<'_, T> {
        let me = thread::id();
        let outermost = if single_threaded() {
            let free = self.holder.load(Relaxed) == 0;
            self.holder.store(me, Relaxed);
            free
        } else {
            let is_open = gate.is_none_or(|gate| gate.load(Relaxed) == 0);
            is_open && self.try_take(me) || self.take_unless_held_by(me, gate)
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
    fn take_unless_held_by(&self, me: usize, gate: Option<&AtomicU32>) -> bool {
        // The wait is bounded, since this thread may hold another lock that the first one needs.
        const PATIENCE: futex::Timespec = futex::Timespec {
            tv_sec: 0,
            tv_nsec: 100_000_000,
        };
        if self.holder.load(Relaxed) == me {
            return false;
        }
        if let Some(gate) = gate.filter(|gate| gate.load(Relaxed) != 0) {
            let _ = futex::wait(gate, futex::Flags::PRIVATE, 1, Some(&PATIENCE));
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
pub struct Striped<T> {
    stripes: [SpinLock<T>; 1 << STRIPE_BITS],
    /// Non-zero while a thread collects every stripe. The locks are unfair, so without this it
    /// would wait a turn of the scheduler for each one that a busy thread keeps taking.
    wanted_whole: AtomicU32,
}

impl<T> Striped<T> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> Self {
        Self {
            stripes: [const { SpinLock::new() }; _],
            wanted_whole: AtomicU32::new(0),
        }
    }

    #[inline(always)]
    fn index(address: usize) -> usize {
        address.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (usize::BITS - STRIPE_BITS)
    }

    #[inline(always)]
    pub fn lock(&self, address: usize) -> SpinGuard<'_, T> {
        self.stripes[Self::index(address)].lock_after(Some(&self.wanted_whole))
    }

    /// Takes the stripes of two addresses, in an order that cannot deadlock.
    pub fn lock_both(&self, mut addresses: [usize; 2]) -> [SpinGuard<'_, T>; 2] {
        addresses.sort_by_key(|&address| Self::index(address));
        let first = self.lock(addresses[0]);
        [self.stripes[Self::index(addresses[1])].lock(), first]
    }

    /// Takes every stripe, in the order of their addresses and ahead of other threads.
    pub fn lock_all(&self) -> AllStripes<'_, T> {
        self.wanted_whole.store(1, Relaxed);
        AllStripes {
            guards: self.stripes.iter().map(SpinLock::lock).collect(),
            wanted_whole: &self.wanted_whole,
        }
    }

    /// Takes one stripe after another.
    pub fn each(&self) -> impl Iterator<Item = SpinGuard<'_, T>> {
        self.stripes.iter().map(SpinLock::lock)
    }
}

pub struct AllStripes<'a, T> {
    guards: Vec<SpinGuard<'a, T>>,
    wanted_whole: &'a AtomicU32,
}

impl<T> Drop for AllStripes<'_, T> {
    fn drop(&mut self) {
        self.guards.clear();
        self.wanted_whole.store(0, Relaxed);
        let _ = futex::wake(self.wanted_whole, futex::Flags::PRIVATE, i32::MAX as u32);
    }
}
