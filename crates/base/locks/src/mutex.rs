//! The standard mutex, with a rank.

use std::ops::{Deref, DerefMut};
use std::sync::{self, Condvar, PoisonError};
use std::time::Duration;

use crate::{Held, Rank, Ranked};

/// It is never poisoned: an exception may pass through a holder, and that harms nothing.
pub struct Mutex<T> {
    inner: sync::Mutex<T>,
    rank: Ranked,
}

pub struct Guard<'a, T> {
    inner: sync::MutexGuard<'a, T>,
    held: Held,
}

impl<T> Mutex<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        Self {
            inner: sync::Mutex::new(value),
            rank: Ranked::new(rank),
        }
    }

    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        let held = self.rank.hold();
        let inner = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
        Guard { inner, held }
    }
}

impl<T> Guard<'_, T> {
    /// Unlocks until `condition` is notified, or perhaps for less.
    #[inline]
    pub fn wait(self, condition: &Condvar) -> Self {
        let Self { inner, held } = self;
        let inner = (condition.wait(inner)).unwrap_or_else(PoisonError::into_inner);
        Self { inner, held }
    }

    /// The same, and says whether the time ran out.
    #[inline]
    pub fn wait_for(self, condition: &Condvar, time: Duration) -> (Self, bool) {
        let Self { inner, held } = self;
        let waited = condition.wait_timeout(inner, time);
        let (inner, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
        (Self { inner, held }, outcome.timed_out())
    }

    #[inline]
    pub fn wait_while(
        mut self,
        condition: &Condvar,
        mut must_wait: impl FnMut(&mut T) -> bool,
    ) -> Self {
        while must_wait(&mut self) {
            self = self.wait(condition);
        }
        self
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.inner
    }
}

/// For a struct that derives it. Such a lock is a [leaf](Rank::Leaf).
impl<T: Default> Default for Mutex<T> {
    fn default() -> Self {
        Self::new(Rank::Leaf, T::default())
    }
}
