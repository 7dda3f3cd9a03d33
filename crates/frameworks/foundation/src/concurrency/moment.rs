//! Deadlines, on the clock that nobody can set.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::{Condvar, MutexGuard};
use rustix::time::{ClockId, clock_gettime};

use crate::prelude::*;

const NANOSECONDS: i64 = 1_000_000_000;

/// Nanoseconds on the monotonic clock. Arithmetic saturates, so the distant future never comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub i64);

fn read(clock: ClockId, epoch: i64) -> i64 {
    let time = clock_gettime(clock);
    (time.tv_sec - epoch).saturating_mul(NANOSECONDS) + time.tv_nsec
}

fn nanoseconds(seconds: f64) -> i64 {
    (seconds * NANOSECONDS as f64) as i64
}

/// The moment of the reference date. It stays put until the wall clock is set, so that dates and their
/// moments have the same order.
fn reference_moment() -> i64 {
    const SLACK: i64 = NANOSECONDS / 1000;
    static KNOWN: AtomicI64 = AtomicI64::new(i64::MIN);
    let before = Moment::now().0;
    let date = read(ClockId::Realtime, SECONDS_FROM_1970_TO_2001 as i64);
    let (earliest, latest) = (before - date, Moment::now().0 - date);
    let known = KNOWN.load(Relaxed);
    if (earliest..latest + SLACK).contains(&known) {
        return known;
    }
    KNOWN.store(latest, Relaxed);
    latest
}

impl Moment {
    pub const PAST: Self = Self(i64::MIN);
    pub const NEVER: Self = Self(i64::MAX);

    pub fn now() -> Self {
        Self(read(ClockId::Monotonic, 0))
    }

    /// When the wall clock will read that many seconds since 2001.
    pub fn at(date: f64) -> Self {
        match nanoseconds(date) {
            i64::MAX => Self::NEVER,
            date => Self(reference_moment().saturating_add(date)),
        }
    }

    /// Nil has passed.
    pub fn of(date: Option<&NSDate>) -> Self {
        date.map_or(Self::PAST, |date| {
            Self::at(date.timeIntervalSinceReferenceDate())
        })
    }

    /// What the wall clock will read, in seconds since 2001.
    pub fn date(self) -> f64 {
        self.seconds_since(Self(reference_moment()))
    }

    pub fn plus(self, seconds: f64) -> Self {
        Self(self.0.saturating_add(nanoseconds(seconds)))
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / NANOSECONDS as f64
    }

    pub fn has_come(self) -> bool {
        self <= Self::now()
    }

    pub fn remaining(self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(Self::now().0).max(0) as u64)
    }

    /// Waits to be notified until this moment, and says whether that happened.
    pub fn wait<T>(self, condition: &Condvar, guard: &mut MutexGuard<T>) -> bool {
        if self == Self::NEVER {
            condition.wait(guard);
            return true;
        }
        !condition.wait_for(guard, self.remaining()).timed_out()
    }
}
