//! `EVFILT_SIGNAL`. Handlers count here, so there is no lock.

use std::sync::atomic::{AtomicI32, AtomicU32};

use super::active::{new_counter, raise};
use super::marks::Move;
use crate::prelude::*;
use crate::signal;

/// For one of the host's signals: a counter that every queue shares, its arrivals, and its notes.
struct Counted {
    fd: AtomicI32,
    arrivals: AtomicU32,
    notes: AtomicU32,
}

static SIGNALS: [Counted; 32] = [const {
    Counted {
        fd: AtomicI32::new(-1),
        arrivals: AtomicU32::new(0),
        notes: AtomicU32::new(0),
    }
}; 32];

/// Called in the signal's handler.
pub fn signal_arrived(signal: c_int) {
    let counted = &SIGNALS[signal as usize];
    counted.arrivals.fetch_add(1, Relaxed);
    raise(counted.fd.load(Relaxed));
}

pub fn follow(moved: &Move) {
    for counted in SIGNALS
        .iter()
        .filter(|it| it.fd.load(Relaxed) == moved.from)
    {
        counted.fd.store(moved.to(), Relaxed);
    }
}

pub fn forget_signals() {
    for (signal, counted) in (0..).zip(&SIGNALS) {
        counted.fd.store(-1, Relaxed);
        if counted.notes.swap(0, Relaxed) > 0 {
            _ = signal::action::count(signal, false);
        }
    }
}

/// One note's interest in a signal.
pub struct SignalWatch {
    signal: c_int,
    reported: u32,
}

impl SignalWatch {
    pub fn new(signal: c_int) -> Result<Self> {
        let counted = &SIGNALS[signal as usize];
        if counted.fd.load(Relaxed) < 0 {
            let made = new_counter()?;
            if counted
                .fd
                .compare_exchange(-1, made.0, Relaxed, Relaxed)
                .is_ok()
            {
                made.release();
            }
        }
        counted.notes.fetch_add(1, Relaxed);
        let watch = Self {
            signal,
            reported: counted.arrivals.load(Relaxed),
        };
        signal::action::count(signal, true).map(|()| watch)
    }

    /// It has an edge at each arrival, and is never reset.
    pub fn counter(&self) -> c_int {
        SIGNALS[self.signal as usize].fd.load(Relaxed)
    }

    /// The arrivals since the last call.
    pub fn take_arrivals(&mut self) -> u32 {
        let arrivals = SIGNALS[self.signal as usize].arrivals.load(Relaxed);
        arrivals.wrapping_sub(std::mem::replace(&mut self.reported, arrivals))
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        if SIGNALS[self.signal as usize].notes.fetch_sub(1, Relaxed) == 1 {
            _ = signal::action::count(self.signal, false);
        }
    }
}
