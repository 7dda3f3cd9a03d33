//! Clocks, deadlines, and their C form.

use std::time::Duration;

const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Clock {
    /// Time since boot, without the machine's sleep: `mach_absolute_time`.
    Uptime,
    /// Time since boot, with the machine's sleep.
    Continuous,
    /// The calendar, which can be set.
    Wall,
}

impl Clock {
    pub fn id(self) -> libc::clockid_t {
        match self {
            Self::Uptime => libc::CLOCK_MONOTONIC,
            Self::Continuous => libc::CLOCK_BOOTTIME,
            Self::Wall => libc::CLOCK_REALTIME,
        }
    }

    /// In nanoseconds.
    pub fn now(self) -> u64 {
        let mut now = timespec(0);
        // SAFETY: the call fills in the structure.
        unsafe { libc::clock_gettime(self.id(), &mut now) };
        nanoseconds(&now) as u64
    }
}

pub fn nanoseconds(time: &libc::timespec) -> i128 {
    i128::from(time.tv_sec) * i128::from(NANOSECONDS_PER_SECOND) + i128::from(time.tv_nsec)
}

pub fn timespec(nanoseconds: u64) -> libc::timespec {
    libc::timespec {
        tv_sec: (nanoseconds / NANOSECONDS_PER_SECOND) as i64,
        tv_nsec: (nanoseconds % NANOSECONDS_PER_SECOND) as i64,
    }
}

/// The moment when a clock reaches a reading, however it is set meanwhile.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Deadline {
    pub clock: Clock,
    pub nanoseconds: u64,
}

impl Deadline {
    /// For a wait that only asks.
    pub const PAST: Self = Self {
        clock: Clock::Uptime,
        nanoseconds: 0,
    };

    pub fn after(delay: Duration) -> Self {
        let delay = delay.as_nanos().try_into().unwrap_or(u64::MAX);
        Self {
            clock: Clock::Uptime,
            nanoseconds: Clock::Uptime.now().saturating_add(delay),
        }
    }

    pub fn has_passed(self) -> bool {
        self.nanoseconds == 0 || self.clock.now() >= self.nanoseconds
    }
}

/// `dispatch_time_t`, in nanoseconds. Its top bits name the clock: `0` for uptime, `10` for
/// continuous time, and `11` for the calendar, whose reading is negated.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Time(u64);

impl Time {
    pub const NOW: Self = Self(0);
    pub const FOREVER: Self = Self(!0);
    const WALL_NOW: Self = Self(!1);
    const CONTINUOUS: u64 = 1 << 63;
    const LARGEST: i128 = (1 << 62) - 1;

    pub fn new(clock: Clock, reading: i128) -> Self {
        // The smallest readings would be mistaken for the constants.
        let value = reading.max(3) as u64;
        match clock {
            _ if reading > Self::LARGEST => Self::FOREVER,
            Clock::Wall => Self(value.wrapping_neg()),
            Clock::Continuous => Self(value | Self::CONTINUOUS),
            Clock::Uptime => Self(value),
        }
    }

    /// None for forever.
    pub fn deadline(self) -> Option<Deadline> {
        let (clock, reading) = match self.0 >> 62 {
            _ if self == Self::FOREVER => return None,
            _ if self == Self::WALL_NOW => (Clock::Wall, 0),
            3 => (Clock::Wall, self.0.wrapping_neg()),
            2 => (Clock::Continuous, self.0 & !Self::CONTINUOUS),
            _ => (Clock::Uptime, self.0),
        };
        let nanoseconds = if reading == 0 { clock.now() } else { reading };
        Some(Deadline { clock, nanoseconds })
    }
}

/// The deadline of a wait, for which no clock is read if it is now.
impl From<Time> for Option<Deadline> {
    fn from(time: Time) -> Self {
        if time == Time::NOW {
            Some(Deadline::PAST)
        } else {
            time.deadline()
        }
    }
}
