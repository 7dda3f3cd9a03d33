//! Locks for critical sections of a few instructions.
//!
//! Taking one costs a single atomic instruction, or none until the process starts a thread.
//! They are re-entrant, because some holders must call a class's own `-retain`.

use std::cell::RefMut;
use std::marker::PhantomData;

use super::sync::Ordering::{Acquire, Relaxed, Release};
use super::sync::{
    AtomicU32, AtomicUsize, Held, Rank, Ranked, RefCell, futex, single_threaded, spin_until,
};
use crate::thread;

/// A lock and its data on a cache line of their own. The data is made on first use, so a static
/// one is all zeros and costs nothing at launch.
#[repr(align(64))]
pub struct SpinLock<T> {
    holder: AtomicUsize,
    data: RefCell<Option<T>>,
    rank: Ranked,
}

// SAFETY: only the thread in `holder` reaches the data.
unsafe impl<T: Send> Sync for SpinLock<T> {}

pub struct SpinGuard<'a, T> {
    taken: Taken<'a, T>,
    _held: Held,
}

/// A guard whose place in the lock order is answered for by whoever keeps it.
struct Taken<'a, T> {
    lock: &'a SpinLock<T>,
    outermost: bool,
    stays_on_thread: PhantomData<*const ()>,
}

impl<T> SpinLock<T> {
    pub const fn new(rank: Rank) -> Self {
        Self {
            holder: AtomicUsize::new(0),
            data: RefCell::new(None),
            rank: Ranked::new(rank),
        }
    }

    #[inline(always)]
    pub fn lock(&self) -> SpinGuard<'_, T> {
        self.lock_after(None)
    }

    /// Lets another thread go first while `gate` is not zero.
    #[inline(always)]
    fn lock_after(&self, gate: Option<&AtomicU32>) -> SpinGuard<'_, T> {
        SpinGuard {
            _held: self.rank.hold(),
            taken: self.take(gate),
        }
    }

    #[inline(always)]
    fn take(&self, gate: Option<&AtomicU32>) -> Taken<'_, T> {
        let me = thread::id();
        let outermost = if single_threaded() {
            let free = self.holder.load(Relaxed) == 0;
            self.holder.store(me, Relaxed);
            free
        } else {
            let is_open = gate.is_none_or(|gate| gate.load(Relaxed) == 0);
            is_open && self.try_take(me) || self.take_unless_held_by(me, gate)
        };
        Taken {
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
        debug_assert_eq!(self.taken.lock.holder.load(Relaxed), thread::id());
        RefMut::map(
            self.taken.lock.data.borrow_mut(),
            Option::get_or_insert_default,
        )
    }
}

impl<T> Drop for Taken<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.outermost {
            self.lock.holder.store(0, Release);
        }
    }
}

/// A model has time for only a few.
const STRIPE_BITS: u32 = if cfg!(test) { 1 } else { 8 };

/// Many locks, one chosen by address, so that unrelated objects rarely meet.
pub struct Striped<T> {
    stripes: [SpinLock<T>; 1 << STRIPE_BITS],
    /// Non-zero while a thread collects every stripe. The locks are unfair, so without this it
    /// would wait a turn of the scheduler for each one that a busy thread keeps taking.
    wanted_whole: AtomicU32,
}

impl<T> Striped<T> {
    pub const fn new(rank: Rank) -> Self {
        let mut stripes = [const { SpinLock::new(Rank::Leaf) }; 1 << STRIPE_BITS];
        let mut index = 0;
        while index < 1 << STRIPE_BITS {
            stripes[index].rank = Ranked::new(rank);
            index += 1;
        }
        Self {
            stripes,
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
            _held: self.stripes[0].rank.hold(),
            guards: self
                .stripes
                .iter()
                .map(|stripe| stripe.take(None))
                .collect(),
            wanted_whole: &self.wanted_whole,
        }
    }

    /// Takes one stripe after another.
    pub fn each(&self) -> impl Iterator<Item = SpinGuard<'_, T>> {
        self.stripes.iter().map(SpinLock::lock)
    }
}

pub struct AllStripes<'a, T> {
    guards: Vec<Taken<'a, T>>,
    _held: Held,
    wanted_whole: &'a AtomicU32,
}

impl<T> Drop for AllStripes<'_, T> {
    fn drop(&mut self) {
        self.guards.clear();
        self.wanted_whole.store(0, Relaxed);
        let _ = futex::wake(self.wanted_whole, futex::Flags::PRIVATE, i32::MAX as u32);
    }
}
