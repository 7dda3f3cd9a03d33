//! What the channels on one descriptor or path share.
//!
//! Open channels, operations and their deliveries each hold the file. When the last lets go, the
//! descriptor is given back and the cleanup handlers are submitted.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::RawFd;
use std::sync::{Arc, Weak};

use objrun_locks::{Mutex, Rank};

use super::descriptor::{Descriptor, Path};
use super::lane::{Lane, private_queue};
use super::operation::Operation;
use crate::base::job::Job;
use crate::base::sys::status;
use crate::events::poller::Direction;
use crate::group::Group;
use crate::queue::{Options, Queue};

/// Told, with any error, that the file has been given back.
pub type OnRelease = Box<dyn FnOnce(Option<io::Error>) + Send>;

/// The files that were made from descriptors.
static FILES: Mutex<BTreeMap<RawFd, Weak<File>>> = Mutex::new(Rank::DispatchFiles, BTreeMap::new());

pub struct File {
    pub path: Option<Path>,
    state: Mutex<State>,
    /// Everything passes this queue in order. A barrier suspends it.
    gate: Arc<Queue>,
    /// The operations that have passed the gate and are not complete.
    under_way: Group,
    /// For reading and for writing. A regular file uses the first for both, so they keep their order.
    lanes: [Arc<Lane>; 2],
}

#[derive(Default)]
struct State {
    descriptor: Option<Arc<Descriptor>>,

    on_release: Vec<OnRelease>,
}

impl File {
    fn new(path: Option<Path>, descriptor: Option<Descriptor>) -> Arc<Self> {
        let descriptor = descriptor.map(Arc::new);
        Arc::new(Self {
            path,
            state: Mutex::new(
                Rank::Leaf,
                State {
                    descriptor,
                    ..State::default()
                },
            ),
            gate: private_queue(),
            under_way: Group::default(),
            lanes: [Lane::new(), Lane::new()],
        })
    }

    pub fn at_path(path: Path) -> Arc<Self> {
        Self::new(Some(path), None)
    }

    pub fn of_descriptor(fd: RawFd) -> io::Result<Arc<Self>> {
        let identity = status(fd)?.identity;
        let mut files = FILES.lock();
        let known = files.get(&fd).and_then(Weak::upgrade);
        let is_same = |file: &&Arc<Self>| {
            file.opened()
                .is_some_and(|it| it.status.identity == identity)
        };
        let file = match known.as_ref().filter(is_same) {
            Some(file) => Ok(file.clone()),
            None => Descriptor::borrow(fd).map(|descriptor| Self::new(None, Some(descriptor))),
        };
        if let Ok(file) = &file {
            files.insert(fd, Arc::downgrade(file));
        }
        // Dropping a file takes this lock.
        drop((files, known));
        file
    }

    pub fn on_release(&self, callback: OnRelease) {
        self.state.lock().on_release.push(callback);
    }

    pub fn opened(&self) -> Option<Arc<Descriptor>> {
        self.state.lock().descriptor.clone()
    }

    /// Opens the path if that is still to do. A failure is the operation's, and the next tries again.
    /// It is called from the gate, or while a barrier holds it.
    pub fn open(&self) -> io::Result<Arc<Descriptor>> {
        let path = match (self.opened(), &self.path) {
            (Some(descriptor), _) => return Ok(descriptor),
            (None, path) => path.as_ref().expect("a file has a descriptor or a path"),
        };
        let opened = Descriptor::open(path).map(Arc::new);
        self.state.lock().descriptor = opened.as_ref().ok().cloned();
        opened
    }

    /// `then` runs once the operation is complete and has let go of the file.
    pub fn perform(self: Arc<Self>, mut operation: Operation, then: Option<Job>) {
        let gate = self.gate.clone();
        gate.submit(move || {
            let opened = match operation.is_stopped() {
                true => Err(io::Error::from_raw_os_error(libc::ECANCELED)),
                false => self.open(),
            };
            let writes_apart = opened
                .as_ref()
                .is_ok_and(|descriptor| !descriptor.is_regular());
            let lane = self.lanes
                [usize::from(writes_apart && operation.direction() == Direction::Write)]
            .clone();
            self.under_way.enter();
            let complete = move || {
                self.under_way.leave();
                drop(self);
                then.into_iter().for_each(Job::run);
            };
            match opened {
                Ok(descriptor) => lane.add(descriptor, operation, complete.into()),
                Err(error) => {
                    operation.fail(error);
                    complete();
                }
            }
        });
    }

    /// Runs `job` on `queue` after all earlier operations, and before any later one.
    pub fn barrier(self: &Arc<Self>, queue: Arc<Queue>, job: Job) {
        let file = self.clone();
        self.gate.submit(move || {
            file.gate.suspend();
            let held = file.clone();
            let alone = move || {
                job.run();
                held.gate.resume();
            };
            file.under_way
                .notify(&queue, alone.into(), Options::default());
        });
    }

    pub fn cancel_stopped(&self) {
        self.lanes.iter().for_each(Lane::cancel_stopped);
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let State {
            descriptor,
            on_release,
        } = std::mem::take(&mut *self.state.lock());
        let mut error = None;
        if let Some(descriptor) = descriptor {
            let mut files = FILES.lock();
            if files
                .get(&descriptor.fd)
                .is_some_and(|file| file.strong_count() == 0)
            {
                files.remove(&descriptor.fd);
            }
            drop(files);
            error = descriptor
                .give_back()
                .err()
                .and_then(|error| error.raw_os_error());
        }
        for callback in on_release {
            callback(error.map(io::Error::from_raw_os_error));
        }
    }
}
