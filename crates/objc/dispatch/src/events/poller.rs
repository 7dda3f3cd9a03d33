//! Waiting for descriptors: one epoll set, and a thread that sleeps in it.
//!
//! A descriptor is armed for one event at a time, so an idle one costs nothing. Where epoll cannot
//! serve (a regular file, a closed descriptor, or no descriptor free for the set), a timer polls.
//!
//! Jobs run and are dropped outside the lock.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::io;
use std::os::fd::RawFd;
use std::sync::Arc;
use std::time::Duration;

use libc::{EPOLL_CTL_ADD, EPOLL_CTL_DEL, EPOLL_CTL_MOD};
use objrun_locks::{Guard, Mutex, Rank};

use super::private::Private;
use super::timer::Timer;
use crate::base::job::Job;
use crate::base::per_process::{PerProcess, unique_number};
use crate::base::sys::{failed_with, poll_now, sys};
use crate::base::thread;

/// The most events that are taken from the kernel at once.
const BATCH: usize = 64;
const POLLING_PERIOD: Duration = Duration::from_millis(10);
/// What ends a wait in either direction. `poll` and epoll have the same bits.
const FAILURES: u32 = (libc::POLLERR | libc::POLLHUP | libc::POLLNVAL) as u32;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Read,
    Write,
}

impl Direction {
    fn events(self) -> u32 {
        match self {
            Self::Read => libc::EPOLLIN as u32,
            Self::Write => libc::EPOLLOUT as u32,
        }
    }
}

struct Waiter {
    number: u64,
    direction: Direction,
    job: Job,
}

/// All who wait for one descriptor, which epoll takes only once.
#[derive(Default)]
struct Entry {
    waiters: Vec<Waiter>,
    /// Names the latest arming, so that an event from an earlier one is known.
    arming: u32,
    polling: Option<Timer>,
}

#[derive(Default)]
struct Poller {
    set: Option<Arc<Private>>,
    entries: BTreeMap<RawFd, Entry>,
}

fn poller() -> Guard<'static, Poller> {
    static POLLER: PerProcess<Mutex<Poller>> =
        PerProcess::new(|| Mutex::new(Rank::DispatchPoller, Default::default()));
    POLLER.get().lock()
}

/// A request to run a job once, when a descriptor is ready, has ended or proves not to be open.
#[must_use = "dropping a request withdraws it"]
pub struct Readiness {
    fd: RawFd,
    number: u64,
}

impl Readiness {
    pub fn new(fd: RawFd, direction: Direction, job: impl Into<Job>) -> Self {
        let (mut poller, number, job) = (poller(), unique_number(), job.into());
        let waiters = &mut poller.entries.entry(fd).or_default().waiters;
        waiters.push(Waiter {
            number,
            direction,
            job,
        });
        poller.arm(fd, Duration::ZERO);
        Self { fd, number }
    }
}

impl Drop for Readiness {
    fn drop(&mut self) {
        let mut poller = poller();
        let withdrawn = poller.remove(self.fd, |waiter| waiter.number == self.number);
        if !withdrawn.is_empty()
            && !poller.entries.contains_key(&self.fd)
            && let Some(set) = poller.set.as_deref().and_then(Private::get)
        {
            // This fails only if the descriptor was closed or never in the set.
            _ = control(set, EPOLL_CTL_DEL, self.fd, 0, 0);
        }
        drop(poller);
    }
}

fn control(set: RawFd, operation: c_int, fd: RawFd, events: u32, arming: u32) -> io::Result<usize> {
    let u64 = u64::from(arming) << 32 | u64::from(fd as u32);
    let event = libc::epoll_event { events, u64 };
    // SAFETY: the call reads the event.
    unsafe { sys!(SYS_epoll_ctl, set, operation, fd, &raw const event) }
}

impl Entry {
    fn events(&self) -> u32 {
        (self.waiters.iter()).fold(0, |all, waiter| all | waiter.direction.events())
    }

    /// Without a set that takes it, the descriptor is polled after `delay`.
    fn arm(&mut self, set: Option<RawFd>, fd: RawFd, delay: Duration) {
        let (events, arming) = (self.events(), unique_number() as u32);
        let is_armed = set.is_some_and(|set| {
            let control = |how| control(set, how, fd, events | libc::EPOLLONESHOT as u32, arming);
            // A descriptor stays in the set, disarmed, after its event.
            let changed = control(EPOLL_CTL_MOD);
            changed.is_ok() || failed_with(&changed, libc::ENOENT) && control(EPOLL_CTL_ADD).is_ok()
        });
        let poll = move || deliver(fd, arming, poll_now(fd, events as i16) as u32);
        self.arming = arming;
        self.polling = (!is_armed).then(|| Timer::after(delay, poll));
    }
}

impl Poller {
    /// The set, which is made if there is none or the program has closed it.
    fn set(&mut self) -> Option<RawFd> {
        if let Some(set) = self.set.as_deref().and_then(Private::get) {
            return Some(set);
        }
        let was_lost = self.set.take().is_some();
        // SAFETY: only an integer is passed.
        let made = Private::open(|| unsafe { sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC) });
        if let Ok(set) = made.map(Arc::new) {
            self.set = Some(set.clone());
            thread::start("dispatch events", move || serve(&set));
        }
        let set = self.set.as_deref().and_then(Private::get);
        if was_lost {
            for (&fd, entry) in &mut self.entries {
                entry.arm(set, fd, Duration::ZERO);
            }
        }
        set
    }

    fn arm(&mut self, fd: RawFd, delay: Duration) {
        let set = self.set();
        if let Some(entry) = self.entries.get_mut(&fd) {
            entry.arm(set, fd, delay);
        }
    }

    fn remove(&mut self, fd: RawFd, chosen: impl Fn(&Waiter) -> bool) -> Vec<Waiter> {
        let Some(entry) = self.entries.get_mut(&fd) else {
            return Vec::new();
        };
        let removed = entry
            .waiters
            .extract_if(.., |waiter| chosen(waiter))
            .collect();
        if entry.waiters.is_empty() {
            self.entries.remove(&fd);
        }
        removed
    }
}

/// Runs the jobs that `events` satisfy, and arms the descriptor for the others.
fn deliver(fd: RawFd, arming: u32, events: u32) {
    let mut poller = poller();
    if poller
        .entries
        .get(&fd)
        .is_none_or(|entry| entry.arming != arming)
    {
        return;
    }
    let ready = poller.remove(fd, |waiter| {
        events & (waiter.direction.events() | FAILURES) != 0
    });
    if poller.entries.contains_key(&fd) {
        poller.arm(fd, POLLING_PERIOD);
    }
    drop(poller);
    ready.into_iter().for_each(|waiter| waiter.job.run());
}

/// A wait that is under way outlives the closing of its set, so the next event leads to a new one.
fn serve(set: &Private) {
    let mut events = [libc::epoll_event { events: 0, u64: 0 }; BATCH];
    while let Some(set) = set.get() {
        // SAFETY: the array has the length given. The call fails if it is interrupted or the set is lost.
        let count = unsafe { sys!(SYS_epoll_pwait, set, events.as_mut_ptr(), BATCH, -1i32) };
        for &libc::epoll_event { events, u64: name } in &events[..count.unwrap_or(0)] {
            deliver(name as RawFd, (name >> 32) as u32, events);
        }
    }
    let mut poller = poller();
    if !poller.entries.is_empty() {
        poller.set();
    }
}
