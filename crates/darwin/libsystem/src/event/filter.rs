//! The kinds of kqueue event: what each watches, and what it reports.

use std::io;
use std::sync::Arc;

use objrun_dispatch::Deadline;
use objrun_dispatch::events::files::FileWatch;
use objrun_dispatch::events::measure::{left_in_file, room_in, waiting_in};

use super::marks::own;
use super::signals::SignalWatch;
use super::socket_error;
use super::timers::Schedule;
use super::types::*;
use crate::apple::message::{self, Mailbox};
use crate::event::socket_error::take_error;
use crate::examine::{examine_open, has_type};
use crate::fd::Owned;
use crate::prelude::*;
use crate::signal;

darwin! { u32:
    NOTE_LOWAT = 1, NOTE_EXIT = 0x80000000, NOTE_EXITSTATUS = 0x4000000, NOTE_TRIGGER = 0x1000000,
    NOTE_FFAND = 0x40000000, NOTE_FFOR = 0x80000000, NOTE_FFCOPY = 0xc0000000,
    NOTE_FFLAGSMASK = 0xffffff,
}

pub enum Source {
    /// The program's own descriptor.
    Descriptor {
        is_socket: bool,
    },
    /// A plain device, or a regular file to be written. epoll refuses them, and they are always ready.
    Always,
    /// A regular file to be read. At its end it is not ready, until it is written to.
    File(FileWatch),
    /// With the changes that have not been cleared.
    Changes(FileWatch, u32),
    Process(Owned),
    Signal(SignalWatch),
    /// None once it has fired for the last time.
    Timer(Option<Schedule>),
    User {
        is_triggered: bool,
    },
    Port(Arc<Mailbox>),
}

fn from_io(error: io::Error) -> Errno {
    Errno(error.raw_os_error().unwrap_or(libc::EIO))
}

fn can_be_polled(fd: c_int) -> Result<bool> {
    let trial = Owned::new(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
    match sys!(
        SYS_epoll_ctl,
        trial.0,
        libc::EPOLL_CTL_ADD,
        fd,
        &libc::epoll_event { events: 0, u64: 0 }
    ) {
        Err(Errno(libc::EPERM)) => Ok(false),
        added => added.map(|_| true),
    }
}

/// Fills in the event of a descriptor, of which epoll has said `ready`.
fn measure(event: &mut Event, is_socket: bool, ready: c_int) {
    let (fd, has_error) = (event.ident as c_int, ready & libc::EPOLLERR != 0);
    // A datagram socket goes on after an error. For a pipe, one means that the reader has gone.
    if ready & (libc::EPOLLHUP | libc::EPOLLRDHUP) != 0 || has_error && !is_socket {
        event.flags |= EV_EOF;
        if is_socket
            && (has_error || socket_error::is_any_kept())
            && let Ok(error @ 1..) = take_error(fd)
        {
            socket_error::keep(fd, Errno(error));
            event.fflags = errno::to_darwin(error) as u32;
        }
    }
    let count = if event.filter == EVFILT_READ {
        waiting_in(fd)
    } else {
        room_in(fd)
    };
    // A descriptor that cannot be measured is reported all the same, and its use gives the error.
    event.data = count.unwrap_or(0) as isize;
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
    /// `waker` makes what a file's watch calls when the note may have become ready.
    pub fn new<W: Fn() + Send + Sync + 'static>(
        event: &Event,
        waker: impl FnOnce() -> Result<W>,
    ) -> Result<Self> {
        let fd = c_int::try_from(event.ident).or(Err(Errno(libc::EBADF)));
        let watch = || FileWatch::new(fd?, waker()?).map_err(from_io);
        Ok(match event.filter {
            EVFILT_READ | EVFILT_WRITE => {
                let mode = examine_open(fd?)?.stx_mode;
                let (is_socket, is_regular) = (
                    has_type(mode, libc::S_IFSOCK),
                    has_type(mode, libc::S_IFREG),
                );
                if is_socket || has_type(mode, libc::S_IFIFO) || !is_regular && can_be_polled(fd?)?
                {
                    Self::Descriptor { is_socket }
                } else if is_regular && event.filter == EVFILT_READ {
                    Self::File(watch()?)
                } else {
                    Self::Always
                }
            }
            EVFILT_VNODE => Self::Changes(watch()?, 0),
            EVFILT_PROC => {
                require(
                    event.fflags & !(NOTE_EXIT | NOTE_EXITSTATUS) == 0,
                    libc::ENOTSUP,
                )?;
                Self::Process(own(sys!(SYS_pidfd_open, event.ident, 0))?)
            }
            EVFILT_SIGNAL => {
                let host = signal::to_host(fd?)?;
                require(host != 0, libc::EINVAL)?;
                Self::Signal(SignalWatch::new(host)?)
            }
            EVFILT_TIMER => Self::Timer(None),
            EVFILT_MACHPORT => {
                Self::Port(message::find(event.ident as u32).ok_or(Errno(libc::ENOENT))?)
            }
            EVFILT_USER => Self::User {
                is_triggered: false,
            },
            _ => return Err(INVALID),
        })
    }

    /// Gives up its descriptor or its signal. The other kinds stay, since dropping them frees memory.
    pub fn shut(&mut self) {
        if matches!(self, Self::Process(_) | Self::Signal(_)) {
            *self = Self::Always;
        }
    }

    pub fn watches_file(&self) -> bool {
        matches!(self, Self::File(_) | Self::Changes(..))
    }

    pub fn deadline(&self) -> Option<Deadline> {
        match self {
            Self::Timer(schedule) => schedule.map(|schedule| schedule.next),
            _ => None,
        }
    }

    /// The descriptor to watch, if it has one, and epoll's events for it.
    pub fn interest(&self, event: &Event) -> Option<(c_int, c_int)> {
        let edge = if event.has(EV_CLEAR) {
            libc::EPOLLET
        } else {
            0
        };
        Some(match self {
            Self::Descriptor { .. } if event.filter == EVFILT_WRITE => {
                (event.ident as c_int, libc::EPOLLOUT | edge)
            }
            Self::Descriptor { .. } => (
                event.ident as c_int,
                libc::EPOLLIN | libc::EPOLLRDHUP | edge,
            ),
            Self::Port(mailbox) => (mailbox.descriptor(), libc::EPOLLIN | edge),
            Self::Signal(watch) => (watch.counter(), libc::EPOLLIN | libc::EPOLLET),
            Self::Process(fd) => (fd.0, libc::EPOLLIN),
            _ => return None,
        })
    }

    /// For the kinds with no descriptor to watch. One whose file a host library has closed is silent.
    pub fn is_ready(&mut self, registered: &Event) -> bool {
        match self {
            Self::File(watch) => {
                watch.take_changes().is_ok()
                    && left_in_file(registered.ident as c_int).is_ok_and(|left| left != 0)
            }
            Self::Changes(watch, changes) => {
                *changes |= watch.take_changes().unwrap_or(0) & registered.fflags;
                *changes != 0
            }
            Self::Timer(schedule) => schedule.is_some_and(|schedule| schedule.next.has_passed()),
            Self::User { is_triggered } => *is_triggered,
            _ => true,
        }
    }

    /// Applies `change` to the `registered` event. The change that adds an event comes here too.
    pub fn change(&mut self, registered: &mut Event, change: &Event) -> Result<()> {
        if let Self::User { is_triggered } = self {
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
            *is_triggered |= change.fflags & NOTE_TRIGGER != 0;
        } else if change.has(EV_ADD) {
            (registered.fflags, registered.data) = (change.fflags, change.data);
            match self {
                Self::Descriptor { .. } => require(
                    change.fflags & NOTE_LOWAT == 0 || change.data <= 1,
                    libc::ENOTSUP,
                )?,
                Self::Timer(schedule) => *schedule = Some(Schedule::new(registered)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// The event to report, or `None` if there is nothing after all. `ready` is what epoll has said.
    pub fn report(&mut self, registered: &Event, ready: c_int) -> Option<Event> {
        self.is_ready(registered).then_some(())?;
        let flags = registered.flags & (EV_ADD | EV_ONESHOT | EV_CLEAR | EV_DISPATCH);
        let mut event = Event {
            flags,
            fflags: 0,
            data: 0,
            ..*registered
        };
        let stays = !registered.has(EV_CLEAR);
        match self {
            &mut Self::Descriptor { is_socket } => measure(&mut event, is_socket, ready),
            Self::Always => event.data = 1,
            Self::Port(_) => (event.fflags, event.data) = (registered.fflags, event.ident as isize),
            Self::File(_) => event.data = left_in_file(event.ident as c_int).ok()? as isize,
            Self::Changes(_, changes) => {
                event.fflags = std::mem::replace(changes, if stays { *changes } else { 0 })
            }
            Self::Process(_) => {
                (event.flags, event.fflags) = (flags | EV_EOF | EV_ONESHOT, registered.fflags);
                event.data = exit_status(event.ident);
            }
            Self::Signal(watch) => {
                event.data = Some(watch.take_arrivals()).filter(|&count| count != 0)? as isize
            }
            Self::Timer(schedule) => {
                let (count, next) = schedule.and_then(Schedule::fired)?;
                (event.flags, event.data, *schedule) = (flags | EV_CLEAR, count as isize, next);
            }
            Self::User { is_triggered } => {
                (event.fflags, event.data, *is_triggered) =
                    (registered.fflags, registered.data, stays);
            }
        }
        Some(event)
    }
}
