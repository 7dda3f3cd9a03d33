//! Changes to open files, from the one inotify instance that all sources and kqueues share. A user
//! may have only 128 instances, but many thousands of watches.
//!
//! inotify says that something happened, and a comparison of the file's status says what. The status
//! alone serves when events were lost: if the kernel's queue overflowed, or the program closed the
//! instance.
//!
//! Wakers run under the lock, so that all have been told when [`flush`] returns. A waker must take
//! no lock under which a watch is made or dropped.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::io;
use std::os::fd::RawFd;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::AcqRel;
use std::time::Duration;

use libc::{IN_ATTRIB, IN_DELETE, IN_MODIFY, IN_MOVE_SELF, IN_Q_OVERFLOW};
use objrun_locks::{Guard, Mutex, Rank};

use super::poller::{Direction, Readiness};
use super::private::Private;
use super::timer::Timer;
use crate::base::per_process::{PerProcess, unique_number};
use crate::base::report;
use crate::base::sys::{Status, status, sys};

/// Darwin's `NOTE_*` bits, which are also its `DISPATCH_VNODE_*` bits.
pub const DELETE: u32 = 1;
pub const WRITE: u32 = 2;
pub const EXTEND: u32 = 4;
pub const ATTRIBUTES: u32 = 8;
pub const LINK: u32 = 0x10;
pub const RENAME: u32 = 0x20;

const ENTRY_EVENTS: u32 = libc::IN_CREATE | IN_DELETE | libc::IN_MOVE;
const FILE_EVENTS: u32 = IN_MODIFY | IN_ATTRIB | IN_MOVE_SELF;
const FOLDER_EVENTS: u32 = ENTRY_EVENTS | IN_ATTRIB | IN_MOVE_SELF;
/// Stands for an event of the folder above, which alone is told when an open folder is removed.
const MAYBE_REMOVED: u32 = libc::IN_DELETE_SELF;

/// How often to check that the program has not closed the instance, which would be silent.
const CHECK_PERIOD: Duration = Duration::from_secs(1);

/// What a watch and the instance share.
struct Watcher {
    fd: RawFd,
    identity: (u64, u64),
    is_folder: bool,
    /// inotify's bits since the last look.
    events: AtomicU32,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Watcher {
    fn tell(&self, events: u32) {
        if events != 0 && self.events.fetch_or(events, AcqRel) == 0 {
            (self.wake)();
        }
    }
}

/// inotify's number for a file.
type WatchId = c_int;

struct Entry {
    watcher: Arc<Watcher>,
    own: WatchId,
    parent: Option<WatchId>,
}

#[derive(Default)]
struct Instance {
    readiness: Option<Readiness>,
    inotify: Option<Private>,
    check: Option<Timer>,
    entries: BTreeMap<u64, Entry>,
    /// The entries that use each of inotify's watches.
    users: BTreeMap<WatchId, Vec<u64>>,
}

fn instance() -> Guard<'static, Instance> {
    static INSTANCE: PerProcess<Mutex<Instance>> =
        PerProcess::new(|| Mutex::new(Rank::DispatchFileWatches, Default::default()));
    INSTANCE.get().lock()
}

/// Tells each watch of all that has happened so far.
pub fn flush() {
    _ = instance().read();
}

fn on_readable() {
    let mut instance = instance();
    instance.readiness = None;
    _ = instance.read();
}

fn on_check() {
    let mut instance = instance();
    instance.check = None;
    if !instance.entries.is_empty() {
        _ = instance.read();
        instance.check = Some(Timer::after(CHECK_PERIOD, on_check));
    }
}

impl Instance {
    /// Hands out the waiting events, and gives the descriptor. With none, the next check tries again.
    fn read(&mut self) -> io::Result<RawFd> {
        let inotify = match self.inotify.as_ref().and_then(Private::get) {
            Some(inotify) => inotify,
            None => self.open()?,
        };
        let mut buffer = [0u32; 1024];
        while let Ok(size @ 1..) =
            // SAFETY: the buffer has the size given. The call fails when there is nothing more.
            unsafe { sys!(SYS_read, inotify, &raw mut buffer, size_of_val(&buffer)) }
        {
            let mut rest = &buffer[..size / 4];
            while let &[id, events, _cookie, name_size, ..] = rest {
                self.distribute(id as WatchId, events, name_size != 0);
                rest = &rest[4 + name_size as usize / 4..];
            }
        }
        (self.readiness)
            .get_or_insert_with(|| Readiness::new(inotify, Direction::Read, on_readable));
        Ok(inotify)
    }

    fn distribute(&self, id: WatchId, events: u32, is_about_entry: bool) {
        if events & IN_Q_OVERFLOW != 0 {
            return (self.entries.values()).for_each(|entry| entry.watcher.tell(IN_Q_OVERFLOW));
        }
        for number in self.users.get(&id).into_iter().flatten() {
            let entry = &self.entries[number];
            let removes_folder =
                events & libc::IN_ISDIR != 0 && events & (IN_DELETE | libc::IN_MOVED_TO) != 0;
            entry.watcher.tell(match entry.own == id {
                // A folder is written when its entries change, but not when their contents do.
                true if is_about_entry => events & ENTRY_EVENTS,
                true => events & FILE_EVENTS,
                false if removes_folder => MAYBE_REMOVED,
                false => 0,
            });
        }
    }

    /// Makes the instance, and moves to it the watches of one that was lost.
    fn open(&mut self) -> io::Result<RawFd> {
        self.readiness = None;
        self.users.clear();
        let flags = libc::IN_CLOEXEC | libc::IN_NONBLOCK;
        // SAFETY: only an integer is passed.
        let made = Private::open(|| unsafe { sys!(SYS_inotify_init1, flags) })?;
        let inotify = self.inotify.insert(made).get();
        let inotify = inotify.ok_or_else(|| io::Error::from_raw_os_error(libc::EBADF))?;
        for (number, Entry { watcher, .. }) in std::mem::take(&mut self.entries) {
            if status(watcher.fd).is_ok_and(|file| file.identity == watcher.identity) {
                if let Err(error) = self.add(inotify, number, &watcher) {
                    report(format_args!(
                        "cannot go on watching descriptor {}: {error}",
                        watcher.fd
                    ));
                }
                watcher.tell(IN_Q_OVERFLOW);
            }
        }
        Ok(inotify)
    }

    /// Adds a watcher, or brings it up to date.
    fn add(&mut self, inotify: RawFd, number: u64, watcher: &Arc<Watcher>) -> io::Result<()> {
        let events = if watcher.is_folder {
            FOLDER_EVENTS
        } else {
            FILE_EVENTS
        };
        let mut watch = |suffix: &str| {
            let path = format!("/proc/thread-self/fd/{}{suffix}\0", watcher.fd);
            // SAFETY: the path is terminated.
            let id = unsafe { sys!(SYS_inotify_add_watch, inotify, path.as_ptr(), events) }?;
            self.users.entry(id as WatchId).or_default().push(number);
            io::Result::Ok(id as WatchId)
        };
        let entry = Entry {
            own: watch("")?,
            // The folder above may be one that we cannot read.
            parent: watcher.is_folder.then(|| watch("/..").ok()).flatten(),
            watcher: watcher.clone(),
        };
        if let Some(old) = self.entries.insert(number, entry) {
            self.release(number, &old);
        }
        (self.check).get_or_insert_with(|| Timer::after(CHECK_PERIOD, on_check));
        Ok(())
    }

    fn release(&mut self, number: u64, entry: &Entry) {
        for id in [Some(entry.own), entry.parent].into_iter().flatten() {
            let Some(users) = self.users.get_mut(&id) else {
                continue;
            };
            if let Some(index) = users.iter().position(|&user| user == number) {
                users.swap_remove(index);
            }
            if users.is_empty() {
                self.users.remove(&id);
                if let Some(inotify) = self.inotify.as_ref().and_then(Private::get) {
                    // SAFETY: only integers are passed. It fails if the watch went with its file.
                    _ = unsafe { sys!(SYS_inotify_rm_watch, inotify, id) };
                }
            }
        }
    }
}

/// A watch on the file that a descriptor has open. It takes no descriptor of its own.
pub struct FileWatch {
    number: u64,
    watcher: Arc<Watcher>,
    last: Status,
}

impl FileWatch {
    /// `wake` is called when there may be changes, and then not until they have been taken.
    pub fn new(fd: RawFd, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let (number, last) = (unique_number(), status(fd)?);
        let watcher = Arc::new(Watcher {
            fd,
            identity: last.identity,
            is_folder: last.kind == libc::S_IFDIR,
            events: AtomicU32::new(0),
            wake: Box::new(wake),
        });
        let mut instance = instance();
        // What has already happened to the file is for its other watches alone.
        let inotify = instance.read()?;
        instance.add(inotify, number, &watcher)?;
        Ok(Self {
            number,
            watcher,
            last,
        })
    }

    /// The changes since the last call. It fails if the descriptor has been closed.
    pub fn take_changes(&mut self) -> io::Result<u32> {
        let events = self.watcher.events.swap(0, AcqRel);
        if events == 0 {
            return Ok(0);
        }
        let now = status(self.watcher.fd)?;
        if now.identity != self.watcher.identity {
            return Err(io::Error::from_raw_os_error(libc::EBADF));
        }
        if self.watcher.is_folder && events & IN_MOVE_SELF != 0 {
            let mut instance = instance();
            let inotify = instance.read()?;
            instance.add(inotify, self.number, &self.watcher)?;
        }
        let last = self.last;
        // The status may be ahead of the events, so each part moves on only with its own.
        if events & (IN_MODIFY | ENTRY_EVENTS | IN_Q_OVERFLOW) != 0 {
            (self.last.size, self.last.modified) = (now.size, now.modified);
        }
        if events != IN_MODIFY {
            (self.last.links, self.last.changed) = (now.links, now.changed);
        }
        Ok(changes(events, &last, &self.last))
    }
}

fn changes(events: u32, last: &Status, now: &Status) -> u32 {
    let has = |wanted: u32| events & wanted != 0;
    let (is_folder, was_lost) = (now.kind == libc::S_IFDIR, has(IN_Q_OVERFLOW));
    let is_written = has(IN_MODIFY | ENTRY_EVENTS)
        || was_lost && (now.size, now.modified) != (last.size, last.modified);
    let is_relinked = now.links != last.links;
    let is_altered = has(IN_ATTRIB) || was_lost && !is_written && now.changed != last.changed;
    let happened = [
        (
            DELETE,
            now.links < last.links && (!is_folder || now.links == 0),
        ),
        (WRITE, is_written),
        (EXTEND, !is_folder && now.size > last.size),
        (
            ATTRIBUTES,
            is_altered && !is_relinked || !is_folder && now.size < last.size,
        ),
        (LINK, is_relinked),
        (RENAME, has(IN_MOVE_SELF)),
    ];
    happened.iter().filter(|row| row.1).map(|row| row.0).sum()
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        let mut instance = instance();
        if let Some(entry) = instance.entries.remove(&self.number) {
            instance.release(self.number, &entry);
        }
    }
}
