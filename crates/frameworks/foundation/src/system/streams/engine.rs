//! A stream's status, and the sending of its events.
//!
//! The channel has a lock of its own, since a read may wait. It is taken before the state's. Neither
//! is held while an event is sent.

use std::io;
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::NSStreamDelegate;
use super::channels::{APPENDS_KEY, Channel, MemorySink, OFFSET_KEY, Setting};
use super::socket::CLOSES_KEY;
use crate::concurrency::dispatch::{Queue, Source};
use crate::prelude::*;

/// A CoreFoundation client, which takes the delegate's place.
pub type Listener = Arc<dyn Fn(&NSStream, NSStreamEvent) + Send + Sync>;

#[derive(Default)]
struct State {
    status: NSStreamStatus,
    error: Option<Retained<NSError>>,
    pending: NSStreamEvent,
}

pub struct Engine {
    stream: Weak<NSStream>,
    /// The event that says it is ready: one for reading, another for writing.
    ready_event: NSStreamEvent,
    channel: Mutex<Box<dyn Channel>>,
    state: Mutex<State>,
    pub delegate: Weak,
    pub listener: Property<Option<Listener>>,
    source: OnceLock<Retained<RunLoopSource>>,
    queue: Property<Option<Id>>,
    /// It waits for a channel that was not ready.
    watch: Property<Option<Source>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(MemorySink::default(), NSStreamEvent::empty())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.source.get().inspect(|source| source.invalidate_item());
    }
}

impl Engine {
    pub fn new(channel: impl Channel, ready_event: NSStreamEvent) -> Self {
        Self {
            stream: Weak::default(),
            ready_event,
            channel: Mutex::new(Box::new(channel)),
            state: Mutex::default(),
            delegate: Weak::default(),
            listener: Property::default(),
            source: OnceLock::new(),
            queue: Property::default(),
            watch: Property::default(),
        }
    }

    pub fn belong_to(&self, stream: &NSStream) {
        self.stream.set(Some(stream));
    }

    pub fn status(&self) -> NSStreamStatus {
        self.state.lock().status
    }

    pub fn error(&self) -> Option<Retained<NSError>> {
        self.state.lock().error.clone()
    }

    pub fn open(&self) {
        let mut channel = self.channel.lock();
        if self.status() != NSStreamStatus::NOT_OPEN {
            return;
        }
        match channel.open() {
            Ok(()) => self.enter(
                NSStreamStatus::OPEN,
                NSStreamEvent::OPEN_COMPLETED | self.ready_event,
            ),
            Err(error) => self.fail(&error),
        }
    }

    pub fn close(&self) {
        let mut state = self.state.lock();
        let before = state.status;
        match before {
            NSStreamStatus::NOT_OPEN => return,
            NSStreamStatus::ERROR => {}
            _ => state.status = NSStreamStatus::CLOSED,
        }
        state.pending = NSStreamEvent::empty();
        drop(state);
        self.watch.set(None);
        self.source.get().inspect(|source| source.invalidate_item());
        // A transfer that is waiting closes the channel when it returns.
        if before != self.busy_status() && before != NSStreamStatus::CLOSED {
            self.channel.lock().close();
        }
    }

    fn busy_status(&self) -> NSStreamStatus {
        if self.readiness() == Readiness::READ {
            NSStreamStatus::READING
        } else {
            NSStreamStatus::WRITING
        }
    }

    fn readiness(&self) -> Readiness {
        if self.ready_event == NSStreamEvent::HAS_BYTES_AVAILABLE {
            Readiness::READ
        } else {
            Readiness::WRITE
        }
    }

    fn would_wait(&self, channel: &dyn Channel) -> bool {
        let flags = if self.readiness() == Readiness::READ {
            PollFlags::IN
        } else {
            PollFlags::OUT
        };
        channel.descriptor().is_some_and(|descriptor| {
            rustix::event::poll(
                &mut [PollFd::new(&descriptor, flags)],
                Some(&Timespec::default()),
            ) == Ok(0)
        })
    }

    pub fn is_ready(&self) -> bool {
        self.open_channel()
            .is_some_and(|channel| !channel.is_exhausted() && !self.would_wait(&**channel))
    }

    /// Reads or writes, and gives what the method returns: a count, 0 at the end, or -1.
    pub fn transfer(
        &self,
        length: usize,
        mut step: impl FnMut(&mut dyn Channel) -> io::Result<usize>,
    ) -> isize {
        let mut channel = self.channel.lock();
        match &mut self.state.lock().status {
            status @ &mut NSStreamStatus::OPEN if length > 0 => *status = self.busy_status(),
            &mut (NSStreamStatus::OPEN | NSStreamStatus::AT_END) => return 0,
            _ => return -1,
        }
        let outcome = loop {
            match step(&mut **channel) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        match &outcome {
            _ if self.status() == NSStreamStatus::CLOSED => channel.close(),
            Ok(count) if *count == 0 || channel.is_exhausted() => {
                self.enter(NSStreamStatus::AT_END, NSStreamEvent::END_ENCOUNTERED)
            }
            Ok(_) => self.enter(NSStreamStatus::OPEN, self.ready_event),
            Err(error) => self.fail(error),
        }
        outcome.map_or(-1, |count| count as isize)
    }

    /// The channel, if it is open and no transfer is under way.
    pub fn open_channel(&self) -> Option<MutexGuard<'_, Box<dyn Channel>>> {
        let is_open = || self.status() == NSStreamStatus::OPEN;
        is_open().then(|| self.channel.lock()).filter(|_| is_open())
    }

    pub fn property(&self, key: &NSString) -> Option<Id> {
        let key = key.text();
        let setting = self.channel.lock().setting(&key)?;
        Some(match setting {
            Setting::Offset(offset) => NSNumber::of(offset).cast(),
            Setting::Appends(is_on) | Setting::Closes(is_on) => NSNumber::of(is_on).cast(),
            Setting::Bytes(bytes) => NSData::from_vec(bytes).cast(),
        })
    }

    pub fn set_property(&self, key: &NSString, value: Option<&AnyObject>) -> bool {
        let setting = match (&*key.text(), value.and_then(AnyObject::as_kind::<NSNumber>)) {
            (OFFSET_KEY, Some(offset)) => Setting::Offset(offset.unsignedLongLongValue()),
            (APPENDS_KEY, Some(appends)) => Setting::Appends(appends.boolValue()),
            (CLOSES_KEY, Some(closes)) => Setting::Closes(closes.boolValue()),
            _ => return false,
        };
        let moves = matches!(setting, Setting::Offset(_));
        let is_applied = self.channel.lock().apply(setting);
        if moves && is_applied && self.status() == NSStreamStatus::AT_END {
            self.enter(NSStreamStatus::OPEN, self.ready_event);
        }
        is_applied
    }

    fn fail(&self, error: &io::Error) {
        let error = NSError::posix(error);
        self.state.lock().error = Some(error);
        self.enter(NSStreamStatus::ERROR, NSStreamEvent::ERROR_OCCURRED);
    }

    fn enter(&self, status: NSStreamStatus, events: NSStreamEvent) {
        let mut state = self.state.lock();
        if state.status != NSStreamStatus::CLOSED {
            (state.status, state.pending) = (status, state.pending | events);
        }
        drop(state);
        self.ask_for_turn();
    }
}

/// Events.
impl Engine {
    /// Work for later, which does not keep the stream.
    fn later(&self, work: fn(&Self, &NSStream)) -> impl Fn() + Send + Sync + use<> {
        let stream = self
            .stream
            .get()
            .map_or_else(Weak::default, |stream| Weak::new(&*stream));
        move || {
            _ = stream
                .get()
                .inspect(|stream| _ = stream.engine().inspect(|engine| work(engine, stream)))
        }
    }

    pub fn schedule(&self, run_loop: &NSRunLoop, mode: &NSString) {
        self.source
            .get_or_init(|| RunLoopSource::of(self.later(Self::send_events)))
            .add_to(run_loop, mode);
        self.ask_for_turn();
    }

    pub fn unschedule(&self, run_loop: &NSRunLoop, mode: &NSString) {
        self.source
            .get()
            .inspect(|source| source.remove_from(run_loop, mode));
    }

    pub fn queue(&self) -> Option<Id> {
        self.queue.get()
    }

    pub fn set_queue(&self, queue: Option<&AnyObject>) {
        self.queue.set(queue.map(ObjectType::to_id));
        self.ask_for_turn();
    }

    fn ask_for_turn(&self) {
        match self.queue.get() {
            _ if self.state.lock().pending.is_empty() => {}
            Some(queue) => {
                let work = self.later(Self::send_events);
                Queue::of(&queue).spawn(move || autoreleasepool(work));
            }
            None => _ = self.source.get().inspect(|source| source.signal_and_wake()),
        }
    }

    /// An event that comes of handling these waits for the next turn.
    fn send_events(&self, stream: &NSStream) {
        let due = self.state.lock().pending;
        for event in due.iter() {
            let mut state = self.state.lock();
            let is_still_due = state.pending.contains(event);
            state.pending.remove(event);
            drop(state);
            if !is_still_due || event == self.ready_event && !self.is_ready_or_waits() {
                continue;
            }
            match self.listener.get() {
                Some(listener) => listener(stream, event),
                None => {
                    _ = self
                        .delegate
                        .get()
                        .unwrap_or_else(|| stream.to_id())
                        .stream_handleEvent(stream, event)
                }
            }
        }
    }

    fn is_ready_or_waits(&self) -> bool {
        let Some(channel) = self.open_channel() else {
            return false;
        };
        if channel.is_exhausted() {
            self.enter(NSStreamStatus::AT_END, NSStreamEvent::END_ENCOUNTERED);
            return false;
        }
        let Some(descriptor) = channel.descriptor().filter(|_| self.would_wait(&**channel)) else {
            return true;
        };
        let is_ready_now = self.later(|engine, _| {
            engine.watch.set(None);
            engine.state.lock().pending |= engine.ready_event;
            engine.ask_for_turn();
        });
        match descriptor.try_clone_to_owned() {
            Ok(copy) => self.watch.set(Some(Source::of_descriptor(
                copy,
                self.readiness(),
                is_ready_now,
            ))),
            Err(error) => self.fail(&error),
        }
        false
    }
}
