//! `<sys/event.h>`: kqueue, on epoll.
//!
//! A [`queue`]'s descriptor is an epoll set. Files are watched through libdispatch's one inotify
//! instance.
//!
//! The [`registry`] of queues has a lock, and so has each queue. They are taken in that order, and
//! neither is held while waiting. Signals are blocked under both, since a handler may call `close`.

mod active;
mod filter;
mod marks;
mod queue;
mod registry;
mod signals;
pub mod socket_error;
mod timers;
mod types;

use std::time::Instant;

use queue::{DESCRIPTOR_FILTERS, Queue};
pub use registry::{closing, duplicated, forget_queues};
pub use signals::signal_arrived;
use types::{EV_ADD, EV_ERROR, EV_RECEIPT, EVFILT_MACHPORT, Event};

use crate::apple::message;
use crate::fd::Owned;
use crate::prelude::*;
use crate::signal::Blocked;
use crate::threads::closing::{Ending, waiting_on};
use crate::threads::futex::{from_timespec, to_timespec};

darwin! { c_uint: KEVENT_FLAG_IMMEDIATE = 1, KEVENT_FLAG_ERROR_EVENTS = 2 }

extern "C" fn kqueue() -> c_int {
    status(|| {
        let given = Owned::new(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
        let set = marks::own(sys!(SYS_fcntl, given.0, libc::F_DUPFD_CLOEXEC, 0))?;
        registry::add(given.0, Queue::new(set));
        Ok(given.release())
    })
}

fn exchange(
    fd: c_int,
    changes: &[Event],
    room: usize,
    wants_events: bool,
    timeout: Option<libc::timespec>,
) -> Result<Vec<Event>> {
    let mut blocked = Blocked::new(!0);
    let queue = registry::find(fd).ok_or(Errno(libc::EBADF))?;
    let wait = timeout.map(from_timespec).transpose()?;
    let deadline = wait.and_then(|wait| Instant::now().checked_add(wait));
    let mut found = Vec::new();
    for change in changes {
        if change.has(EV_ADD) && DESCRIPTOR_FILTERS.contains(&{ change.filter }) {
            registry::involve(change.ident as c_int);
        }
        match queue.lock().apply(change) {
            Ok(()) if change.flags & EV_RECEIPT == 0 => {}
            result if found.len() == room => result?,
            result => {
                let data = errno::number(|| result) as isize;
                found.push(Event {
                    flags: change.flags | EV_ERROR,
                    data,
                    ..*change
                });
            }
        }
    }
    while wants_events && found.is_empty() && room > 0 {
        let mut locked = queue.lock();
        let set = locked.set.0;
        locked.collect(&mut found, room)?;
        drop(locked);
        let mut left = deadline
            .map(|deadline| to_timespec(deadline.saturating_duration_since(Instant::now())));
        let is_over = left.is_some_and(|left| (left.tv_sec, left.tv_nsec) == (0, 0));
        if !found.is_empty() || is_over {
            break;
        }
        // Unlike `epoll_wait`, this has a timeout in nanoseconds and takes no event from the set.
        let mut ready = libc::pollfd {
            fd: set,
            events: libc::POLLIN,
            revents: 0,
        };
        let sleep = || sys!(SYS_ppoll, &mut ready, 1, left.as_mut(), 0, 0);
        blocked.lifted(|| waiting_on(fd, Ending::BAD_DESCRIPTOR, sleep))?;
    }
    Ok(found)
}

extern "C" fn kevent(
    fd: c_int,
    changes: Ptr<Event>,
    count: c_int,
    events: Ptr<Event>,
    room: c_int,
    timeout: Ptr<libc::timespec>,
) -> c_int {
    status(|| {
        let found = exchange(
            fd,
            changes.slice(count.max(0) as usize),
            room.max(0) as usize,
            true,
            timeout.get(),
        )?;
        events.copy_from(&found);
        Ok(found.len())
    })
}

/// A `kevent64_s`: an event, and two words that only Mach ports and timers' leeway use.
#[repr(C, packed(4))]
#[derive(Clone, Copy)]
struct LongEvent {
    event: Event,
    ext: [u64; 2],
}
layout! { LongEvent = "struct kevent64_s", 48, ext @ 32 }

/// The port of an event that asks for its messages to be received too.
fn receiving(event: &Event) -> Option<std::sync::Arc<message::Mailbox>> {
    let receives = event.filter == EVFILT_MACHPORT && event.fflags & message::RECEIVE != 0;
    receives.then(|| message::find(event.ident as u32))?
}

fn lengthened(mut event: Event) -> LongEvent {
    let mut ext = [0; 2];
    if let Some(mailbox) = receiving(&event) {
        (event.fflags, ext) = mailbox.receive_into_buffer(event.fflags);
    }
    LongEvent { event, ext }
}

extern "C" fn kevent64(
    fd: c_int,
    changes: Ptr<LongEvent>,
    count: c_int,
    events: Ptr<LongEvent>,
    room: c_int,
    flags: c_uint,
    timeout: Ptr<libc::timespec>,
) -> c_int {
    let changes: Vec<_> = changes
        .slice(count.max(0) as usize)
        .iter()
        .inspect(|change| {
            receiving(&change.event)
                .iter()
                .for_each(|port| port.set_buffer(change.ext))
        })
        .map(|change| change.event)
        .collect();
    let timeout = if flags & KEVENT_FLAG_IMMEDIATE == 0 {
        timeout.get()
    } else {
        Some(Zeroed::zeroed())
    };
    status(|| {
        let found = exchange(
            fd,
            &changes,
            room.max(0) as usize,
            flags & KEVENT_FLAG_ERROR_EVENTS == 0,
            timeout,
        )?;
        events.copy_from(&found.iter().copied().map(lengthened).collect::<Vec<_>>());
        Ok(found.len())
    })
}

exports! {
    own: [
        kqueue, kevent, kevent64,
    ],
}
