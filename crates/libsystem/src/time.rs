//! `<time.h>` and `<sys/time.h>`, and sleeping.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use libc::{timespec, timeval, tm};

use crate::locale::Locale;
use crate::prelude::*;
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

/// Leaves in `left` the time that an interruption saved.
fn sleep_for(left: &mut timespec) -> Result<usize> {
    let left = Ptr::from(left);
    crate::signal::action::resuming(|| sys!(SYS_nanosleep, left, left))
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

/// Darwin's `_r` functions notice a change of `TZ`, and glibc's do not. With none set, `tzset` would
/// examine a file at each call.
fn follow_zone() {
    static WAS_SET: AtomicBool = AtomicBool::new(false);
    let is_set = !crate::stdlib::environment_variable(c"TZ").is_null();
    if is_set || WAS_SET.load(Relaxed) {
        WAS_SET.store(is_set, Relaxed);
        errno::preserved(|| host!(tzset()));
    }
}

extern "C" fn localtime_r(time: Ptr<i64>, into: Ptr<tm>) -> Ptr<tm> {
    follow_zone();
    host!(localtime_r(time, into) -> Ptr<tm>)
}

extern "C" fn ctime_r(time: Ptr<i64>, into: Ptr<u8>) -> Ptr<u8> {
    follow_zone();
    host!(ctime_r(time, into) -> Ptr<u8>)
}

/// Spells out BSD's `%+` and `%v`.
fn host_format(format: Text) -> CString {
    let (mut pieces, mut rest) = (Vec::new(), format.bytes());
    loop {
        let (piece, length): (&[u8], _) = match rest {
            [] => return joined(&pieces),
            [b'%', b'+', ..] => (b"%a %b %e %H:%M:%S %Z %Y", 2),
            [b'%', b'v', ..] => (b"%e-%b-%Y", 2),
            [b'%', _, ..] => (&rest[..2], 2),
            _ => (&rest[..1], 1),
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
}

/// Runs `work` on the host's form of `format`, which is nearly always the same string.
fn with_format<T>(format: Text, work: impl FnOnce(Text) -> T) -> T {
    let is_portable = !format
        .bytes()
        .windows(2)
        .any(|pair| pair == b"%+" || pair == b"%v");
    if is_portable {
        work(format)
    } else {
        work(host_format(format).as_c_str().into())
    }
}

extern "C" fn strftime(into: Ptr<u8>, room: usize, format: Text, time: Ptr<tm>) -> usize {
    with_format(
        format,
        |format| host!(strftime(into, room, format, time) -> usize),
    )
}

extern "C" fn strptime(text: Text, format: Text, time: Ptr<tm>) -> Text {
    with_format(format, |format| host!(strptime(text, format, time) -> Text))
}

crate::localized! {
    strftime_l(into: Ptr<u8>, room: usize, format: Text, time: Ptr<tm>; locale;) -> usize = strftime;
    strptime_l(text: Text, format: Text, time: Ptr<tm>; locale;) -> Text = strptime;
}

exports! {
    host(c"libc.so.6"): [
        time, clock, difftime, mktime, timegm, timelocal, gmtime, gmtime_r, localtime,
        asctime, asctime_r, ctime, tzset, tzname, timezone, daylight, gettimeofday,
        timespec_get, ftime, times, getdate, getdate_err,
    ],
    own: [
        clock_gettime, clock_gettime_nsec_np, clock_getres, clock_settime, settimeofday, setitimer,
        strftime, strftime_l, strptime, strptime_l, localtime_r, ctime_r, nanosleep, sleep, usleep,
    ],
    named: [
        "getitimer" => kernel!(SYS_getitimer), "nanosleep$NOCANCEL" => nanosleep,
        "sleep$NOCANCEL" => sleep, "usleep$NOCANCEL" => usleep,
    ],
}
