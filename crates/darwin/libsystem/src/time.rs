//! Clocks, timers and sleeping.

use std::time::Duration;

use libc::{timespec, timeval};

use crate::prelude::*;
use crate::threads::cancel;
use crate::threads::futex::to_timespec;

/// Darwin's monotonic clocks count sleep; its uptime clocks do not.
const CLOCKS: Values = Values(rows! {
    CLOCK_REALTIME = 0, CLOCK_MONOTONIC = 6 => libc::CLOCK_BOOTTIME,
    CLOCK_MONOTONIC_RAW = 4 => libc::CLOCK_BOOTTIME, CLOCK_MONOTONIC_RAW_APPROX = 5 => libc::CLOCK_BOOTTIME,
    CLOCK_UPTIME_RAW = 8 => libc::CLOCK_MONOTONIC, CLOCK_UPTIME_RAW_APPROX = 9 => libc::CLOCK_MONOTONIC,
    CLOCK_PROCESS_CPUTIME_ID = 12, CLOCK_THREAD_CPUTIME_ID = 16,
});

/// Darwin's `timeval`. The host can fill one in, but must not read its uninitialised padding.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Microtime {
    tv_sec: i64,
    tv_usec: i32,
}
layout! { Microtime = "struct timeval", 16, tv_usec @ 8 }

zeroed!(timespec);

impl From<Microtime> for timeval {
    fn from(time: Microtime) -> Self {
        Self {
            tv_sec: time.tv_sec,
            tv_usec: time.tv_usec.into(),
        }
    }
}

impl From<Microtime> for timespec {
    fn from(time: Microtime) -> Self {
        Self {
            tv_sec: time.tv_sec,
            tv_nsec: i64::from(time.tv_usec) * 1000,
        }
    }
}

fn host_clock(clock: c_int) -> Result<c_int> {
    CLOCKS.to_host(clock).ok_or(INVALID)
}

extern "C" fn clock_gettime(clock: c_int, time: Ptr<timespec>) -> c_int {
    status(|| check(linked!(clock_gettime(host_clock(clock)?, time) -> c_int)))
}

extern "C" fn clock_gettime_nsec_np(clock: c_int) -> i64 {
    let mut time = timespec::zeroed();
    clock_gettime(clock, Ptr::from(&mut time));
    time.tv_sec * 1_000_000_000 + time.tv_nsec
}

extern "C" fn clock_getres(clock: c_int, resolution: Ptr<timespec>) -> c_int {
    status(|| sys!(SYS_clock_getres, host_clock(clock)?, resolution))
}

extern "C" fn clock_settime(clock: c_int, time: Ptr<timespec>) -> c_int {
    status(|| sys!(SYS_clock_settime, host_clock(clock)?, time))
}

extern "C" fn settimeofday(time: Ptr<Microtime>, zone: Ptr<()>) -> c_int {
    status(|| {
        sys!(
            SYS_settimeofday,
            time.get().map(timeval::from).as_ref(),
            zone
        )
    })
}

extern "C" fn setitimer(which: c_int, new: Ptr<[Microtime; 2]>, old: Ptr<[Microtime; 2]>) -> c_int {
    status(|| {
        sys!(
            SYS_setitimer,
            which,
            new.get().map(|new| new.map(timeval::from)).as_ref(),
            old
        )
    })
}

/// glibc's refuses a second or more.
extern "C" fn ualarm(delay: c_uint, interval: c_uint) -> c_uint {
    const SECOND: c_uint = 1_000_000;
    let split = |time: c_uint| Microtime {
        tv_sec: (time / SECOND).into(),
        tv_usec: (time % SECOND) as i32,
    };
    let (mut new, mut old) = ([interval, delay].map(split), [split(0); 2]);
    setitimer(libc::ITIMER_REAL, Ptr::from(&mut new), Ptr::from(&mut old));
    (old[1].tv_sec * i64::from(SECOND) + i64::from(old[1].tv_usec)) as c_uint
}

/// Leaves in `left` the time that an interruption saved.
fn sleep_for(left: &mut timespec) -> Result<usize> {
    let left = Ptr::from(left);
    crate::signal::internal::resuming(|| sys!(SYS_nanosleep, left, left))
}

extern "C" fn nanosleep(time: Ptr<timespec>, unslept: Ptr<timespec>) -> c_int {
    status(|| {
        let mut left = time.read()?;
        sleep_for(&mut left).inspect_err(|_| unslept.set(left))
    })
}

/// Sleeps, unless one of the program's handlers interrupts.
pub fn pause_for(duration: Duration) -> Result<()> {
    sleep_for(&mut to_timespec(duration)).map(drop)
}

extern "C" fn usleep(microseconds: c_uint) -> c_int {
    status(|| pause_for(Duration::from_micros(microseconds.into())))
}

/// A part of a second that is left counts as a whole one.
extern "C" fn sleep(seconds: c_uint) -> c_uint {
    let mut left = to_timespec(Duration::from_secs(seconds.into()));
    match sleep_for(&mut left).map_err(Errno::fail::<c_int>) {
        Ok(_) => 0,
        Err(_) => seconds.min((left.tv_sec + i64::from(left.tv_nsec > 0)) as c_uint),
    }
}

extern "C-unwind" fn sleep_as_point(seconds: c_uint) -> c_uint {
    let left = cancel::point(|| sleep(seconds));
    cancel::pthread_testcancel();
    left
}

exports! {
    host(c"libc.so.6"): [time, clock, gettimeofday, timespec_get, ftime, times],
    own: [
        clock_gettime, clock_gettime_nsec_np, clock_getres, clock_settime, settimeofday, setitimer,
        ualarm,
    ],
    named: [
        "nanosleep" => cancellable!(nanosleep), "usleep" => cancellable!(usleep),
        "getitimer" => kernel!(SYS_getitimer), "nanosleep$NOCANCEL" => nanosleep,
        "sleep" => sleep_as_point, "sleep$NOCANCEL" => sleep, "usleep$NOCANCEL" => usleep,
    ],
}
