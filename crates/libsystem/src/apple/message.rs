//! Mach messages between the threads of this process, which event loops use to wake each other.
//!
//! Only simple messages pass: no rights or memory beyond the header's two ports. `PORTS` is never
//! held while a mailbox is locked.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use super::port::{
    self, FIRST_MAILBOX, INVALID_ARGUMENT, INVALID_DESTINATION, INVALID_NAME, NOT_SUPPORTED,
    Outcome, Port, RESOURCE_SHORTAGE, Status, TASK, call_on,
};
use crate::descriptor::Owned;
use crate::pointer::Ptr;
use crate::sys;
use crate::threads::futex::{self, Deadline, EVERYONE, Sharing::Private};
use crate::threads::lock::Lock;

const SEND: u32 = 1;
pub const RECEIVE: u32 = 2;
const KEEP_IF_TOO_LARGE: u32 = 4;
const SEND_TIMEOUT: u32 = 0x10;
const RECEIVE_TIMEOUT: u32 = 0x100;

const SEND_TIMED_OUT: Status = Status(0x1000_0004);
const SEND_TOO_SMALL: Status = Status(0x1000_0008);
const SEND_INVALID_TYPE: Status = Status(0x1000_000F);
const RECEIVE_INVALID_NAME: Status = Status(0x1000_4002);
const RECEIVE_TIMED_OUT: Status = Status(0x1000_4003);
const RECEIVE_TOO_LARGE: Status = Status(0x1000_4004);
const RECEIVE_PORT_DIED: Status = Status(0x1000_4009);

const RECEIVE_RIGHT: u32 = 1;
const DEFAULT_LIMIT: usize = 5;
const HEADER_WORDS: usize = 6;

pub struct Mailbox {
    /// Readable while a message waits, for `kqueue`.
    pub bell: Owned,
    /// Advances after each change to the state.
    changes: AtomicU32,
    state: Lock<State>,
}

struct State {
    messages: VecDeque<Vec<u32>>,
    limit: usize,
    destroyed: bool,
    /// The address and size at which `kevent64` receives.
    buffer: [u64; 2],
}

/// The next name, and the ports that exist.
static PORTS: Lock<(Port, BTreeMap<Port, Arc<Mailbox>>)> =
    Lock::new((FIRST_MAILBOX, BTreeMap::new()));

pub fn find(port: Port) -> Option<Arc<Mailbox>> {
    PORTS.lock().1.get(&port).cloned()
}

impl Mailbox {
    /// Tries `attempt` whenever the state changes, until it gives an answer. None at the deadline.
    fn change<T>(
        &self,
        deadline: Deadline,
        mut attempt: impl FnMut(&mut State) -> Option<T>,
    ) -> Option<T> {
        loop {
            let mut state = self.state.lock();
            let (seen, was_empty) = (self.changes.load(SeqCst), state.messages.is_empty());
            if let Some(answer) = attempt(&mut state) {
                match (was_empty, state.messages.is_empty()) {
                    (true, false) => _ = sys!(SYS_write, self.bell.0, &1u64, 8),
                    (false, true) => _ = sys!(SYS_read, self.bell.0, &mut 0u64, 8),
                    _ => {}
                }
                self.changes.fetch_add(1, SeqCst);
                futex::wake(&self.changes, EVERYONE, Private);
                return Some(answer);
            }
            drop(state);
            (futex::wait(&self.changes, seen, Private, deadline) != Err(futex::TIMED_OUT))
                .then_some(())?;
        }
    }

    fn receive(
        &self,
        buffer: Ptr<u32>,
        room: usize,
        options: u32,
        deadline: Deadline,
    ) -> Outcome<usize> {
        let take = |state: &mut State| {
            if state.destroyed {
                return Some(Err(RECEIVE_PORT_DIED));
            }
            let size = state.messages.front()?.len() * 4;
            if size > room && options & KEEP_IF_TOO_LARGE != 0 {
                buffer.at(1).set(state.messages[0][1]);
                return Some(Err(RECEIVE_TOO_LARGE));
            }
            let message = state.messages.pop_front().filter(|_| size <= room);
            Some(message.ok_or(RECEIVE_TOO_LARGE))
        };
        let message = self.change(deadline, take).ok_or(RECEIVE_TIMED_OUT)??;
        buffer.copy_from(&message);
        Ok(message.len() * 4)
    }

    pub fn set_buffer(&self, buffer: [u64; 2]) {
        self.state.lock().buffer = buffer;
    }

    /// Receives for `kevent64`, and gives the event's flags and extension.
    pub fn receive_into_buffer(&self, options: u32) -> (u32, [u64; 2]) {
        let [address, room] = self.state.lock().buffer;
        let now = Deadline::Uptime(Duration::ZERO);
        match self.receive(Ptr::from_word(address), room as usize, options, now) {
            Ok(size) => (0, [address, size as u64]),
            Err(Status(error)) => (error as u32, [address, 0]),
        }
    }
}

fn send(words: &[u32], deadline: Deadline) -> Outcome {
    const COMPLEX: u32 = 1 << 31;
    const SEND_RIGHT: u32 = 17;
    const PLAIN_TRAILER: [u32; 2] = [0, 8];
    let (&[bits, _, destination, reply, _, id], body) = words
        .split_first_chunk::<HEADER_WORDS>()
        .ok_or(SEND_TOO_SMALL)?;
    (bits & COMPLEX == 0)
        .then_some(())
        .ok_or(SEND_INVALID_TYPE)?;
    // The receiver sees the two ports the other way round.
    let bits = SEND_RIGHT << 8 | if reply == 0 { 0 } else { SEND_RIGHT };
    let header = [bits, size_of_val(words) as u32, reply, destination, 0, id];
    let message = [&header, body, &PLAIN_TRAILER].concat();
    let put = |state: &mut State| {
        if state.destroyed {
            return Some(Err(INVALID_DESTINATION));
        }
        let has_room = state.messages.len() < state.limit;
        has_room
            .then(|| state.messages.push_back(message.clone()))
            .map(Ok)
    };
    let mailbox = find(destination).ok_or(INVALID_DESTINATION)?;
    mailbox.change(deadline, put).ok_or(SEND_TIMED_OUT)?
}

extern "C" fn mach_msg(
    message: Ptr<u32>,
    options: u32,
    size: u32,
    room: u32,
    from: Port,
    milliseconds: u32,
) -> Status {
    let deadline = |flag| match options & flag {
        0 => Deadline::Never,
        _ => Deadline::after(Duration::from_millis(milliseconds.into())),
    };
    port::call(|| {
        if options & SEND != 0 {
            send(message.slice(size as usize / 4), deadline(SEND_TIMEOUT))?;
        }
        if options & RECEIVE != 0 {
            let mailbox = find(from).ok_or(RECEIVE_INVALID_NAME)?;
            mailbox.receive(message, room as usize, options, deadline(RECEIVE_TIMEOUT))?;
        }
        Ok(())
    })
}

fn create(limit: usize, name: Ptr<Port>) -> Outcome {
    let bell = Owned::new(sys!(
        SYS_eventfd2,
        0,
        libc::EFD_CLOEXEC | libc::EFD_NONBLOCK
    ));
    let state = State {
        messages: VecDeque::new(),
        limit,
        destroyed: false,
        buffer: [0; 2],
    };
    let mailbox = Mailbox {
        bell: bell.or(Err(RESOURCE_SHORTAGE))?,
        changes: 0.into(),
        state: Lock::new(state),
    };
    let (next, all) = &mut *PORTS.lock();
    *next += 4;
    all.insert(*next, Arc::new(mailbox));
    name.set(*next);
    Ok(())
}

extern "C" fn mach_port_allocate(task: Port, right: u32, name: Ptr<Port>) -> Status {
    call_on(task, TASK, || match right {
        RECEIVE_RIGHT => create(DEFAULT_LIMIT, name),
        _ => Err(NOT_SUPPORTED),
    })
}

extern "C" fn mach_port_construct(
    task: Port,
    &[flags, limit]: &[u32; 2],
    _context: u64,
    name: Ptr<Port>,
) -> Status {
    const HAS_LIMIT: u32 = 2;
    let limit = if flags & HAS_LIMIT == 0 {
        DEFAULT_LIMIT
    } else {
        limit as usize
    };
    call_on(task, TASK, || create(limit, name))
}

/// Rights are not counted: whoever knows a name may send to it.
extern "C" fn mach_port_insert_right(task: Port, name: Port) -> Status {
    call_on(task, TASK, || find(name).map(drop).ok_or(INVALID_NAME))
}

extern "C" fn mach_port_set_attributes(
    task: Port,
    name: Port,
    flavor: c_int,
    &limit: &u32,
) -> Status {
    const LIMITS: c_int = 1;
    call_on(task, TASK, || {
        (flavor == LIMITS).then_some(()).ok_or(INVALID_ARGUMENT)?;
        let set = |state: &mut State| Some(std::mem::replace(&mut state.limit, limit as usize));
        find(name)
            .and_then(|it| it.change(Deadline::Never, set))
            .map(drop)
            .ok_or(INVALID_NAME)
    })
}

extern "C" fn mach_port_destroy(task: Port, name: Port) -> Status {
    call_on(task, TASK, || {
        let mailbox = PORTS.lock().1.remove(&name);
        let destroy = |state: &mut State| {
            state.destroyed = true;
            state.messages.clear();
            Some(())
        };
        mailbox
            .and_then(|it| it.change(Deadline::Never, destroy))
            .ok_or(INVALID_NAME)
    })
}

extern "C" fn mach_port_mod_refs(task: Port, name: Port, right: u32, change: c_int) -> Status {
    match (right, change) {
        (RECEIVE_RIGHT, -1) => mach_port_destroy(task, name),
        _ => call_on(task, TASK, || Ok(())),
    }
}

objrun_exports::exports! {
    own: [
        mach_msg, mach_port_allocate, mach_port_construct, mach_port_insert_right,
        mach_port_set_attributes, mach_port_destroy, mach_port_mod_refs,
    ],
    named: ["mach_port_destruct" => mach_port_destroy],
}
