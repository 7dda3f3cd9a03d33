//! Sources: events, delivered to a handler on a queue.
//!
//! Events merge into `pending` until the handler takes them. At most one delivery is on the target
//! queue at a time, so handlers never overlap, and a descriptor is watched only between deliveries.
//!
//! Handlers run and are dropped outside the source's lock.

use std::ffi::c_int;
use std::io;
use std::os::fd::RawFd;
use std::sync::{Arc, Weak};
use std::time::Duration;

use objrun_locks::{Guard, Mutex, Rank};

use crate::base::dialect::Readable;
use crate::base::qos::Qos;
use crate::base::report;
use crate::base::sys::status;
use crate::base::time::Deadline;
use crate::events::files::{self, FileWatch};
use crate::events::measure::{left_in_file, room_in, waiting_in};
use crate::events::poller::{Direction, Readiness};
use crate::events::process::ExitWatch;
use crate::events::signals::SignalWatch;
use crate::events::timer::Timer;
use crate::queue::{Options, Queue, Suspension, Targeted};

/// The data of a [`Kind::ProcessExit`] event.
pub const PROCESS_EXIT: usize = 0x8000_0000;

/// How often the end of a file is looked at, if it cannot be watched.
const FILE_POLLING_PERIOD: Duration = Duration::from_millis(50);

/// What a source watches. Each says what the data of its events is.
pub enum Kind {
    /// The sum, the union or the last of the values given to [`Source::merge`].
    Add,
    Or,
    Replace,
    /// How many deadlines have passed. See [`Source::set_timer`].
    Timer,
    /// The bytes that can be read, which are none at the end of a pipe or socket. At the end of a
    /// regular file it is silent.
    Read(RawFd),
    /// The bytes that can be written.
    Write(RawFd),
    /// How often the signal, by the program's number, has arrived.
    Signal(c_int),
    ProcessExit(libc::pid_t),
    /// Which of the chosen [changes](files::WRITE) have happened.
    File(RawFd, u32),
    /// Nothing: a message waits.
    Port(Readable),
}

/// When a handler is called.
#[derive(Clone, Copy)]
pub enum Occasion {
    Event,
    /// Once, when the source has begun to watch.
    Registration,
    /// Once, after the last event, when a cancelled source has let go of its descriptor.
    Cancellation,
}

pub type Handler = Arc<dyn Fn(&Source) + Send + Sync>;

pub struct Source {
    kind: Kind,
    pub(crate) object: Targeted,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    suspension: Suspension,
    floor: Option<Qos>,
    handlers: [Option<Handler>; 3],
    is_registered: bool,
    is_cancelled: bool,
    /// Its descriptor is of no more use, and that has been reported.
    has_failed: bool,
    /// A delivery is queued or running.
    is_delivering: bool,
    pending: Option<usize>,
    /// The data of the latest delivery.
    data: usize,
    /// The timer's next deadline, and its interval in nanoseconds.
    schedule: Option<(Deadline, Option<u64>)>,
    /// The descriptor to read is a regular file's, which to epoll is always ready.
    is_regular: bool,
    watches: Watches,
}

/// What must be dropped for the source to stop watching.
#[derive(Default)]
struct Watches {
    readiness: Option<Readiness>,
    timer: Option<Timer>,
    file: Option<FileWatch>,
    _exit: Option<ExitWatch>,
    _signal: Option<SignalWatch>,
}

impl State {
    /// How many of the timer's deadlines have passed. Moves it on to the next.
    fn take_ticks(&mut self) -> usize {
        let Some((deadline, interval)) = &mut self.schedule else {
            return 0;
        };
        // The calendar may have been set back since the timer fired.
        let Some(late) = deadline.clock.now().checked_sub(deadline.nanoseconds) else {
            return 0;
        };
        let Some(interval) = *interval else {
            self.schedule = None;
            return 1;
        };
        let count = late / interval + 1;
        deadline.nanoseconds = deadline
            .nanoseconds
            .saturating_add(interval.saturating_mul(count));
        count as usize
    }
}

impl Source {
    /// It starts inactive. With no target, its handlers get a thread however busy the processors are.
    pub fn new(kind: Kind, target: Option<&Arc<Queue>>) -> io::Result<Arc<Self>> {
        let suspension = Suspension {
            inactive: true,
            depth: 0,
        };
        let source = Arc::new(Self {
            kind,
            object: Targeted::default(),
            state: Mutex::new(
                Rank::DispatchSource,
                State {
                    suspension,
                    ..State::default()
                },
            ),
        });
        source.set_target(target);
        // What can fail is done while there is a caller to tell.
        match source.kind {
            Kind::Signal(signal) => SignalWatch::check(signal)?,
            Kind::ProcessExit(..=0) => return Err(io::Error::from_raw_os_error(libc::EINVAL)),
            Kind::File(fd, _) => source.state.lock().watches.file = Some(source.watch_file(fd)?),
            _ => {}
        }
        Ok(source)
    }

    pub fn set_target(&self, target: Option<&Arc<Queue>>) {
        self.object.set_target(target);
    }

    /// The least class at which its handlers run.
    pub fn set_floor(&self, floor: Option<Qos>) {
        self.state.lock().floor = floor;
    }

    pub fn set_handler(self: &Arc<Self>, occasion: Occasion, handler: Option<Handler>) {
        let mut state = self.state.lock();
        let old = std::mem::replace(&mut state.handlers[occasion as usize], handler);
        self.advance(state);
        drop(old);
    }

    /// With no interval it fires once, and with no start never. Earlier deadlines are forgotten.
    pub fn set_timer(self: &Arc<Self>, start: Option<Deadline>, interval: Option<Duration>) {
        let interval = interval.map(|time| time.as_nanos().clamp(1, u64::MAX.into()) as u64);
        let mut state = self.state.lock();
        (state.watches.timer, state.pending) = (None, None);
        state.schedule = start.map(|deadline| (deadline, interval));
        self.advance(state);
    }

    pub(crate) fn control(self: &Arc<Self>, change: fn(&mut Suspension)) {
        let mut state = self.state.lock();
        change(&mut state.suspension);
        self.advance(state);
    }

    pub fn activate(self: &Arc<Self>) {
        self.control(Suspension::activate);
    }

    pub fn suspend(self: &Arc<Self>) {
        self.control(Suspension::suspend);
    }

    pub fn resume(self: &Arc<Self>) {
        self.control(Suspension::resume);
    }

    pub fn cancel(self: &Arc<Self>) {
        let mut state = self.state.lock();
        state.is_cancelled = true;
        self.advance(state);
    }

    /// Ends a source that its owner has let go of. Only one that was cancelled calls a handler again.
    pub fn abandon(self: &Arc<Self>) {
        let mut state = self.state.lock();
        let was_cancelled = std::mem::replace(&mut state.is_cancelled, true);
        let handlers = (!was_cancelled).then(|| std::mem::take(&mut state.handlers));
        self.advance(state);
        drop(handlers);
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.lock().is_cancelled
    }

    pub fn is_inactive(&self) -> bool {
        self.state.lock().suspension.inactive
    }

    /// The data of the event that is being handled.
    pub fn data(&self) -> usize {
        self.state.lock().data
    }

    pub fn merge(self: &Arc<Self>, value: usize) {
        let mut state = self.state.lock();
        let before = state.pending.unwrap_or(0);
        let merged = match self.kind {
            Kind::Add | Kind::Signal(_) => before.wrapping_add(value),
            Kind::Or => before | value,
            _ => value,
        };
        state.pending = (merged != 0).then_some(merged);
        self.advance(state);
    }

    /// Starts whatever the source's new state calls for.
    fn advance(self: &Arc<Self>, mut state: Guard<State>) {
        if state.is_cancelled {
            state.watches = Watches::default();
        }
        if !state.suspension.is_running() || state.is_delivering {
            return;
        }
        if !state.is_cancelled && !state.has_failed {
            let watched = self
                .register(&mut state)
                .and_then(|()| self.watch(&mut state));
            self.note_failure(&mut state, watched);
        }
        let has = |occasion: Occasion| state.handlers[occasion as usize].is_some();
        let is_due = match state.is_cancelled {
            true => state.handlers.iter().any(Option::is_some),
            false => has(Occasion::Registration) || has(Occasion::Event) && state.pending.is_some(),
        };
        if is_due {
            state.is_delivering = true;
            let (source, options) = (self.clone(), Options::enforcing(state.floor));
            drop(state);
            self.object
                .target()
                .submit_with((move || source.deliver()).into(), options);
        }
    }

    fn note_failure(&self, state: &mut State, outcome: io::Result<()>) {
        if let (Err(error), Kind::Read(fd) | Kind::Write(fd) | Kind::File(fd, _)) =
            (outcome, &self.kind)
        {
            (state.has_failed, state.watches) = (true, Watches::default());
            report(format_args!(
                "the source for descriptor {fd} has stopped: {error}"
            ));
        }
    }

    /// What is done once, at activation.
    fn register(self: &Arc<Self>, state: &mut State) -> io::Result<()> {
        if std::mem::replace(&mut state.is_registered, true) {
            return Ok(());
        }
        let source = Arc::downgrade(self);
        let merge = move |value| _ = source.upgrade().map(|source| source.merge(value));
        match self.kind {
            Kind::Signal(signal) => state.watches._signal = Some(SignalWatch::new(signal, merge)?),
            Kind::ProcessExit(id) => {
                state.watches._exit = Some(ExitWatch::new(id, move || merge(PROCESS_EXIT)))
            }
            Kind::Read(fd) => state.is_regular = status(fd)?.kind == libc::S_IFREG,
            Kind::File(..) => {
                // What happened before activation is no event.
                files::flush();
                state
                    .watches
                    .file
                    .as_mut()
                    .map(FileWatch::take_changes)
                    .transpose()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Asks for the next event, for the kinds that are asked for one at a time.
    fn watch(self: &Arc<Self>, state: &mut State) -> io::Result<()> {
        if state.pending.is_some()
            || state.watches.readiness.is_some()
            || state.watches.timer.is_some()
        {
            return Ok(());
        }
        let (fd, direction) = match &self.kind {
            Kind::Timer => {
                let deadline = state.schedule.map(|schedule| schedule.0);
                state.watches.timer =
                    deadline.map(|it| Timer::at(it, Self::firing(Arc::downgrade(self))));
                return Ok(());
            }
            &Kind::Read(fd) if state.is_regular => return self.follow_file(state, fd),
            &Kind::Read(fd) => (fd, Direction::Read),
            &Kind::Write(fd) => (fd, Direction::Write),
            Kind::Port(port) => (port.as_raw_fd(), Direction::Read),
            _ => return Ok(()),
        };
        state.watches.readiness = Some(Readiness::new(
            fd,
            direction,
            Self::firing(Arc::downgrade(self)),
        ));
        Ok(())
    }

    fn follow_file(self: &Arc<Self>, state: &mut State, fd: RawFd) -> io::Result<()> {
        if state.watches.file.is_none() && left_in_file(fd)? <= 0 {
            match self.watch_file(fd) {
                Ok(watch) => state.watches.file = Some(watch),
                Err(_) => {
                    let fire = Self::firing(Arc::downgrade(self));
                    state.watches.timer = Some(Timer::after(FILE_POLLING_PERIOD, fire));
                }
            }
        }
        // Measured once the watch is in place, so that no write is missed.
        state.pending = usize::try_from(left_in_file(fd)?)
            .ok()
            .filter(|&left| left > 0);
        Ok(())
    }

    fn watch_file(self: &Arc<Self>, fd: RawFd) -> io::Result<FileWatch> {
        let source = Arc::downgrade(self);
        // A waker may not take our lock, so it leaves that to the timers' thread.
        FileWatch::new(fd, move || {
            Timer::after(Duration::ZERO, Self::firing(source.clone())).detach()
        })
    }

    fn firing(source: Weak<Self>) -> impl FnOnce() + Send + 'static {
        move || _ = source.upgrade().map(|source| source.fire())
    }

    fn fire(self: &Arc<Self>) {
        let mut state = self.state.lock();
        if !state.is_cancelled && !state.has_failed {
            (state.watches.readiness, state.watches.timer) = (None, None);
            let measured = self.measure(&mut state);
            self.note_failure(&mut state, measured);
            self.advance(state);
        }
    }

    fn measure(&self, state: &mut State) -> io::Result<()> {
        let changes = state
            .watches
            .file
            .as_mut()
            .map_or(Ok(0), FileWatch::take_changes)?;
        state.pending = match self.kind {
            Kind::Read(fd) if !state.is_regular => Some(waiting_in(fd)?),
            Kind::Write(fd) => Some(room_in(fd)?),
            Kind::File(_, chosen) if state.is_registered && changes & chosen != 0 => {
                Some(state.pending.unwrap_or(0) | (changes & chosen) as usize)
            }
            // A timer is counted at its delivery, which may be several deadlines later.
            Kind::Timer | Kind::Port(_) => Some(0),
            _ => state.pending,
        };
        Ok(())
    }

    fn take_event(&self, state: &mut State) -> Option<usize> {
        let data = state.pending.take()?;
        match self.kind {
            Kind::Timer => Some(state.take_ticks()).filter(|&ticks| ticks > 0),
            _ => Some(data),
        }
    }

    fn deliver(self: &Arc<Self>) {
        let mut state = self.state.lock();
        debug_assert!(state.is_delivering);
        let mut finished = None;
        let handler = if !state.suspension.is_running() {
            None
        } else if state.is_cancelled {
            finished.insert(std::mem::take(&mut state.handlers))[Occasion::Cancellation as usize]
                .take()
        } else if let Some(handler) = state.handlers[Occasion::Registration as usize].take() {
            Some(handler)
        } else {
            self.take_event(&mut state).and_then(|data| {
                state.data = data;
                state.handlers[Occasion::Event as usize].clone()
            })
        };
        drop(state);
        if let Some(handler) = handler {
            handler(self);
        }
        drop(finished);
        let mut state = self.state.lock();
        state.is_delivering = false;
        self.advance(state);
    }
}
