//! Channels.
//!
//! Nothing is dropped under a channel's lock.

use std::cell::Cell;
use std::io;
use std::os::fd::RawFd;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Weak};
use std::time::Duration;

use objrun_locks::{Mutex, Rank};

use super::descriptor::Path;
use super::file::File;
use super::operation::{Handler, Operation, Policy, Transfer};
use crate::base::job::Job;
use crate::base::qos::Qos;
use crate::base::sys::position;
use crate::data::Data;
use crate::queue::{Attributes, Queue, Targeted};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// At the file's position. Offsets are ignored.
    Stream,
    /// At offsets from where the file's position was when the channel was made.
    Random,
}

/// What to call, and where, once the descriptor has been given back or the channel could not be made.
pub type Cleanup = (Arc<Queue>, Box<dyn FnOnce(Option<io::Error>) + Send>);

pub struct Channel {
    pub(crate) object: Targeted,
    /// Where offsets start. None for a stream.
    origin: Option<u64>,
    is_stopped: Arc<AtomicBool>,
    /// For a stop that follows a plain close.
    file: Weak<File>,
    state: Mutex<State>,
}

struct State {
    /// Or the error that operations get: why it was not made, or that it is closed.
    file: Result<Arc<File>, i32>,
    policy: Policy,
    suspensions: usize,
    /// What was asked for while it was suspended.
    held: Vec<Job>,
}

thread_local! {
    /// The file whose barrier this thread is running.
    static IN_BARRIER: Cell<*const File> = const { Cell::new(std::ptr::null()) };
}

fn code(error: io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EINVAL)
}

fn origin(file: &File, access: Access) -> io::Result<Option<u64>> {
    let is_seekable = file
        .path
        .as_ref()
        .filter(|_| file.opened().is_none())
        .map(Path::check)
        .transpose()?;
    match (access, file.opened()) {
        (Access::Stream, _) => Ok(None),
        (Access::Random, Some(descriptor)) => position(descriptor.fd).map(Some),
        (Access::Random, None) if is_seekable == Some(true) => Ok(Some(0)),
        (Access::Random, None) => Err(io::Error::from_raw_os_error(libc::ESPIPE)),
    }
}

impl Channel {
    /// A failure goes to the cleanup handler, and to each operation's.
    fn new(file: io::Result<Arc<File>>, access: Access, cleanup: Option<Cleanup>) -> Arc<Self> {
        let made = file
            .and_then(|file| Ok((origin(&file, access)?, file)))
            .map_err(code);
        if let Some((queue, cleanup)) = cleanup {
            let submit = move |error| queue.submit(move || cleanup(error));
            match &made {
                Ok((_, file)) => file.on_release(Box::new(submit)),
                &Err(code) => submit(Some(io::Error::from_raw_os_error(code))),
            }
        }
        Arc::new(Self {
            object: Targeted::default(),
            origin: made.as_ref().ok().and_then(|made| made.0),
            is_stopped: Arc::default(),
            file: made
                .as_ref()
                .map_or(Weak::new(), |made| Arc::downgrade(&made.1)),
            state: Mutex::new(
                Rank::DispatchChannel,
                State {
                    file: made.map(|made| made.1),
                    policy: Policy::DEFAULT,
                    suspensions: 0,
                    held: Vec::new(),
                },
            ),
        })
    }

    /// The descriptor is non-blocking, and must stay open, until the cleanup.
    pub fn of_descriptor(fd: RawFd, access: Access, cleanup: Option<Cleanup>) -> Arc<Self> {
        Self::new(File::of_descriptor(fd), access, cleanup)
    }

    pub fn at_path(path: Path, access: Access, cleanup: Option<Cleanup>) -> Arc<Self> {
        Self::new(Ok(File::at_path(path)), access, cleanup)
    }

    /// Another channel on the same file, with the default policy.
    pub fn sibling(&self, access: Access, cleanup: Option<Cleanup>) -> Arc<Self> {
        let file = self.state.lock().file.clone();
        Self::new(file.map_err(io::Error::from_raw_os_error), access, cleanup)
    }

    /// Reads `length` bytes, or to the end of the file.
    pub fn read(&self, offset: i64, length: usize, queue: &Arc<Queue>, handler: Handler) {
        self.start(Transfer::Read(length, Data::EMPTY), offset, queue, handler);
    }

    pub fn write(&self, offset: i64, data: Data, queue: &Arc<Queue>, handler: Handler) {
        self.start(Transfer::Write(data), offset, queue, handler);
    }

    fn start(&self, transfer: Transfer, offset: i64, queue: &Arc<Queue>, handler: Handler) {
        // One operation's deliveries never overlap.
        let queue = match queue.is_concurrent() {
            true => Queue::new(queue.label(), Attributes::SERIAL, Some(queue)),
            false => queue.clone(),
        };
        let (file, policy) = {
            let state = self.state.lock();
            (state.file.clone(), state.policy)
        };
        let hold = file.clone();
        let deliver = Box::new(move |delivery| {
            let (handler, hold) = (handler.clone(), hold.clone());
            queue.submit(move || {
                handler(delivery);
                drop(hold);
            });
        });
        // The kernel refuses an offset that is out of range.
        let offset = self
            .origin
            .map(|origin| origin.checked_add_signed(offset).unwrap_or(u64::MAX));
        let mut operation =
            Operation::new(transfer, offset, policy, self.is_stopped.clone(), deliver);
        self.unless_suspended(move || match file {
            Ok(file) => file.perform(operation, None),
            Err(code) => _ = operation.fail(io::Error::from_raw_os_error(code)),
        });
    }

    fn unless_suspended(&self, work: impl FnOnce() + Send + 'static) {
        let mut state = self.state.lock();
        if state.suspensions > 0 {
            return state.held.push(work.into());
        }
        drop(state);
        work();
    }

    /// Runs `job` after all earlier operations on the file, by any channel, and before all later ones.
    pub fn barrier(&self, job: Job) {
        let root = self
            .object
            .target()
            .chain()
            .last()
            .filter(|root| root.is_concurrent());
        let queue = root.unwrap_or_else(|| Queue::global(Qos::Default).clone());
        let file = self.file.upgrade();
        self.unless_suspended(move || {
            let Some(file) = file else {
                return queue.submit(job);
            };
            let held = file.clone();
            let marked = move || {
                let outer = IN_BARRIER.replace(Arc::as_ptr(&held));
                job.run();
                IN_BARRIER.set(outer);
            };
            file.barrier(queue, marked.into());
        });
    }

    /// None once it is closed, and for a path that is not open yet. A barrier sees the channel as it
    /// was when the barrier was scheduled, and has the path opened.
    pub fn descriptor(&self) -> Option<RawFd> {
        if IN_BARRIER.get() == self.file.as_ptr() && !self.is_stopped.load(Acquire) {
            return Some(self.file.upgrade()?.open().ok()?.fd);
        }
        Some(self.state.lock().file.as_ref().ok()?.opened()?.fd)
    }

    /// Refuses further operations. `stop` also cancels those that are under way.
    pub fn close(&self, stop: bool) {
        let file = std::mem::replace(&mut self.state.lock().file, Err(libc::ECANCELED));
        if stop {
            self.is_stopped.store(true, Release);
            self.file.upgrade().inspect(|file| file.cancel_stopped());
        }
        drop(file);
    }

    /// Holds back the operations and barriers that are asked for from now on.
    pub fn suspend(&self) {
        self.state.lock().suspensions += 1;
    }

    /// A channel starts active, and programs resume it all the same.
    pub fn resume(&self) {
        let mut state = self.state.lock();
        // It stays suspended until what was held has gone ahead.
        while state.suspensions == 1 && !state.held.is_empty() {
            let held = std::mem::take(&mut state.held);
            drop(state);
            held.into_iter().for_each(Job::run);
            state = self.state.lock();
        }
        state.suspensions = state.suspensions.saturating_sub(1);
    }

    /// The most bytes between two deliveries.
    pub fn set_high_water(&self, bytes: usize) {
        let policy = &mut self.state.lock().policy;
        (policy.high_water, policy.low_water) = (bytes.max(1), policy.low_water.min(bytes));
    }

    /// The fewest bytes between two deliveries.
    pub fn set_low_water(&self, bytes: usize) {
        let policy = &mut self.state.lock().policy;
        (policy.low_water, policy.high_water) = (bytes, policy.high_water.max(bytes));
    }

    /// Has handlers told this often, even of less than the low-water mark. Of that much they are
    /// always told at once.
    pub fn set_strict_interval(&self, interval: Option<Duration>) {
        self.state.lock().policy.strict_interval = interval;
    }
}
