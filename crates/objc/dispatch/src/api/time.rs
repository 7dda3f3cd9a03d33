//! `<dispatch/time.h>`.

use crate::base::time::{Clock, Deadline, Time, nanoseconds};

#[unsafe(no_mangle)]
extern "C" fn dispatch_time(base: Time, delta: i64) -> Time {
    let later = |Deadline { clock, nanoseconds }| {
        Time::new(clock, i128::from(nanoseconds) + i128::from(delta))
    };
    base.deadline().map_or(Time::FOREVER, later)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_walltime(base: Option<&libc::timespec>, delta: i64) -> Time {
    let base = base.map_or_else(|| Clock::Wall.now().into(), nanoseconds);
    Time::new(Clock::Wall, base + i128::from(delta))
}
