//! Mach exceptions: a fault becomes a message, and the thread waits for the reply.
//!
//! Darwin offers a fault to the thread's exception port, then to the task's, and only then raises a
//! signal. Here the signal comes first, and its handler plays the kernel. It posts the request and
//! sleeps, with its registers published in the thread's record. A reply port is only a name there.
//!
//! Other threads reach that record under the thread list's lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use libc::{siginfo_t, ucontext_t};

use super::header::{
    DATA_FORMAT, Header, MACH_MSG_TYPE_MOVE_SEND, MACH_MSG_TYPE_MOVE_SEND_ONCE,
    MACH_MSGH_BITS_COMPLEX, REPLY_OFFSET, port_descriptor,
};
use super::mailbox;
use super::port::{self, INVALID_DESTINATION, Outcome, Port, TASK};
use crate::arch::registers::{Flavor, fault_code};
use crate::prelude::*;
use crate::signal::{Blocked, host_bit, internal};
use crate::threads::futex::{self, Deadline, Sharing::Private};
use crate::threads::state::{ExceptionPorts, Exceptions};
use crate::threads::thread::{self, Thread};

darwin! { u32:
    EXC_BAD_ACCESS = 1, EXC_BAD_INSTRUCTION = 2, EXC_ARITHMETIC = 3, EXC_BREAKPOINT = 6,
    EXCEPTION_DEFAULT = 1, EXCEPTION_STATE = 2, EXCEPTION_STATE_IDENTITY = 3,
    MACH_EXCEPTION_CODES = 0x80000000, MACH_EXCEPTION_MASK = 0xe0000000,
}
darwin! { u64: KERN_INVALID_ADDRESS = 1, KERN_PROTECTION_FAILURE = 2, KERN_MEMORY_ERROR = 10 }

/// A request's id is one of these plus its behaviour.
pub const NARROW_IDS: u32 = 2400;
const WIDE_IDS: u32 = 2404;

pub static TASK_PORTS: ExceptionPorts = [const { AtomicU64::new(0) }; _];

/// Where an exception goes, and in what form.
#[derive(Clone, Copy, PartialEq)]
pub struct Handler {
    pub port: Port,
    pub behavior: u32,
    pub flavor: u32,
}

impl Handler {
    /// The flavor takes bits that no behaviour uses, so that a handler is one atomic word.
    const FLAVOR_BITS: u32 = 0xFF00;

    pub fn packed(self) -> u64 {
        let form = self.behavior & !Self::FLAVOR_BITS | self.flavor << 8;
        u64::from(self.port) << 32 | u64::from(form)
    }

    pub fn unpack(word: u64) -> Self {
        Self {
            port: (word >> 32) as Port,
            behavior: word as u32 & !Self::FLAVOR_BITS,
            flavor: (word as u32 & Self::FLAVOR_BITS) >> 8,
        }
    }

    /// The behaviour without its flags.
    pub fn kind(self) -> u32 {
        self.behavior & !MACH_EXCEPTION_MASK
    }
}

/// The exception for a fault, and its two codes.
fn classify(information: &siginfo_t, context: &ucontext_t) -> (u32, [u64; 2]) {
    const SEGV_MAPERR: c_int = 1;
    // SAFETY: a fault's information has an address.
    let (signal, address) = (
        information.si_signo,
        unsafe { information.si_addr() }.addr() as u64,
    );
    let by_processor = [fault_code(signal, context), 0];
    match (signal, information.si_code) {
        (libc::SIGILL, _) => (EXC_BAD_INSTRUCTION, by_processor),
        (libc::SIGFPE, _) => (EXC_ARITHMETIC, by_processor),
        (libc::SIGTRAP, _) => (EXC_BREAKPOINT, by_processor),
        (_, libc::SI_KERNEL) => (EXC_BAD_ACCESS, by_processor),
        (libc::SIGBUS, _) => (EXC_BAD_ACCESS, [KERN_MEMORY_ERROR, address]),
        (_, SEGV_MAPERR) => (EXC_BAD_ACCESS, [KERN_INVALID_ADDRESS, address]),
        _ => (EXC_BAD_ACCESS, [KERN_PROTECTION_FAILURE, address]),
    }
}

/// Posts the request that MIG defines for the handler's behaviour. `None` if its port is gone.
fn post(handler: Handler, (exception, codes): (u32, [u64; 2]), context: &ucontext_t) -> Option<()> {
    let (mailbox, thread) = (mailbox::find(handler.port)?, Thread::local());
    let is_wide = handler.behavior & MACH_EXCEPTION_CODES != 0;
    let has_identity = handler.kind() != EXCEPTION_STATE;

    let identity = [thread.port(), TASK].map(|name| port_descriptor(name, MACH_MSG_TYPE_MOVE_SEND));
    let [count, identity]: [&[u32]; 2] = if has_identity {
        [&[2], identity.as_flattened()]
    } else {
        [&[], &[]]
    };
    let (wide, narrow) = (
        codes.map(|it| [it as u32, (it >> 32) as u32]),
        codes.map(|it| it as u32),
    );
    let codes = if is_wide {
        wide.as_flattened()
    } else {
        &narrow
    };
    // The flavor, the length, and the registers.
    let (mut state, mut state_length) = ([0; 2 + Flavor::LONGEST], 0);
    if handler.kind() != EXCEPTION_DEFAULT {
        let flavor = Flavor::new(handler.flavor)?;
        (state[0], state[1], state_length) =
            (handler.flavor, flavor.length() as u32, 2 + flavor.length());
        flavor.get(context, Ptr::array(&mut state[2..]));
    }

    let complex = if has_identity {
        MACH_MSGH_BITS_COMPLEX
    } else {
        0
    };
    let header = Header {
        msgh_bits: complex | MACH_MSG_TYPE_MOVE_SEND << 8 | MACH_MSG_TYPE_MOVE_SEND_ONCE,
        msgh_remote_port: port::for_new_reply(),
        msgh_local_port: handler.port,
        msgh_id: handler.kind() + if is_wide { WIDE_IDS } else { NARROW_IDS },
        ..Header::default()
    };
    thread.exceptions.request_id.store(header.msgh_id, SeqCst);
    thread
        .exceptions
        .reply_port
        .store(header.msgh_remote_port, SeqCst);
    let body = [
        count,
        identity,
        &DATA_FORMAT,
        &[exception, 2],
        codes,
        &state[..state_length],
    ];
    mailbox.post(header, &body, None).ok()
}

/// Offers this thread's fault to its handlers. True if one has dealt with it.
pub fn raise(information: &siginfo_t, context: &mut ucontext_t) -> bool {
    let (thread, fault) = (Thread::local(), classify(information, context));
    let record = &thread.exceptions;
    let handlers = [&record.ports, &TASK_PORTS]
        .map(|ports| Handler::unpack(ports[fault.0 as usize].load(SeqCst)));
    // No reply could find a thread that has left the list.
    let is_listed = || thread::running().iter().any(|it| std::ptr::eq(it, thread));
    if handlers.iter().all(|handler| handler.port == 0) || !is_listed() {
        return false;
    }
    let _blocked = Blocked::exactly(!host_bit(internal::SUSPEND));
    let context: *mut ucontext_t = context;
    record.context.store(context, SeqCst);
    let is_handled = handlers.into_iter().any(|handler| {
        // SAFETY: no handler has been told of the fault, or the last one has replied.
        post(handler, fault, unsafe { &*context }).is_some() && await_reply(record)
    });
    let _running = thread::running();
    record.reply_port.store(0, SeqCst);
    record.context.store(std::ptr::null_mut(), SeqCst);
    is_handled
}

fn await_reply(record: &Exceptions) -> bool {
    while let name @ 1.. = record.reply_port.load(SeqCst) {
        _ = futex::wait(&record.reply_port, name, Private, Deadline::Never);
    }
    record.is_handled.load(SeqCst)
}

/// Uses up a reply port. `judge` is given the request's id, and says whether the fault is handled.
fn conclude(name: Port, judge: impl FnOnce(u32, &mut ucontext_t) -> bool) -> Outcome {
    let running = thread::running();
    let mut records = running.iter().map(|thread| &thread.exceptions);
    let record = records
        .find(|it| it.reply_port.load(SeqCst) == name)
        .ok_or(INVALID_DESTINATION)?;
    // SAFETY: the context is set whenever the port is, and both are cleared under the lock.
    let context = unsafe { &mut *record.context.load(SeqCst) };
    record
        .is_handled
        .store(judge(record.request_id.load(SeqCst), context), SeqCst);
    record.reply_port.store(0, SeqCst);
    futex::wake(&record.reply_port, 1, Private);
    Ok(())
}

/// Takes a handler's reply. One that is malformed counts as a refusal.
pub fn answer(header: Header, body: &[u32]) -> Outcome {
    conclude(header.msgh_remote_port, |request_id, context| {
        let is_reply = header.msgh_id == request_id + REPLY_OFFSET && !header.is_complex();
        let wants_state = ![NARROW_IDS, WIDE_IDS].contains(&(request_id - EXCEPTION_DEFAULT));
        match *body {
            [_, _, 0, flavor, count, ref state @ ..] if is_reply && wants_state => {
                Flavor::new(flavor)
                    .zip(state.get(..count as usize))
                    .is_some_and(|(flavor, state)| flavor.set(context, state).is_some())
            }
            [_, _, 0, ..] => is_reply && !wants_state,
            _ => false,
        }
    })
}

/// Lets a fault go to its next handler, if `name` is its reply port, which will not be used.
pub fn abandon(name: Port) {
    if port::is_for_reply(name) {
        _ = conclude(name, |_, _| false);
    }
}
