//! The queues behind Mach ports and port sets, within this process.
//!
//! `PORTS` is never held while a mailbox is locked, and no two mailboxes are locked at once.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use objrun_dispatch::events::Private as PrivateDescriptor;

use super::header::{Header, TRAILER};
use super::port::{
    ALREADY_IN_SET, FIRST_MAILBOX, INVALID_DESTINATION, INVALID_NAME, NOT_IN_SET, Outcome, Port,
    RECEIVE_PORT_DIED, RECEIVE_TIMED_OUT, RECEIVE_TOO_LARGE, RESOURCE_SHORTAGE, SEND_TIMED_OUT,
    Status,
};
use crate::pointer::Ptr;
use crate::sys;
use crate::threads::futex::{self, Deadline, EVERYONE, Sharing::Private};
use crate::threads::lock::Lock;

pub const KEEP_IF_TOO_LARGE: u32 = 4;
pub const DEFAULT_LIMIT: usize = 5;
/// The largest buffer that is kept for the next message, in words. An exception fits.
const SPARE_WORDS: usize = 256;

pub struct Mailbox {
    pub is_set: bool,
    /// Advances after each change to the state, or to a member's.
    changes: AtomicU32,
    state: Lock<State>,
}

#[derive(Default)]
struct State {
    /// As they will be received, with their trailers.
    messages: VecDeque<Vec<u32>>,
    /// The next message's buffer, so that a thread that faults inside `malloc` can report it.
    spare: Vec<u32>,
    limit: usize,
    destroyed: bool,
    /// The address and size at which `kevent64` receives.
    buffer: [u64; 2],
    /// A set's members, or a port's sets.
    linked: Vec<Arc<Mailbox>>,
    /// See [`Mailbox::descriptor`]. Only a port that is watched has one.
    descriptor: Option<PrivateDescriptor>,
}

impl State {
    /// None too if the program has closed it.
    fn descriptor(&self) -> Option<c_int> {
        self.descriptor.as_ref()?.get()
    }
}

static PORTS: Lock<BTreeMap<Port, Arc<Mailbox>>> = Lock::new(BTreeMap::new());
static NEXT_NAME: AtomicU32 = AtomicU32::new(FIRST_MAILBOX);

pub fn find(port: Port) -> Option<Arc<Mailbox>> {
    PORTS.lock().get(&port).cloned()
}

/// Makes a port that queues `limit` messages, or else a set.
pub fn create(limit: Option<usize>) -> Outcome<Port> {
    let mut state = State::default();
    if let Some(limit) = limit {
        state.limit = limit;
        state.messages.reserve(DEFAULT_LIMIT);
        state.spare.reserve(SPARE_WORDS);
    }
    let mailbox = Arc::new(Mailbox {
        is_set: limit.is_none(),
        changes: 0.into(),
        state: Lock::new(state),
    });
    let name = NEXT_NAME.fetch_add(4, SeqCst);
    PORTS.lock().insert(name, mailbox);
    Ok(name)
}

/// Gives the headers of the messages that were still queued.
pub fn destroy(name: Port) -> Outcome<Vec<Header>> {
    let mailbox = PORTS.lock().remove(&name).ok_or(INVALID_NAME)?;
    mailbox.unlink_all();
    let lost = mailbox.change(|state| {
        state.destroyed = true;
        std::mem::take(&mut state.messages)
    });
    Ok(lost
        .iter()
        .filter_map(|it| Some(Header::split(it)?.0))
        .collect())
}

/// As on a Mac, the child of a `fork` has no ports.
///
/// # Safety
/// The caller is the only thread.
pub unsafe fn forget_all() {
    // SAFETY: the caller's promise, and no thread forks under this lock.
    unsafe { PORTS.reset(BTreeMap::new()) };
}

impl Mailbox {
    fn announce(&self) {
        self.changes.fetch_add(1, SeqCst);
        futex::wake(&self.changes, EVERYONE, Private);
    }

    /// Runs `attempt` on the state. If that gives an answer, the state has changed.
    fn try_change<T>(&self, attempt: impl FnOnce(&mut State) -> Option<T>) -> Option<T> {
        let mut state = self.state.lock();
        let was_empty = state.messages.is_empty();
        let answer = attempt(&mut state)?;
        if was_empty != state.messages.is_empty()
            && let Some(counter) = state.descriptor()
        {
            _ = match was_empty {
                true => sys!(SYS_write, counter, &1u64, 8),
                false => sys!(SYS_read, counter, &mut 0u64, 8),
            };
        }
        self.announce();
        if !self.is_set {
            state.linked.iter().for_each(|set| set.announce());
        }
        Some(answer)
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.try_change(|state| Some(change(state)))
            .expect("it always answers")
    }

    /// Tries `attempt` after each change, until it gives an answer. None at the deadline.
    fn retry<T>(&self, deadline: Deadline, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
        loop {
            let seen = self.changes.load(SeqCst);
            if let Some(answer) = attempt() {
                return Some(answer);
            }
            if futex::wait(&self.changes, seen, Private, deadline) == Err(futex::TIMED_OUT) {
                return None;
            }
        }
    }

    /// Queues a message, of which `header` is the receiver's view. With no `deadline` it goes
    /// beyond the limit, as replies and the kernel's messages do.
    pub fn post(&self, mut header: Header, body: &[&[u32]], deadline: Option<Deadline>) -> Outcome {
        let body_size: usize = body.iter().map(|&part| size_of_val(part)).sum();
        header.msgh_size = (size_of::<Header>() + body_size) as u32;
        let put = |state: &mut State| {
            if state.destroyed || self.is_set {
                return Some(Err(INVALID_DESTINATION));
            }
            (deadline.is_none() || state.messages.len() < state.limit).then(|| {
                let mut message = std::mem::take(&mut state.spare);
                message.extend(header.words());
                body.iter().for_each(|part| message.extend_from_slice(part));
                message.extend(TRAILER);
                state.messages.push_back(message);
                Ok(())
            })
        };
        let deadline = deadline.unwrap_or(Deadline::Never);
        self.retry(deadline, || self.try_change(put))
            .ok_or(SEND_TIMED_OUT)?
    }

    fn try_receive(&self, buffer: Ptr<u32>, room: usize, options: u32) -> Option<Outcome<usize>> {
        if self.is_set {
            let mut state = self.state.lock();
            // No member is always asked first.
            let shift = state.linked.len().min(1);
            state.linked.rotate_left(shift);
            let (members, died) = (state.linked.clone(), state.destroyed);
            drop(state);
            let mut received = members
                .iter()
                .filter_map(|it| it.try_receive(buffer, room, options));
            let received = received.find(|&result| result != Err(RECEIVE_PORT_DIED));
            return received.or(died.then_some(Err(RECEIVE_PORT_DIED)));
        }
        let taken = self.try_change(|state| {
            if state.destroyed {
                return Some(Err(None));
            }
            let first = state.messages.front()?;
            if size_of_val(&first[..]) > room && options & KEEP_IF_TOO_LARGE != 0 {
                return Some(Err(Header::split(first).map(|(header, _)| header.msgh_size)));
            }
            state.messages.pop_front().map(Ok)
        })?;
        Some(match taken {
            Err(None) => Err(RECEIVE_PORT_DIED),
            Err(Some(size)) => {
                buffer.at(1).set(size);
                Err(RECEIVE_TOO_LARGE)
            }
            Ok(message) => self.hand_over(message, buffer, room),
        })
    }

    fn hand_over(&self, mut message: Vec<u32>, buffer: Ptr<u32>, room: usize) -> Outcome<usize> {
        let size = size_of_val(&message[..]);
        if size > room {
            return Err(RECEIVE_TOO_LARGE);
        }
        buffer.copy_from(&message);
        if message.capacity() == SPARE_WORDS {
            message.clear();
            std::mem::swap(&mut self.state.lock().spare, &mut message);
        }
        Ok(size)
    }

    /// Takes a message from the port, or from any member of the set, and gives its size.
    pub fn receive(
        &self,
        buffer: Ptr<u32>,
        room: usize,
        options: u32,
        deadline: Deadline,
    ) -> Outcome<usize> {
        self.retry(deadline, || self.try_receive(buffer, room, options))
            .ok_or(RECEIVE_TIMED_OUT)?
    }

    pub fn set_limit(&self, limit: usize) {
        self.change(|state| state.limit = limit);
    }

    pub fn set_buffer(&self, buffer: [u64; 2]) {
        self.state.lock().buffer = buffer;
    }

    /// Receives for `kevent64`, and gives the event's flags and extension.
    pub fn receive_into_buffer(&self, options: u32) -> (u32, [u64; 2]) {
        let [address, room] = self.state.lock().buffer;
        let now = Deadline::Uptime(Duration::ZERO);
        // SAFETY: the program gave this buffer when it registered the event.
        let into = unsafe { Ptr::from_word(address) };
        match self.receive(into, room as usize, options, now) {
            Ok(size) => (0, [address, size as u64]),
            Err(Status(error)) => (error as u32, [address, 0]),
        }
    }

    /// A descriptor that is readable while a message waits, or -1 if none is free. A port's is a
    /// counter, and a set's is an epoll set of its members'.
    pub fn descriptor(&self) -> c_int {
        let mut state = self.state.lock();
        if let Some(descriptor) = state.descriptor() {
            return descriptor;
        }
        let waiting = u32::from(!state.messages.is_empty());
        let open = || match self.is_set {
            true => sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC),
            false => sys!(
                SYS_eventfd2,
                waiting,
                libc::EFD_CLOEXEC | libc::EFD_NONBLOCK
            ),
        };
        let open = || open().map_err(|error| io::Error::from_raw_os_error(error.0));
        state.descriptor = PrivateDescriptor::open(open).ok();
        let descriptor = state.descriptor();
        let members = if self.is_set {
            state.linked.clone()
        } else {
            Vec::new()
        };
        drop(state);
        let add = |member: &Arc<Self>| self.watch(libc::EPOLL_CTL_ADD, member).is_ok();
        descriptor.filter(|_| members.iter().all(add)).unwrap_or(-1)
    }

    /// Adds a member to this set's descriptor, if it has one, or removes it.
    fn watch(&self, operation: c_int, member: &Self) -> Outcome {
        let Some(set) = self.state.lock().descriptor() else {
            return Ok(());
        };
        let event = libc::epoll_event {
            events: libc::EPOLLIN as u32,
            u64: 0,
        };
        let changed = sys!(SYS_epoll_ctl, set, operation, member.descriptor(), &event);
        changed.map(drop).or(Err(RESOURCE_SHORTAGE))
    }

    fn contains(&self, member: &Self) -> bool {
        let state = self.state.lock();
        state.linked.iter().any(|it| std::ptr::eq(&**it, member))
    }

    /// Adds `member` to this set.
    pub fn insert(self: &Arc<Self>, member: &Arc<Self>) -> Outcome {
        if self.contains(member) {
            return Err(ALREADY_IN_SET);
        }
        self.watch(libc::EPOLL_CTL_ADD, member)?;
        member.change(|state| state.linked.push(self.clone()));
        self.change(|state| state.linked.push(member.clone()));
        Ok(())
    }

    /// Takes `member` out of this set.
    pub fn extract(&self, member: &Self) -> Outcome {
        if !self.contains(member) {
            return Err(NOT_IN_SET);
        }
        _ = self.watch(libc::EPOLL_CTL_DEL, member);
        for (one, other) in [(self, member), (member, self)] {
            one.change(|state| state.linked.retain(|it| !std::ptr::eq(&**it, other)));
        }
        Ok(())
    }

    /// Empties a set, or takes a port out of its sets. False if there was nothing to do.
    pub fn unlink_all(&self) -> bool {
        let linked = self.state.lock().linked.clone();
        for other in &linked {
            _ = if self.is_set {
                self.extract(other)
            } else {
                other.extract(self)
            };
        }
        !linked.is_empty()
    }
}
