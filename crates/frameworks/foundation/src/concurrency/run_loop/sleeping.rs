//! The wait in the middle of a pass: one `ppoll`, on the mode's descriptors and an alarm.

use std::ffi::c_int;
use std::os::fd::{IntoRawFd, RawFd};
use std::time::Duration;

use rustix::event::{EventfdFlags, eventfd};
use smallvec::SmallVec;

use super::running::Running;
use super::schedule::Kind;
use crate::concurrency::{Moment, dispatch};
use crate::prelude::*;

/// How often a loop looks for work when no descriptor is free to tell it.
const POLLING_INTERVAL: Duration = Duration::from_millis(10);

const F_SETOWN_EX: c_int = 15;
const F_GETOWN_EX: c_int = 16;
const F_OWNER_TID: c_int = 0;

/// An eventfd that is marked with the thread that waits on it. The mark shows when the number has
/// become something else's, because the program closed every descriptor, or is a parent's after `fork`.
struct Counter {
    descriptor: RawFd,
    owner: [c_int; 2],
}

fn this_thread() -> [c_int; 2] {
    // SAFETY: it has no precondition.
    [F_OWNER_TID, unsafe { libc::gettid() }]
}

impl Counter {
    fn open() -> Option<Self> {
        let mut counter = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK).ok()?;
        // A program that has closed its standard streams means to open them again.
        if std::os::fd::AsRawFd::as_raw_fd(&counter) <= libc::STDERR_FILENO {
            counter = rustix::io::fcntl_dupfd_cloexec(&counter, libc::STDERR_FILENO + 1).ok()?;
        }
        let (descriptor, owner) = (counter.into_raw_fd(), this_thread());
        // SAFETY: the argument is a `struct f_owner_ex`.
        unsafe { libc::fcntl(descriptor, F_SETOWN_EX, &raw const owner) };
        Some(Self { descriptor, owner })
    }

    fn is_intact(&self) -> bool {
        let mut owner = [0; 2];
        // SAFETY: the argument is a `struct f_owner_ex`.
        unsafe { libc::fcntl(self.descriptor, F_GETOWN_EX, &raw mut owner) };
        owner == self.owner
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        if self.is_intact() {
            // SAFETY: it is still this one's descriptor.
            unsafe { libc::close(self.descriptor) };
        }
    }
}

/// How another thread interrupts the wait. A loop that never waits has no descriptor.
#[derive(Default)]
pub struct Alarm {
    counter: Option<Counter>,
    is_set: bool,
    has_rung: bool,
}

impl Alarm {
    pub fn is_set(&self) -> bool {
        self.is_set
    }

    /// Gives the descriptor to wait on, if one is free.
    fn set(&mut self) -> Option<RawFd> {
        self.is_set = true;
        self.counter
            .take_if(|counter| counter.owner != this_thread() || !counter.is_intact());
        self.counter = self.counter.take().or_else(Counter::open);
        Some(self.counter.as_ref()?.descriptor)
    }

    /// Has a waiting loop look again at what it should wait for.
    pub fn ring(&mut self) {
        let is_needed = self.is_set && !self.has_rung;
        if let Some(counter) = self
            .counter
            .as_ref()
            .filter(|it| is_needed && it.is_intact())
        {
            // SAFETY: it is an eventfd.
            unsafe { libc::eventfd_write(counter.descriptor, 1) };
            self.has_rung = true;
        }
    }

    fn clear(&mut self) {
        self.is_set = false;
        let has_rung = std::mem::take(&mut self.has_rung);
        if let Some(counter) = self
            .counter
            .as_ref()
            .filter(|it| has_rung && it.is_intact())
        {
            // SAFETY: it is an eventfd, which does not block.
            unsafe { libc::eventfd_read(counter.descriptor, &mut 0) };
        }
    }
}

const EVENTS: [(Readiness, i16); 2] = [
    (Readiness::READ, libc::POLLIN),
    (Readiness::WRITE, libc::POLLOUT),
];

fn request((fd, interest): (RawFd, Readiness)) -> libc::pollfd {
    let wanted = EVENTS.iter().filter(|(each, _)| interest.contains(*each));
    let events = wanted.map(|(_, event)| event).sum();
    libc::pollfd {
        fd,
        events,
        revents: 0,
    }
}

/// An interruption is as if nothing were ready.
fn poll(requests: &mut [libc::pollfd], timeout: Duration) {
    let timeout = libc::timespec {
        tv_sec: timeout.as_secs() as _,
        tv_nsec: timeout.subsec_nanos().into(),
    };
    let (start, count) = (requests.as_mut_ptr(), requests.len() as _);
    // SAFETY: there are that many requests.
    unsafe { libc::ppoll(start, count, &timeout, std::ptr::null()) };
}

/// That part of the interest which is ready now. `None` if the descriptor is not open.
pub(super) fn readiness(watched: (RawFd, Readiness)) -> Option<Readiness> {
    let mut requests = [request(watched)];
    poll(&mut requests, Duration::ZERO);
    let has = |events| requests[0].revents & events != 0;
    let ready = EVENTS
        .iter()
        .filter(|(_, event)| has(event | libc::POLLHUP | libc::POLLERR));
    (!has(libc::POLLNVAL)).then(|| ready.map(|(each, _)| *each).collect::<Readiness>() & watched.1)
}

pub(super) struct Events {
    pub main_queue: bool,
    pub sources: Vec<Retained<RunLoopSource>>,
}

impl Running<'_> {
    /// Returns when something is ready, a timer is due, the loop is woken or its time is up.
    pub(super) fn wait(&self, may_sleep: bool) -> Events {
        loop {
            let (events, until) = self.wait_once(may_sleep);
            if events.main_queue || !events.sources.is_empty() || until.has_come() {
                return events;
            }
        }
    }

    /// Also gives the moment until which it meant to wait.
    fn wait_once(&self, may_sleep: bool) -> (Events, Moment) {
        let serves_main_queue = self.run_loop.serves_main_queue(self.mode);
        let main_queue = serves_main_queue
            .then(dispatch::main_queue_descriptor)
            .flatten();
        let lacks_main_queue = serves_main_queue && main_queue.is_none();

        let mut schedule = self.run_loop.schedule();
        let (mut sources, mut requests): (Vec<_>, SmallVec<[_; 8]>) = schedule
            .items::<RunLoopSource>(self.mode, Kind::Source)
            .filter_map(|source| Some((request(source.watched()?), source)))
            .map(|(request, source)| (source.retained(), request))
            .unzip();
        let is_over = schedule.is_woken
            || schedule.runs.last().is_some_and(|run| run.is_stopped)
            || schedule.is_empty(self.mode) && !serves_main_queue;
        let next_timer = schedule.list(self.mode, Kind::Timer).keys().next();
        let until = match may_sleep && !is_over {
            true => next_timer.map_or(self.limit, |key| self.limit.min(Moment(key.order))),
            false => Moment::PAST,
        };
        let mut timeout = until.remaining();
        let alarm = (!timeout.is_zero()).then(|| schedule.alarm.set()).flatten();
        drop(schedule);

        if alarm.is_none() || lacks_main_queue {
            timeout = timeout.min(POLLING_INTERVAL);
        }
        let own = [main_queue, alarm].into_iter().flatten();
        requests.extend(own.map(|descriptor| request((descriptor, Readiness::READ))));
        if !requests.is_empty() || !timeout.is_zero() {
            poll(&mut requests, timeout);
            self.run_loop.schedule().alarm.clear();
        }
        if lacks_main_queue {
            dispatch::drain_main_queue();
        }

        let mut answers = requests.iter().map(|request| request.revents != 0);
        sources.retain(|_| answers.next() == Some(true));
        let main_queue = main_queue.is_some() && answers.next() == Some(true);
        (
            Events {
                main_queue,
                sources,
            },
            until,
        )
    }
}
