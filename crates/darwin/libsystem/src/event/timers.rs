//! `EVFILT_TIMER`. A queue has one timerfd for each clock in use, however many timers it has.

use std::collections::BTreeSet;
use std::time::Duration;

use objrun_dispatch::{Clock, Deadline};

use super::marks::own;
use super::types::{EV_ONESHOT, Event};
use crate::fd::Owned;
use crate::prelude::*;
use crate::threads::futex::to_timespec;

darwin! { u32:
    NOTE_SECONDS = 1, NOTE_USECONDS = 2, NOTE_NSECONDS = 4, NOTE_ABSOLUTE = 8,
    NOTE_MACH_CONTINUOUS_TIME = 0x80, NOTE_MACHTIME = 0x100,
}

/// When one timer fires next, and how often.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub next: Deadline,
    interval: Option<u64>,
}

impl Schedule {
    pub fn new(event: &Event) -> Result<Self> {
        let unit: u64 =
            match event.fflags & (NOTE_SECONDS | NOTE_USECONDS | NOTE_NSECONDS | NOTE_MACHTIME) {
                0 => 1_000_000,
                NOTE_SECONDS => 1_000_000_000,
                NOTE_USECONDS => 1_000,
                NOTE_NSECONDS | NOTE_MACHTIME => 1,
                _ => return Err(INVALID),
            };
        // To the host, a time of zero would mean "never".
        let time = unit
            .saturating_mul(u64::try_from(event.data).or(Err(INVALID))?)
            .max(1);
        let is_absolute = event.fflags & NOTE_ABSOLUTE != 0;
        let clock = match event.fflags {
            flags if flags & (NOTE_ABSOLUTE | NOTE_MACHTIME) == NOTE_ABSOLUTE => Clock::Wall,
            flags if flags & NOTE_MACH_CONTINUOUS_TIME != 0 => Clock::Continuous,
            _ => Clock::Uptime,
        };
        let nanoseconds = time.saturating_add(if is_absolute { 0 } else { clock.now() });
        let interval = (!is_absolute && !event.has(EV_ONESHOT)).then_some(time);
        Ok(Self {
            next: Deadline { clock, nanoseconds },
            interval,
        })
    }

    /// How often it has fired, if it has, and its schedule from then on.
    pub fn fired(mut self) -> Option<(u64, Option<Self>)> {
        let late = self.next.clock.now().checked_sub(self.next.nanoseconds)?;
        let Some(interval) = self.interval else {
            return Some((1, None));
        };
        let count = late / interval + 1;
        self.next.nanoseconds = self
            .next
            .nanoseconds
            .saturating_add(interval.saturating_mul(count));
        Some((count, Some(self)))
    }
}

/// The deadlines on one clock, with their notes.
pub struct Timers {
    /// Readable from the first deadline on.
    pub timer: Owned,
    clock: Clock,
    deadlines: BTreeSet<(u64, u64)>,
}

impl Timers {
    pub fn new(clock: Clock) -> Result<Self> {
        let timer = own(sys!(
            SYS_timerfd_create,
            clock.id(),
            libc::TFD_CLOEXEC | libc::TFD_NONBLOCK
        ))?;
        Ok(Self {
            timer,
            clock,
            deadlines: BTreeSet::new(),
        })
    }

    pub fn insert(&mut self, deadline: Deadline, number: u64) -> Result<()> {
        let entry = (deadline.nanoseconds, number);
        self.deadlines.insert(entry);
        if self.deadlines.first() == Some(&entry) {
            self.program()
        } else {
            Ok(())
        }
    }

    pub fn remove(&mut self, deadline: Deadline, number: u64) -> Result<()> {
        let entry = (deadline.nanoseconds, number);
        let was_first = self.deadlines.first() == Some(&entry);
        self.deadlines.remove(&entry);
        if was_first { self.program() } else { Ok(()) }
    }

    /// Takes out the notes whose deadlines have passed.
    pub fn expire(&mut self, mut expired: impl FnMut(u64)) -> Result<()> {
        let later = self.deadlines.split_off(&(self.clock.now(), u64::MAX));
        for (_, number) in std::mem::replace(&mut self.deadlines, later) {
            expired(number);
        }
        self.program()
    }

    fn program(&self) -> Result<()> {
        let first = self.deadlines.first().map_or(0, |entry| entry.0);
        let setting = [Duration::ZERO, Duration::from_nanos(first)].map(to_timespec);
        sys!(
            SYS_timerfd_settime,
            self.timer.0,
            libc::TFD_TIMER_ABSTIME,
            &setting,
            0
        )
        .map(drop)
    }
}
