//! Sleeping on a word of memory. Everything here is safe in a signal handler.

use std::ffi::c_int;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use libc::{CLOCK_MONOTONIC, FUTEX_CLOCK_REALTIME, FUTEX_WAIT_BITSET, FUTEX_WAKE_BITSET, timespec};

use crate::errno::{Errno, INVALID, Result};
use crate::signal::internal::resuming;
use crate::{linked, sys};

pub const TIMED_OUT: Errno = Errno(libc::ETIMEDOUT);
pub const INTERRUPTED: Errno = Errno(libc::EINTR);
pub const EVERYONE: c_int = c_int::MAX;

/// Who can reach a word. The default, all bits zero, is that of Darwin's static initializers.
#[repr(i32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sharing {
    #[default]
    Private = 0,
    Processes = libc::FUTEX_PRIVATE_FLAG,
}

impl Sharing {
    /// From `PTHREAD_PROCESS_SHARED` or `PTHREAD_PROCESS_PRIVATE`.
    pub fn from_darwin(value: c_int) -> Result<Self> {
        match value {
            1 => Ok(Self::Processes),
            2 => Ok(Self::Private),
            _ => Err(INVALID),
        }
    }

    pub fn to_darwin(self) -> c_int {
        match self {
            Self::Processes => 1,
            Self::Private => 2,
        }
    }

    fn flag(self) -> c_int {
        self as c_int ^ libc::FUTEX_PRIVATE_FLAG
    }
}

/// When a wait gives up.
#[derive(Clone, Copy)]
pub enum Deadline {
    Never,
    /// A reading of `CLOCK_MONOTONIC`.
    Uptime(Duration),
    /// Time since the epoch.
    Calendar(Duration),
}

impl Deadline {
    pub fn after(wait: Duration) -> Self {
        Self::Uptime(uptime().saturating_add(wait))
    }
}

/// A reading of one of the host's clocks.
pub fn read_clock(clock: libc::clockid_t) -> Duration {
    let mut now = to_timespec(Duration::ZERO);
    linked!(clock_gettime(clock, &mut now) -> c_int);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

/// Time since boot, without sleep: the clock of `mach_absolute_time`.
pub fn uptime() -> Duration {
    read_clock(CLOCK_MONOTONIC)
}

/// A caller's time. A negative one has already passed.
pub fn from_timespec(time: timespec) -> Result<Duration> {
    if !(0..1_000_000_000).contains(&time.tv_nsec) {
        return Err(INVALID);
    }
    let seconds = u64::try_from(time.tv_sec);
    Ok(seconds.map_or(Duration::ZERO, |s| Duration::new(s, time.tv_nsec as u32)))
}

pub fn to_timespec(time: Duration) -> timespec {
    timespec {
        tv_sec: time.as_secs().try_into().unwrap_or(i64::MAX),
        tv_nsec: time.subsec_nanos().into(),
    }
}

/// Sleeps if `word` holds `expected`. Fails only with [`TIMED_OUT`] or [`INTERRUPTED`].
pub fn wait(word: &AtomicU32, expected: u32, sharing: Sharing, deadline: Deadline) -> Result<()> {
    wait_in(!0, word, expected, sharing, deadline)
}

/// As [`wait`], among the sleepers of `group`, which is a bit.
pub fn wait_in(
    group: u32,
    word: *const AtomicU32,
    expected: u32,
    sharing: Sharing,
    deadline: Deadline,
) -> Result<()> {
    let (clock, time) = match deadline {
        Deadline::Never => (0, None),
        Deadline::Uptime(time) => (0, Some(to_timespec(time))),
        Deadline::Calendar(time) => (FUTEX_CLOCK_REALTIME, Some(to_timespec(time))),
    };
    let operation = FUTEX_WAIT_BITSET | sharing.flag() | clock;
    let (word, time) = (word.addr(), time.as_ref());
    match resuming(|| sys!(SYS_futex, word, operation, expected, time, 0, group)) {
        Err(error @ (TIMED_OUT | INTERRUPTED)) => Err(error),
        _ => Ok(()),
    }
}

/// Wakes up to `count` sleepers and says how many there were. The word may already be freed.
pub fn wake(word: *const AtomicU32, count: c_int, sharing: Sharing) -> usize {
    wake_in(!0, word, count, sharing)
}

/// As [`wake`], among the sleepers of `group`.
pub fn wake_in(group: u32, word: *const AtomicU32, count: c_int, sharing: Sharing) -> usize {
    let operation = FUTEX_WAKE_BITSET | sharing.flag();
    sys!(SYS_futex, word.addr(), operation, count, 0, 0, group).unwrap_or(0)
}
