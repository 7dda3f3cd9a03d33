//! Sleeping on a word. It takes no descriptor, and a wall-clock deadline follows the clock.

use std::sync::atomic::AtomicU32;

use libc::{FUTEX_BITSET_MATCH_ANY, FUTEX_CLOCK_REALTIME, FUTEX_PRIVATE_FLAG};

use super::sys::sys;
use super::time::{Clock, Deadline, timespec};

/// A futex cannot wait on the continuous clock, which is therefore read this often.
const CONTINUOUS_STEP: u64 = 1_000_000_000;

/// Sleeps while `word` is `seen`, and may return early. False, at once, if the deadline has passed.
pub fn wait(word: &AtomicU32, seen: u32, deadline: Option<Deadline>) -> bool {
    if deadline.is_some_and(Deadline::has_passed) {
        return false;
    }
    let mut operation = libc::FUTEX_WAIT_BITSET | FUTEX_PRIVATE_FLAG;
    let until = deadline.map(|Deadline { clock, nanoseconds }| match clock {
        Clock::Uptime => timespec(nanoseconds),
        Clock::Wall => {
            operation |= FUTEX_CLOCK_REALTIME;
            timespec(nanoseconds)
        }
        Clock::Continuous => {
            let left = nanoseconds.saturating_sub(clock.now());
            timespec(Clock::Uptime.now() + left.min(CONTINUOUS_STEP))
        }
    });
    let until = until.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: the word is live, and the time is null or a `timespec`. Each error is an early return.
    _ = unsafe {
        sys!(
            SYS_futex,
            word.as_ptr(),
            operation,
            seen,
            until,
            0,
            FUTEX_BITSET_MATCH_ANY
        )
    };
    true
}

pub const EVERYONE: i32 = i32::MAX;

/// Wakes up to `count` sleepers. One that is already awake may have freed the word.
pub fn wake(word: *const AtomicU32, count: i32) {
    // SAFETY: the kernel uses the address only as a name.
    _ = unsafe {
        sys!(
            SYS_futex,
            word,
            libc::FUTEX_WAKE | FUTEX_PRIVATE_FLAG,
            count
        )
    };
}
