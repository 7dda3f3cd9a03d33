//! Darwin's futexes: `__ulock_wait`, which libc++ and Zig use, and `os_sync_wait_on_address`.
//!
//! A Linux futex compares 32 bits. A wait on 64 sleeps on a counter chosen by the address instead,
//! which every wake of such an address advances.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use super::futex::{self, Deadline, EVERYONE, Sharing};
use crate::errno::{Errno, INVALID, Result, UNSUPPORTED, status, to_darwin};

const WAKE_ALL: u32 = 0x100;
/// Return the negated error instead of setting `errno`.
const NO_ERRNO: u32 = 0x0100_0000;
const SHARED: u32 = 1;

static COUNTERS: [AtomicU32; 61] = [const { AtomicU32::new(0) }; 61];

#[derive(Clone, Copy)]
enum Word {
    Narrow(*const AtomicU32, Sharing),
    Wide(*const AtomicU64),
}

impl Word {
    fn new(address: usize, size: usize, shared: bool) -> Result<Self> {
        match (size, shared) {
            _ if address == 0 || !address.is_multiple_of(size) => Err(INVALID),
            (4, false) => Ok(Self::Narrow(address as _, Sharing::Private)),
            (4, true) => Ok(Self::Narrow(address as _, Sharing::Processes)),
            (8, false) => Ok(Self::Wide(address as _)),
            (8, true) => Err(UNSUPPORTED),
            _ => Err(INVALID),
        }
    }

    fn of_operation(operation: u32, address: usize) -> Result<Self> {
        match operation & 0xFF {
            code @ 1..=3 => Self::new(address, 4, code == 3),
            code @ (5 | 6) => Self::new(address, 8, code == 6),
            _ => Err(INVALID),
        }
    }

    fn counter(word: *const AtomicU64) -> &'static AtomicU32 {
        &COUNTERS[(word.addr() / 8) % COUNTERS.len()]
    }

    fn wait(self, expected: u64, deadline: Deadline) -> Result<()> {
        match self {
            Self::Narrow(word, sharing) => {
                // SAFETY: the caller keeps the word that it waits on.
                futex::wait(unsafe { &*word }, expected as u32, sharing, deadline)
            }
            Self::Wide(word) => {
                let counter = Self::counter(word);
                let seen = counter.load(SeqCst);
                // SAFETY: the caller keeps the word that it waits on.
                if unsafe { &*word }.load(SeqCst) != expected {
                    return Ok(());
                }
                futex::wait(counter, seen, Sharing::Private, deadline)
            }
        }
    }

    fn wake(self, all: bool) -> Result<()> {
        let woken = match self {
            Self::Narrow(word, how) => futex::wake(word, if all { EVERYONE } else { 1 }, how),
            Self::Wide(word) => {
                Self::counter(word).fetch_add(1, SeqCst);
                futex::wake(Self::counter(word), EVERYONE, Sharing::Private)
            }
        };
        (woken > 0).then_some(()).ok_or(Errno(libc::ENOENT))
    }
}

fn report(operation: u32, result: Result<()>) -> c_int {
    match result {
        Err(error) if operation & NO_ERRNO != 0 => -to_darwin(error.0),
        result => status(|| result),
    }
}

extern "C" fn __ulock_wait2(operation: u32, address: usize, value: u64, nanoseconds: u64) -> c_int {
    let deadline = match nanoseconds {
        0 => Deadline::Never,
        _ => Deadline::after(Duration::from_nanos(nanoseconds)),
    };
    let word = Word::of_operation(operation, address);
    report(operation, word.and_then(|word| word.wait(value, deadline)))
}

extern "C" fn __ulock_wait(operation: u32, address: usize, value: u64, microseconds: u32) -> c_int {
    __ulock_wait2(operation, address, value, u64::from(microseconds) * 1000)
}

extern "C" fn __ulock_wake(operation: u32, address: usize) -> c_int {
    let (word, all) = (Word::of_operation(operation, address), operation & WAKE_ALL);
    report(operation, word.and_then(|word| word.wake(all != 0)))
}

fn wait(address: usize, value: u64, size: usize, flags: u32, deadline: Deadline) -> c_int {
    status(|| Word::new(address, size, flags & SHARED != 0)?.wait(value, deadline))
}

extern "C" fn os_sync_wait_on_address(at: usize, value: u64, size: usize, flags: u32) -> c_int {
    wait(at, value, size, flags, Deadline::Never)
}

/// With a timeout in nanoseconds, or with a deadline by `mach_absolute_time`.
extern "C" fn wait_timed<const RELATIVE: bool>(
    address: usize,
    value: u64,
    size: usize,
    flags: u32,
    _clock: u32,
    time: u64,
) -> c_int {
    let deadline = match Duration::from_nanos(time) {
        Duration::ZERO => return INVALID.fail(),
        time if RELATIVE => Deadline::after(time),
        time => Deadline::Uptime(time),
    };
    wait(address, value, size, flags, deadline)
}

extern "C" fn wake<const ALL: bool>(address: usize, size: usize, flags: u32) -> c_int {
    status(|| Word::new(address, size, flags & SHARED != 0)?.wake(ALL))
}

objrun_exports::exports! {
    own: [__ulock_wait, __ulock_wait2, __ulock_wake, os_sync_wait_on_address],
    named: [
        "os_sync_wait_on_address_with_timeout" => wait_timed::<true>,
        "os_sync_wait_on_address_with_deadline" => wait_timed::<false>,
        "os_sync_wake_by_address_any" => wake::<false>,
        "os_sync_wake_by_address_all" => wake::<true>,
    ],
}
