//! The kinds of kqueue event, each as a host descriptor that is ready when the event is.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::time::Duration;

use super::{EV_ADD, EV_CLEAR, EV_DISPATCH, EV_EOF, EV_ONESHOT, Event};
use crate::apple::message::{self, Mailbox};
use crate::descriptor::{Owned, link_to};
use crate::prelude::*;
use crate::signal;
use crate::stat::{examine_open, has_type};
use crate::threads::futex::to_timespec;

darwin! { i16:
    EVFILT_READ = -1, EVFILT_WRITE = -2, EVFILT_VNODE = -4, EVFILT_PROC = -5, EVFILT_SIGNAL = -6,
    EVFILT_TIMER = -7, EVFILT_MACHPORT = -8, EVFILT_USER = -10,
}
darwin! { u32:
    NOTE_LOWAT = 1, NOTE_DELETE = 1, NOTE_WRITE = 2, NOTE_EXTEND = 4, NOTE_ATTRIB = 8,
    NOTE_LINK = 0x10, NOTE_RENAME = 0x20, NOTE_SECONDS = 1, NOTE_USECONDS = 2, NOTE_NSECONDS = 4,
    NOTE_ABSOLUTE = 8, NOTE_MACHTIME = 0x100, NOTE_EXIT = 0x80000000, NOTE_EXITSTATUS = 0x4000000,
    NOTE_TRIGGER = 0x1000000, NOTE_FFAND = 0x40000000, NOTE_FFOR = 0x80000000,
    NOTE_FFCOPY = 0xc0000000, NOTE_FFLAGSMASK = 0xffffff,
}

const FOLDER_CHANGES: u32 =
    libc::IN_CREATE | libc::IN_DELETE | libc::IN_MOVED_FROM | libc::IN_MOVED_TO;

/// For one of the host's signals: a counter that every queue shares, its arrivals, and its notes.
struct Counted {
    fd: AtomicI32,
    arrivals: AtomicU32,
    notes: AtomicU32,
}

static SIGNALS: [Counted; 32] = [const {
    Counted {
        fd: AtomicI32::new(-1),
        arrivals: AtomicU32::new(0),
        notes: AtomicU32::new(0),
    }
}; 32];

/// Called in the signal's handler.
pub fn signal_arrived(signal: c_int) {
    let counted = &SIGNALS[signal as usize];
    counted.arrivals.fetch_add(1, Relaxed);
    _ = ring(counted.fd.load(Relaxed));
}

pub fn forget_signals() {
    for (signal, counted) in (0..).zip(&SIGNALS) {
        counted.fd.store(-1, Relaxed);
        if counted.notes.swap(0, Relaxed) > 0 {
            _ = signal::action::count(signal, false);
        }
    }
}

fn counter(start: c_int) -> Result<Owned> {
    Owned::new(sys!(
        SYS_eventfd2,
        start,
        libc::EFD_CLOEXEC | libc::EFD_NONBLOCK
    ))
}

fn ring(counter: c_int) -> Result<usize> {
    sys!(SYS_write, counter, &1u64, size_of::<u64>())
}

/// Resets a counter or timer, and gives its count unless that was zero.
fn drain(counter: &Owned) -> Option<u64> {
    let mut count = 0;
    sys!(SYS_read, counter.0, &mut count, size_of::<u64>())
        .ok()
        .map(|_| count)
}

/// One note's interest in a signal.
pub struct SignalWatch {
    signal: c_int,
    reported: u32,
}

impl SignalWatch {
    fn new(signal: c_int) -> Result<Self> {
        let counted = &SIGNALS[signal as usize];
        if counted.fd.load(Relaxed) < 0 {
            let made = counter(0)?;
            if counted
                .fd
                .compare_exchange(-1, made.0, Relaxed, Relaxed)
                .is_ok()
            {
                made.release();
            }
        }
        counted.notes.fetch_add(1, Relaxed);
        let watch = Self {
            signal,
            reported: counted.arrivals.load(Relaxed),
        };
        signal::action::count(signal, true).map(|()| watch)
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        if SIGNALS[self.signal as usize].notes.fetch_sub(1, Relaxed) == 1 {
            _ = signal::action::count(self.signal, false);
        }
    }
}

pub enum Source {
    /// The program's own descriptor.
    Descriptor,
    /// epoll refuses a regular file or a plain device. This counter stands in, and is always ready.
    Always(Owned),
    /// A regular file to be read: `ready` is an epoll set of `stand_in` and of changes to the file.
    File {
        ready: Owned,
        stand_in: Owned,
        changes: Owned,
    },
    Changes {
        changes: Owned,
        size: u64,
        links: u32,
    },
    Process(Owned),
    Signal(SignalWatch),
    Timer(Owned),
    User(Owned),
    Port(Arc<Mailbox>),
}

fn watch(fd: c_int, kinds: u32) -> Result<Owned> {
    let changes = Owned::new(sys!(
        SYS_inotify_init1,
        libc::IN_CLOEXEC | libc::IN_NONBLOCK
    ))?;
    sys!(SYS_inotify_add_watch, changes.0, &link_to(fd), kinds).map(|_| changes)
}

/// Reads the pending changes: those to the file itself, and those to the names in a folder.
fn read_changes(changes: &Owned) -> u32 {
    let (mut buffer, mut all) = ([0u32; 1024], 0);
    while let Ok(length) = sys!(SYS_read, changes.0, &mut buffer, size_of::<[u32; 1024]>()) {
        let mut rest = &buffer[..length / 4];
        while let &[_watch, kinds, _cookie, name_length, ..] = rest {
            all |= if name_length == 0 {
                kinds
            } else {
                kinds & FOLDER_CHANGES
            };
            rest = &rest[4 + name_length as usize / 4..];
        }
    }
    all
}

fn query(fd: c_int, request: u64) -> isize {
    let mut value: c_int = 0;
    sys!(SYS_ioctl, fd, request, &mut value).map_or(0, |_| value as isize)
}

/// How many bytes can be read, or how many connections a TCP listener can accept.
fn waiting_in(fd: c_int) -> isize {
    let mut bytes: c_int = 0;
    if sys!(SYS_ioctl, fd, libc::FIONREAD, &mut bytes).is_ok() {
        return bytes as isize;
    }
    // The start of `tcp_info`, up to `tcpi_unacked`, which for a listener is its queue's length.
    let mut words = [0u32; 7];
    let mut size = size_of_val(&words);
    sys!(
        SYS_getsockopt,
        fd,
        libc::IPPROTO_TCP,
        libc::TCP_INFO,
        &mut words,
        &mut size
    )
    .map_or(0, |_| words[6] as isize)
}

/// How many bytes can be written to a pipe or socket.
fn room_in(fd: c_int) -> isize {
    let mut size: c_int = 0;
    match sys!(
        SYS_getsockopt,
        fd,
        libc::SOL_SOCKET,
        libc::SO_SNDBUF,
        &mut size,
        &mut 4
    ) {
        Ok(_) => size as isize - query(fd, libc::TIOCOUTQ),
        Err(_) => sys!(SYS_fcntl, fd, libc::F_GETPIPE_SZ)
            .map_or(1, |size| size as isize - query(fd, libc::FIONREAD)),
    }
}

/// The wait status of a child that has ended, which is left for the program to reap.
fn exit_status(child: usize) -> isize {
    let mut ended = libc::siginfo_t::zeroed();
    _ = sys!(
        SYS_waitid,
        libc::P_PID,
        child,
        &mut ended,
        libc::WEXITED | libc::WNOWAIT | libc::WNOHANG,
        0
    );
    let value = signal::context::Information::from(&ended).si_status as isize;
    match ended.si_code {
        libc::CLD_EXITED => value << 8,
        libc::CLD_DUMPED => value | 0x80,
        _ => value,
    }
}

impl Source {
    pub fn new(event: &Event) -> Result<Self> {
        let fd = c_int::try_from(event.ident).map_err(|_| Errno(libc::EBADF));
        Ok(match event.filter {
            EVFILT_READ | EVFILT_WRITE => Self::for_descriptor(fd?, event.filter)?,
            EVFILT_VNODE => {
                let file = examine_open(fd?)?;
                let changes = watch(
                    fd?,
                    libc::IN_MODIFY
                        | libc::IN_ATTRIB
                        | libc::IN_MOVE_SELF
                        | libc::IN_DELETE_SELF
                        | FOLDER_CHANGES,
                )?;
                Self::Changes {
                    changes,
                    size: file.stx_size,
                    links: file.stx_nlink,
                }
            }
            EVFILT_PROC => {
                require(
                    event.fflags & !(NOTE_EXIT | NOTE_EXITSTATUS) == 0,
                    libc::ENOTSUP,
                )?;
                Self::Process(Owned::new(sys!(SYS_pidfd_open, event.ident, 0))?)
            }
            EVFILT_SIGNAL => Self::Signal(SignalWatch::new(
                signal::to_host(fd?)
                    .and_then(|host| require(host != 0, libc::EINVAL).map(|()| host))?,
            )?),
            EVFILT_TIMER => {
                let is_date = event.fflags & (NOTE_ABSOLUTE | NOTE_MACHTIME) == NOTE_ABSOLUTE;
                let clock = if is_date {
                    libc::CLOCK_REALTIME
                } else {
                    libc::CLOCK_MONOTONIC
                };
                Self::Timer(Owned::new(sys!(
                    SYS_timerfd_create,
                    clock,
                    libc::TFD_CLOEXEC | libc::TFD_NONBLOCK
                ))?)
            }
            EVFILT_MACHPORT => {
                Self::Port(message::find(event.ident as u32).ok_or(Errno(libc::ENOENT))?)
            }
            EVFILT_USER => Self::User(counter(0)?),
            _ => return Err(INVALID),
        })
    }

    fn for_descriptor(fd: c_int, filter: i16) -> Result<Self> {
        let mode = examine_open(fd)?.stx_mode;
        if has_type(mode, libc::S_IFSOCK) || has_type(mode, libc::S_IFIFO) {
            return Ok(Self::Descriptor);
        }
        let ready = Owned::new(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
        if super::control(ready.0, libc::EPOLL_CTL_ADD, fd, 0, 0).is_ok() {
            return Ok(Self::Descriptor);
        }
        if filter == EVFILT_WRITE || !has_type(mode, libc::S_IFREG) {
            return Ok(Self::Always(counter(1)?));
        }
        let (stand_in, changes) = (counter(1)?, watch(fd, libc::IN_MODIFY)?);
        for member in [&stand_in, &changes] {
            super::control(ready.0, libc::EPOLL_CTL_ADD, member.0, libc::EPOLLIN, 0)?;
        }
        Ok(Self::File {
            ready,
            stand_in,
            changes,
        })
    }

    /// Gives up its descriptors and its signal. A port's mailbox stays, since dropping it may free it.
    pub fn shut(&mut self) {
        if !matches!(self, Self::Port(_)) {
            *self = Self::Descriptor;
        }
    }

    /// The descriptor to watch, and epoll's events for it.
    pub fn interest(&self, event: &Event) -> (c_int, c_int) {
        let edge = if event.flags & EV_CLEAR == 0 {
            0
        } else {
            libc::EPOLLET
        };
        match self {
            Self::Descriptor if event.filter == EVFILT_WRITE => {
                (event.ident as c_int, libc::EPOLLOUT | edge)
            }
            Self::Descriptor => (
                event.ident as c_int,
                libc::EPOLLIN | libc::EPOLLRDHUP | edge,
            ),
            Self::Always(fd) | Self::File { ready: fd, .. } => (fd.0, libc::EPOLLIN | edge),
            Self::Port(mailbox) => (mailbox.bell.0, libc::EPOLLIN | edge),
            Self::Signal(watch) => (
                SIGNALS[watch.signal as usize].fd.load(Relaxed),
                libc::EPOLLIN | libc::EPOLLET,
            ),
            Self::Changes { changes: fd, .. }
            | Self::Process(fd)
            | Self::Timer(fd)
            | Self::User(fd) => (fd.0, libc::EPOLLIN),
        }
    }

    /// Applies `change` to the `registered` event. The change that adds an event comes here too.
    pub fn change(&mut self, registered: &mut Event, change: &Event) -> Result<()> {
        if let Self::User(counter) = self {
            let (old, given) = (
                registered.fflags & NOTE_FFLAGSMASK,
                change.fflags & NOTE_FFLAGSMASK,
            );
            registered.data = change.data;
            registered.fflags = match change.fflags & NOTE_FFCOPY {
                NOTE_FFAND => old & given,
                NOTE_FFOR => old | given,
                NOTE_FFCOPY => given,
                _ => old,
            };
            return if change.fflags & NOTE_TRIGGER == 0 {
                Ok(())
            } else {
                ring(counter.0).map(drop)
            };
        }
        if change.flags & EV_ADD == 0 {
            return Ok(());
        }
        (registered.fflags, registered.data) = (change.fflags, change.data);
        match self {
            Self::Descriptor => require(
                change.fflags & NOTE_LOWAT == 0 || change.data <= 1,
                libc::ENOTSUP,
            ),
            Self::File { stand_in, .. } => ring(stand_in.0).map(drop),
            Self::Timer(timer) => start_timer(timer, registered),
            _ => Ok(()),
        }
    }

    /// The event to report, now that epoll has said `ready`. `None` if there is nothing after all.
    pub fn report(&mut self, registered: &Event, ready: c_int) -> Option<Event> {
        let fd = registered.ident as c_int;
        let flags = registered.flags & (EV_ADD | EV_ONESHOT | EV_CLEAR | EV_DISPATCH);
        let mut event = Event {
            flags,
            fflags: 0,
            data: 0,
            ..*registered
        };
        match self {
            Self::Descriptor => {
                if ready & (libc::EPOLLHUP | libc::EPOLLRDHUP | libc::EPOLLERR) != 0 {
                    event.flags |= EV_EOF;
                }
                // A local listener has no count, but at least one connection.
                let least = (event.flags & EV_EOF == 0).into();
                event.data = if event.filter == EVFILT_READ {
                    waiting_in(fd)
                } else {
                    room_in(fd)
                }
                .max(least);
            }
            Self::Always(_) => event.data = 1,
            Self::Port(_) => (event.fflags, event.data) = (registered.fflags, event.ident as isize),
            Self::File {
                stand_in, changes, ..
            } => {
                read_changes(changes);
                let position = sys!(SYS_lseek, fd, 0, libc::SEEK_CUR).ok()?;
                event.data = examine_open(fd).ok()?.stx_size as isize - position as isize;
                // At its end the file is not ready, until it is written to.
                drain(stand_in);
                (event.data != 0).then_some(())?;
                if flags & EV_CLEAR == 0 {
                    ring(stand_in.0).ok()?;
                }
            }
            Self::Changes {
                changes,
                size,
                links,
            } => {
                let (kinds, file) = (read_changes(changes), examine_open(fd).ok()?);
                let relinked = std::mem::replace(links, file.stx_nlink) != file.stx_nlink;
                let happened = [
                    (NOTE_WRITE, kinds & (libc::IN_MODIFY | FOLDER_CHANGES) != 0),
                    (
                        NOTE_EXTEND,
                        std::mem::replace(size, file.stx_size) < file.stx_size,
                    ),
                    (NOTE_ATTRIB, kinds & libc::IN_ATTRIB != 0 && !relinked),
                    (NOTE_LINK, relinked),
                    (NOTE_DELETE, relinked && file.stx_nlink == 0),
                    (NOTE_RENAME, kinds & libc::IN_MOVE_SELF != 0),
                ];
                event.fflags = happened
                    .iter()
                    .filter(|row| row.1)
                    .map(|row| row.0)
                    .sum::<u32>()
                    & registered.fflags;
                (event.fflags != 0).then_some(())?;
            }
            Self::Process(_) => {
                (event.flags, event.fflags) = (flags | EV_EOF | EV_ONESHOT, registered.fflags);
                event.data = exit_status(event.ident);
            }
            Self::Signal(watch) => {
                let arrivals = SIGNALS[watch.signal as usize].arrivals.load(Relaxed);
                event.data = arrivals.wrapping_sub(std::mem::replace(&mut watch.reported, arrivals))
                    as isize;
                (event.data != 0).then_some(())?;
            }
            Self::Timer(timer) => event.data = drain(timer)? as isize,
            Self::User(counter) => {
                (event.fflags, event.data) = (registered.fflags, registered.data);
                if flags & EV_CLEAR != 0 {
                    drain(counter)?;
                }
            }
        }
        Some(event)
    }
}

fn start_timer(timer: &Owned, event: &Event) -> Result<()> {
    let amount = u64::try_from(event.data).map_err(|_| INVALID)?;
    let time = match event.fflags & (NOTE_SECONDS | NOTE_USECONDS | NOTE_NSECONDS | NOTE_MACHTIME) {
        0 => Duration::from_millis(amount),
        NOTE_SECONDS => Duration::from_secs(amount),
        NOTE_USECONDS => Duration::from_micros(amount),
        NOTE_NSECONDS | NOTE_MACHTIME => Duration::from_nanos(amount),
        _ => return Err(INVALID),
    };
    // To the host, a time of zero would mean "never".
    let time = time.max(Duration::from_nanos(1));
    let is_absolute = event.fflags & NOTE_ABSOLUTE != 0;
    let interval = if is_absolute || event.flags & EV_ONESHOT != 0 {
        Duration::ZERO
    } else {
        time
    };
    let flags = if is_absolute {
        libc::TFD_TIMER_ABSTIME
    } else {
        0
    };
    sys!(
        SYS_timerfd_settime,
        timer.0,
        flags,
        &[interval, time].map(to_timespec),
        0
    )
    .map(drop)
}
