//! Semaphores. Signalling takes no lock, so a signal handler may do it.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicIsize, AtomicU32};

use crate::base::futex;
use crate::base::time::Deadline;
use crate::pool;
use crate::queue::Targeted;

pub struct Semaphore {
    pub(crate) object: Targeted,
    /// Below zero, the number of waiters that no signal has yet chosen.
    value: AtomicIsize,
    /// Counts the signals that are on their way to waiters.
    wakeups: AtomicU32,
}

impl Semaphore {
    pub fn new(value: usize) -> Self {
        Self {
            object: Targeted::default(),
            value: AtomicIsize::new(value as isize),
            wakeups: AtomicU32::new(0),
        }
    }

    /// True if it woke a waiter.
    pub fn signal(&self) -> bool {
        let is_awaited = self.value.fetch_add(1, AcqRel) < 0;
        if is_awaited {
            // The waiter may free the semaphore as soon as it has this.
            let wakeups = &raw const self.wakeups;
            self.wakeups.fetch_add(1, Release);
            futex::wake(wakeups, 1);
        }
        is_awaited
    }

    /// False if the deadline passed first.
    #[inline]
    pub fn wait(&self, deadline: impl Into<Option<Deadline>>) -> bool {
        self.value.fetch_sub(1, AcqRel) > 0 || self.wait_slowly(deadline.into())
    }

    #[cold]
    fn wait_slowly(&self, deadline: Option<Deadline>) -> bool {
        if !deadline.is_some_and(Deadline::has_passed)
            && pool::blocking(|| self.take_wakeup(deadline))
        {
            return true;
        }
        let give_up = |value: isize| (value < 0).then_some(value + 1);
        // Otherwise a signal chose this waiter just as its time ran out.
        self.value.try_update(Relaxed, Relaxed, give_up).is_err() && self.take_wakeup(None)
    }

    fn take_wakeup(&self, deadline: Option<Deadline>) -> bool {
        while self
            .wakeups
            .try_update(Acquire, Relaxed, |count| count.checked_sub(1))
            .is_err()
        {
            if !futex::wait(&self.wakeups, 0, deadline) {
                return false;
            }
        }
        true
    }
}
