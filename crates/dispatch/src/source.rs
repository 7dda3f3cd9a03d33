//! `<dispatch/source.h>`.
//!
//! Events merge into `pending` until the handler takes them. At most one delivery is on the target
//! queue at a time, so handlers never overlap, and a descriptor is watched only between deliveries.
//!
//! A source's lock comes before its target's and the monitor's. Handlers run without it.

use std::ffi::{c_int, c_short};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::block::{Block, BlockRef, Function};
use crate::events::{self, FileWatch};
use crate::monitor::{self, Ticket};
use crate::object::{Body, Context, Created, Object, Suspension, target_or_default};
use crate::queue::Queue;
use crate::time::Time;
use crate::{lock, misuse, signals};

const PROCESS_EXIT: usize = 0x8000_0000;

/// `dispatch_source_type_t` points at one of these.
#[repr(usize)]
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Add,
    Or,
    Replace,
    Timer,
    Read,
    Write,
    Signal,
    Process,
    File,
    /// Never fires: Linux has no such notice for an ordinary process.
    MemoryPressure,
    /// Cannot be created.
    MachPort,
}

macro_rules! kinds {
    ($($name:literal => $kind:ident),*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("_dispatch_source_type_", $name))]
            static TYPE: Kind = Kind::$kind;
        };
    )*};
}

kinds!("data_add" => Add, "data_or" => Or, "data_replace" => Replace, "timer" => Timer,
    "read" => Read, "write" => Write, "signal" => Signal, "proc" => Process, "vnode" => File,
    "memorypressure" => MemoryPressure, "mach_send" => MachPort, "mach_recv" => MachPort);

enum Handler {
    Block(Block),
    Function(Function),
}

const ON_EVENT: usize = 0;
const ON_CANCEL: usize = 1;
const ON_REGISTRATION: usize = 2;

pub struct Source {
    kind: Kind,
    handle: usize,
    mask: usize,
    pub context: Context,
    state: Mutex<State>,
}

struct State {
    target: Arc<Queue>,
    suspension: Suspension,
    handlers: [Option<Arc<Handler>>; 3],
    registered: bool,
    cancelled: bool,
    /// A delivery is queued or running.
    delivering: bool,
    pending: Option<usize>,
    /// What `dispatch_source_get_data` gives.
    data: usize,
    /// The monitor's request, and a count of those made, by which a withdrawn one is recognised.
    request: Option<Ticket>,
    requests: u64,
    /// The timer's next deadline and its interval.
    schedule: Option<(Instant, Option<Duration>)>,
    process: Option<File>,
    file: Option<FileWatch>,
}

impl State {
    fn withdraw(&mut self) {
        self.requests += 1;
        if let Some(ticket) = self.request.take() {
            monitor::withdraw(ticket);
        }
    }

    /// How many of the timer's deadlines have passed. Moves it on to the next.
    fn ticks(&mut self) -> usize {
        let Some((deadline, Some(interval))) = self.schedule.take() else {
            return 1;
        };
        let count = deadline.elapsed().as_nanos() / interval.as_nanos() + 1;
        let next = deadline + Duration::from_nanos_u128(interval.as_nanos() * count);
        self.schedule = Some((next, Some(interval)));
        count as usize
    }
}

impl Source {
    pub fn control(self: &Arc<Self>, change: fn(&mut Suspension)) {
        let mut state = lock(&self.state);
        change(&mut state.suspension);
        self.advance(state);
    }

    pub fn retarget(&self, target: &Arc<Queue>) {
        lock(&self.state).target = target.clone();
    }

    /// Also what happens when the program lets go of the source.
    pub fn cancel(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        state.cancelled = true;
        self.advance(state);
    }

    pub fn merge(self: &Arc<Self>, value: usize) {
        let mut state = lock(&self.state);
        self.record(&mut state, value);
        self.advance(state);
    }

    fn record(&self, state: &mut State, value: usize) {
        let before = state.pending.unwrap_or(0);
        let merged = match self.kind {
            Kind::Add | Kind::Timer | Kind::Signal => before.wrapping_add(value),
            Kind::Or => before | value,
            Kind::Process | Kind::File => before | value & self.mask,
            _ => value,
        };
        // Zero bytes to read is an event: the end of the file.
        state.pending = (merged != 0 || self.kind == Kind::Read).then_some(merged);
    }

    /// Starts whatever the source's new state calls for.
    fn advance(self: &Arc<Self>, mut state: MutexGuard<State>) {
        if state.cancelled {
            state.withdraw();
        }
        if !state.suspension.is_running() || state.delivering {
            return;
        }
        if !state.cancelled && !std::mem::replace(&mut state.registered, true) {
            self.register(&mut state);
        }
        let due = match state.cancelled {
            true => state.handlers.iter().any(Option::is_some),
            false => state.pending.is_some() || state.handlers[ON_REGISTRATION].is_some(),
        };
        if due {
            state.delivering = true;
            let source = self.clone();
            state.target.push(Box::new(move || source.deliver()), false);
        } else if !state.cancelled && state.request.is_none() {
            state.request = self.request(&state);
        }
    }

    fn register(self: &Arc<Self>, state: &mut State) {
        match self.kind {
            Kind::Signal => signals::listen(self.handle, self),
            Kind::File => state.file = FileWatch::new(self.handle as c_int),
            Kind::Process => {
                state.process = events::process_exit(self.handle as c_int);
                if state.process.is_none() {
                    self.record(state, PROCESS_EXIT);
                }
            }
            _ => {}
        }
    }

    fn request(self: &Arc<Self>, state: &State) -> Option<Ticket> {
        let (source, number) = (Arc::downgrade(self), state.requests);
        let job = Box::new(move || _ = source.upgrade().map(|source| source.fire(number)));
        let (descriptor, events): (c_int, c_short) = match self.kind {
            Kind::Timer => return Some(monitor::at(state.schedule?.0, job)),
            Kind::Read => (self.handle as c_int, libc::POLLIN),
            Kind::Write => (self.handle as c_int, libc::POLLOUT),
            Kind::Process => (state.process.as_ref()?.as_raw_fd(), libc::POLLIN),
            Kind::File => (state.file.as_ref()?.descriptor(), libc::POLLIN),
            _ => return None,
        };
        Some(monitor::when_ready(descriptor, events, job))
    }

    fn fire(self: &Arc<Self>, request: u64) {
        let mut state = lock(&self.state);
        if state.requests != request {
            return;
        }
        state.request = None;
        let value = match self.kind {
            Kind::Timer => state.ticks(),
            Kind::Read => events::readable_bytes(self.handle as c_int),
            Kind::File => state.file.as_mut().map_or(0, FileWatch::changes),
            Kind::Process => state.process.take().map_or(0, |_| PROCESS_EXIT),
            // The least that a writable pipe takes.
            _ => libc::PIPE_BUF,
        };
        self.record(&mut state, value);
        self.advance(state);
    }

    fn deliver(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        let mut finished = None;
        let handler = if !state.suspension.is_running() {
            None
        } else if state.cancelled {
            finished = Some(std::mem::take(&mut state.handlers));
            finished
                .as_ref()
                .and_then(|handlers| handlers[ON_CANCEL].clone())
        } else if let Some(handler) = state.handlers[ON_REGISTRATION].take() {
            Some(handler)
        } else {
            state.pending.take().and_then(|data| {
                state.data = data;
                state.handlers[ON_EVENT].clone()
            })
        };
        drop(state);
        match handler.as_deref() {
            Some(Handler::Block(block)) => block.get().call(),
            Some(Handler::Function(function)) => function.call(self.context.value()),
            None => {}
        }
        drop((handler, finished));
        let mut state = lock(&self.state);
        state.delivering = false;
        self.advance(state);
    }

    fn set_handler(&self, which: usize, handler: Option<Handler>) {
        let old = std::mem::replace(
            &mut lock(&self.state).handlers[which],
            handler.map(Arc::new),
        );
        drop(old);
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.context.finalize(&lock(&self.state).target);
    }
}

fn source(object: &Object) -> &Arc<Source> {
    match object.body() {
        Body::Source(source) => source,
        _ => misuse("not a source"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_create(
    &kind: &Kind,
    handle: usize,
    mask: usize,
    target: Option<&Object>,
) -> Option<Created> {
    let supported = match kind {
        Kind::Read | Kind::Write | Kind::File => c_int::try_from(handle).is_ok(),
        Kind::Signal => signals::is_valid(handle),
        // Linux reports a process's forks, execs and signals only to its debugger.
        Kind::Process => mask == PROCESS_EXIT,
        kind => kind != Kind::MachPort,
    };
    let state = Mutex::new(State {
        target: target_or_default(target).clone(),
        suspension: Suspension {
            inactive: true,
            depth: 0,
        },
        handlers: Default::default(),
        registered: false,
        cancelled: false,
        delivering: false,
        pending: None,
        data: 0,
        request: None,
        requests: 0,
        schedule: None,
        process: None,
        file: None,
    });
    let source = Source {
        kind,
        handle,
        mask,
        context: Context::default(),
        state,
    };
    supported.then(|| Object::create(Body::Source(Arc::new(source))))
}

macro_rules! handlers {
    ($($which:ident: $with_block:ident, $with_function:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(object: &Object, block: Option<BlockRef>) {
            source(object).set_handler($which, block.map(|block| Handler::Block(block.copy())));
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(object: &Object, function: Option<Function>) {
            source(object).set_handler($which, function.map(Handler::Function));
        }
    )*};
}

handlers! {
    ON_EVENT: dispatch_source_set_event_handler, dispatch_source_set_event_handler_f;
    ON_CANCEL: dispatch_source_set_cancel_handler, dispatch_source_set_cancel_handler_f;
    ON_REGISTRATION: dispatch_source_set_registration_handler,
        dispatch_source_set_registration_handler_f;
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_cancel(object: &Object) {
    source(object).clone().cancel();
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_testcancel(object: &Object) -> isize {
    lock(&source(object).state).cancelled.into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_handle(object: &Object) -> usize {
    source(object).handle
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_mask(object: &Object) -> usize {
    source(object).mask
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_data(object: &Object) -> usize {
    lock(&source(object).state).data
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_merge_data(object: &Object, value: usize) {
    source(object).clone().merge(value);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_set_timer(object: &Object, start: Time, interval: u64, _leeway: u64) {
    let source = source(object).clone();
    let repeats = interval < i64::MAX as u64;
    let interval = repeats.then(|| Duration::from_nanos(interval.max(1)));
    let mut state = lock(&source.state);
    state.withdraw();
    state.pending = None;
    state.schedule = start.instant().map(|deadline| (deadline, interval));
    source.advance(state);
}
