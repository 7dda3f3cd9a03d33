//! `<sys/event.h>`: kqueue, on epoll.
//!
//! A queue's descriptor is an epoll set. Each registered event, a [`Note`], has a descriptor there
//! that is ready when the event is. Writing has a second, nested set, since the program may watch one
//! descriptor in both directions and in different modes.
//!
//! The [`registry`] of queues has a lock, and so has each queue. They are taken in that order, and
//! neither is held while waiting. Signals are blocked under both, since a handler may call `close`.

mod filter;
mod registry;

use std::collections::BTreeMap;
use std::time::Instant;

pub use filter::signal_arrived;
use filter::{EVFILT_READ, EVFILT_VNODE, EVFILT_WRITE, Source};
pub use registry::{closing, duplicated, forget_queues};

use crate::apple::message;
use crate::descriptor::Owned;
use crate::prelude::*;
use crate::signal::Blocked;
use crate::threads::closing::{Ending, waiting_on};
use crate::threads::futex::{from_timespec, to_timespec};

darwin! { u16:
    EV_ADD = 1, EV_DELETE = 2, EV_ENABLE = 4, EV_DISABLE = 8, EV_ONESHOT = 0x10, EV_CLEAR = 0x20,
    EV_RECEIPT = 0x40, EV_DISPATCH = 0x80, EV_ERROR = 0x4000, EV_EOF = 0x8000,
}
darwin! { c_uint: KEVENT_FLAG_IMMEDIATE = 1, KEVENT_FLAG_ERROR_EVENTS = 2 }

/// The most events that are taken from the kernel at once.
const BATCH: usize = 128;
/// What epoll reports for the nested set. Notes have the other numbers.
const WRITERS: u64 = 0;
const DESCRIPTOR_FILTERS: [i16; 3] = [EVFILT_READ, EVFILT_WRITE, EVFILT_VNODE];

#[repr(C, packed(4))]
#[derive(Clone, Copy)]
struct Event {
    ident: usize,
    filter: i16,
    flags: u16,
    fflags: u32,
    data: isize,
    udata: usize,
}
layout! { Event = "struct kevent", 32, filter @ 8, flags @ 10, fflags @ 12, data @ 16, udata @ 24 }

struct Note {
    /// The event as it was registered.
    event: Event,
    source: Source,
    enabled: bool,
    /// Its descriptor has been closed. It stays, inert, until the next change to the same event.
    is_dead: bool,
}

struct Queue {
    /// Our own descriptor for the set, since the program may close the one that it was given.
    set: Owned,
    writers: Option<Owned>,
    notes: BTreeMap<u64, Note>,
    numbers: BTreeMap<(usize, i16), u64>,
    last_number: u64,
}

fn control(set: c_int, operation: c_int, fd: c_int, events: c_int, number: u64) -> Result<usize> {
    sys!(
        SYS_epoll_ctl,
        set,
        operation,
        fd,
        &libc::epoll_event {
            events: events as u32,
            u64: number
        }
    )
}

impl Queue {
    fn set_for(&mut self, filter: i16) -> Result<c_int> {
        if filter != EVFILT_WRITE {
            return Ok(self.set.0);
        }
        if let Some(writers) = &self.writers {
            return Ok(writers.0);
        }
        let writers = Owned::new(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
        control(
            self.set.0,
            libc::EPOLL_CTL_ADD,
            writers.0,
            libc::EPOLLIN,
            WRITERS,
        )?;
        Ok(self.writers.insert(writers).0)
    }

    /// Puts a note's descriptor into its set, which reports it if it is ready, or takes it out.
    fn enable(&mut self, number: u64, enabled: bool) -> Result<()> {
        let Some(note) = self.notes.get_mut(&number) else {
            return Ok(());
        };
        let operation = match (std::mem::replace(&mut note.enabled, enabled), enabled) {
            (false, false) => return Ok(()),
            (false, true) => libc::EPOLL_CTL_ADD,
            (true, true) => libc::EPOLL_CTL_MOD,
            (true, false) => libc::EPOLL_CTL_DEL,
        };
        let ((fd, events), filter) = (note.source.interest(&note.event), note.event.filter);
        control(self.set_for(filter)?, operation, fd, events, number).map(drop)
    }

    fn remove(&mut self, key: (usize, i16)) -> Option<Note> {
        let number = self.numbers.remove(&key)?;
        // This fails only if a host library closed the descriptor, which also removed it.
        _ = self.enable(number, false);
        self.notes.remove(&number)
    }

    /// Ends the events of a descriptor, without freeing memory.
    fn forget_descriptor(&mut self, fd: c_int) {
        for filter in DESCRIPTOR_FILTERS {
            let Some(&number) = self.numbers.get(&(fd as usize, filter)) else {
                continue;
            };
            _ = self.enable(number, false);
            if let Some(note) = self.notes.get_mut(&number) {
                note.is_dead = true;
                note.source.shut();
            }
        }
    }

    /// Closes every descriptor of a queue that will not be used again, without freeing memory.
    fn shut(&mut self) {
        (self.set, self.writers) = (Owned(-1), None);
        self.notes.values_mut().for_each(|note| note.source.shut());
    }

    fn apply(&mut self, change: &Event) -> Result<()> {
        let (key, has) = ((change.ident, change.filter), |flag| {
            change.flags & flag != 0
        });
        if (self.numbers.get(&key)).is_some_and(|number| self.notes[number].is_dead) {
            self.remove(key);
        }
        if has(EV_DELETE) {
            return self.remove(key).map(drop).ok_or(Errno(libc::ENOENT));
        }
        if has(EV_ADD) && !self.numbers.contains_key(&key) {
            let note = Note {
                event: *change,
                source: Source::new(change)?,
                enabled: false,
                is_dead: false,
            };
            if DESCRIPTOR_FILTERS.contains(&change.filter) {
                registry::involve(change.ident as c_int);
            }
            self.last_number += 1;
            self.numbers.insert(key, self.last_number);
            self.notes.insert(self.last_number, note);
        }
        let number = *self.numbers.get(&key).ok_or(Errno(libc::ENOENT))?;
        let note = self.notes.get_mut(&number).ok_or(Errno(libc::ENOENT))?;
        note.event.udata = change.udata;
        let enabled = !has(EV_DISABLE) && (has(EV_ADD | EV_ENABLE) || note.enabled);
        let must_rearm = enabled != note.enabled || has(EV_ADD | EV_ENABLE);
        note.source
            .change(&mut note.event, change)
            .and_then(|()| {
                if must_rearm {
                    self.enable(number, enabled)
                } else {
                    Ok(())
                }
            })
            .inspect_err(|_| drop(self.remove(key)))
    }

    /// Reports into `found` the events that are ready in `set`, up to `room` of them in all.
    fn collect(&mut self, set: c_int, found: &mut Vec<Event>, room: usize) -> Result<()> {
        let mut ready = [libc::epoll_event { events: 0, u64: 0 }; BATCH];
        let count = sys!(
            SYS_epoll_wait,
            set,
            &mut ready,
            BATCH.min(room - found.len()),
            0
        )?;
        let mut has_writers = false;
        for &libc::epoll_event {
            events,
            u64: number,
        } in &ready[..count]
        {
            has_writers |= number == WRITERS;
            let Some(note) = self.notes.get_mut(&number) else {
                continue;
            };
            let Some(event) = note.source.report(&note.event, events as c_int) else {
                continue;
            };
            found.push(event);
            if event.flags & EV_ONESHOT != 0 {
                self.remove((event.ident, event.filter));
            } else if event.flags & EV_DISPATCH != 0 {
                self.enable(number, false)?;
            }
        }
        match &self.writers {
            Some(writers) if has_writers => self.collect(writers.0, found, room),
            _ => Ok(()),
        }
    }
}

extern "C" fn kqueue() -> c_int {
    status(|| {
        let given = Owned::new(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
        let set = Owned::new(sys!(SYS_fcntl, given.0, libc::F_DUPFD_CLOEXEC, 0))?;
        let queue = Queue {
            set,
            writers: None,
            notes: BTreeMap::new(),
            numbers: BTreeMap::new(),
            last_number: WRITERS,
        };
        registry::add(given.0, queue);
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
        locked.collect(set, &mut found, room)?;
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
    let receives = event.filter == filter::EVFILT_MACHPORT && event.fflags & message::RECEIVE != 0;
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
