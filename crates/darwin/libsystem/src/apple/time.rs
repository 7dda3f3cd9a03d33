//! Mach's clocks. As on an Intel Mac, one tick is one nanosecond.

use std::ffi::c_int;
use std::time::Duration;

use libc::{CLOCK_BOOTTIME, CLOCK_MONOTONIC, CLOCK_MONOTONIC_COARSE, CLOCK_REALTIME};

use super::port::{self, ABORTED, FIRST_CLOCK, HOST, INVALID_ARGUMENT, Port, SUCCESS, Status};
use crate::pointer::Ptr;
use crate::signal::internal::resuming;
use crate::sys;
use crate::threads::futex::{read_clock, to_timespec};

/// The host's clock for `SYSTEM_CLOCK` and for `CALENDAR_CLOCK`.
const SERVICES: [c_int; 2] = [CLOCK_MONOTONIC, CLOCK_REALTIME];

extern "C" fn ticks<const CLOCK: c_int>() -> u64 {
    read_clock(CLOCK).as_nanos() as u64
}

extern "C" fn mach_timebase_info(ratio: Ptr<[u32; 2]>) -> Status {
    ratio.set([1, 1]);
    SUCCESS
}

extern "C" fn mach_wait_until(deadline: u64) -> Status {
    let time = to_timespec(Duration::from_nanos(deadline));
    let (clock, flags) = (CLOCK_MONOTONIC, libc::TIMER_ABSTIME);
    let slept = resuming(|| sys!(SYS_clock_nanosleep, clock, flags, &time, 0));
    slept.map_or(ABORTED, |_| SUCCESS)
}

extern "C" fn host_get_clock_service(host: Port, clock: u32, result: Ptr<Port>) -> Status {
    port::call_on(host, HOST, || {
        SERVICES.get(clock as usize).ok_or(INVALID_ARGUMENT)?;
        result.set(FIRST_CLOCK + (clock << 8));
        Ok(())
    })
}

extern "C" fn clock_get_time(clock: Port, result: Ptr<[u32; 2]>) -> Status {
    port::call(|| {
        let service = SERVICES.get((clock.wrapping_sub(FIRST_CLOCK) >> 8) as usize);
        let now = read_clock(*service.ok_or(INVALID_ARGUMENT)?);
        result.set([now.as_secs() as u32, now.subsec_nanos()]);
        Ok(())
    })
}

objrun_exports::exports! {
    own: [mach_timebase_info, mach_wait_until, host_get_clock_service, clock_get_time],
    named: [
        "mach_absolute_time" => ticks::<CLOCK_MONOTONIC>,
        "mach_approximate_time" => ticks::<CLOCK_MONOTONIC_COARSE>,
        "mach_continuous_time" => ticks::<CLOCK_BOOTTIME>,
        "mach_continuous_approximate_time" => ticks::<CLOCK_BOOTTIME>,
    ],
}
