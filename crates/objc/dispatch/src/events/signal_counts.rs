//! How often each signal has arrived. Handlers write here, so there is no lock.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crate::base::futex;

/// One more than the highest signal.
pub const SIGNALS: usize = 65;

static ARRIVALS: [AtomicUsize; SIGNALS] = [const { AtomicUsize::new(0) }; SIGNALS];
/// Advances when the signal thread has something to do.
pub static CHANGES: AtomicU32 = AtomicU32::new(0);

pub fn wake_thread() {
    CHANGES.fetch_add(1, Release);
    futex::wake(&CHANGES, 1);
}

/// Counts one arrival, by the program's number for the signal. Safe in a signal handler.
pub fn delivered(signal: c_int) {
    if let Some(arrivals) = ARRIVALS.get(signal as usize) {
        arrivals.fetch_add(1, Release);
        wake_thread();
    }
}

pub fn arrivals(signal: c_int) -> usize {
    ARRIVALS[signal as usize].load(Acquire)
}
