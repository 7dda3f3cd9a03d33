//! `<dispatch/time.h>`.

use std::time::{Duration, Instant};

/// `dispatch_time_t`, in nanoseconds. Its top bits name the clock: `0` for time since boot without
/// sleep, `10` for that with sleep, and `11` for the calendar, whose reading is negated.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Time(u64);

const WITH_SLEEP: u64 = 1 << 63;
const LARGEST: i128 = (1 << 62) - 1;

fn nanoseconds(time: &libc::timespec) -> i128 {
    i128::from(time.tv_sec) * 1_000_000_000 + i128::from(time.tv_nsec)
}

fn read(clock: libc::clockid_t) -> i128 {
    let mut now = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the call fills in the structure.
    unsafe { libc::clock_gettime(clock, &mut now) };
    nanoseconds(&now)
}

impl Time {
    pub const NOW: Self = Self(0);
    pub const FOREVER: Self = Self(!0);
    const CALENDAR_NOW: Self = Self(!1);

    /// The clock and its reading. None for forever.
    fn decode(self) -> Option<(libc::clockid_t, i128)> {
        let (clock, reading) = match self.0 >> 62 {
            _ if self == Self::FOREVER => return None,
            _ if self == Self::CALENDAR_NOW => (libc::CLOCK_REALTIME, 0),
            3 => (libc::CLOCK_REALTIME, self.0.wrapping_neg()),
            2 => (libc::CLOCK_BOOTTIME, self.0 & !WITH_SLEEP),
            _ => (libc::CLOCK_MONOTONIC, self.0),
        };
        Some((
            clock,
            if reading == 0 {
                read(clock)
            } else {
                reading.into()
            },
        ))
    }

    fn encode(clock: libc::clockid_t, reading: i128) -> Self {
        // The smallest readings would be mistaken for the constants.
        let value = reading.max(3) as u64;
        match clock {
            _ if reading > LARGEST => Self::FOREVER,
            libc::CLOCK_REALTIME => Self(value.wrapping_neg()),
            libc::CLOCK_BOOTTIME => Self(value | WITH_SLEEP),
            _ => Self(value),
        }
    }

    /// How long until this time, by its clock's present reading. None for forever.
    pub fn remaining(self) -> Option<Duration> {
        let (clock, reading) = self.decode()?;
        Some(Duration::from_nanos((reading - read(clock)).max(0) as u64))
    }

    /// This time on the steady clock. Equal and past times keep their order.
    pub fn instant(self) -> Option<Instant> {
        static ORIGIN: std::sync::LazyLock<(i128, Instant)> =
            std::sync::LazyLock::new(|| (read(libc::CLOCK_MONOTONIC), Instant::now()));
        let (origin, at_origin) = *ORIGIN;
        match self.decode()? {
            (libc::CLOCK_MONOTONIC, reading) => {
                Some(at_origin + Duration::from_nanos((reading - origin).max(0) as u64))
            }
            _ => Some(Instant::now() + self.remaining()?),
        }
    }

    /// This time as a reading of `CLOCK_MONOTONIC`.
    pub fn timespec(self) -> Option<libc::timespec> {
        let time = self.remaining()? + Duration::from_nanos(read(libc::CLOCK_MONOTONIC) as u64);
        Some(libc::timespec {
            tv_sec: time.as_secs() as i64,
            tv_nsec: time.subsec_nanos().into(),
        })
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_time(base: Time, delta: i64) -> Time {
    let later = |(clock, reading)| Time::encode(clock, reading + i128::from(delta));
    base.decode().map_or(Time::FOREVER, later)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_walltime(base: Option<&libc::timespec>, delta: i64) -> Time {
    let base = base.map_or_else(|| read(libc::CLOCK_REALTIME), nanoseconds);
    Time::encode(libc::CLOCK_REALTIME, base + i128::from(delta))
}
