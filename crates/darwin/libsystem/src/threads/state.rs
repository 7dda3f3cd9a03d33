//! The parts of a thread's record that other threads and signal handlers look at.
//!
//! All zeros is the state of a new thread. The modules named here give the rules.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU32, AtomicU64};

/// Sets of host signals, for `signal::mask`.
pub struct Signals {
    /// Blocked by the program and by the kernel.
    pub blocked: AtomicU64,
    /// Blocked by the program only. objrun's handler holds them back.
    pub deferred: AtomicU64,
    /// Sent to this thread while deferred.
    pub held: AtomicU64,
    /// What its `sigwait` asks for.
    pub awaited: AtomicU64,
    /// What another thread's `sigprocmask` has asked it to unblock.
    pub to_unblock: AtomicU64,
    /// Whether `blocked` is the whole truth. A host library sets its threads' masks by itself.
    pub is_known: AtomicBool,
}

/// Descriptors are told apart modulo this.
pub const DESCRIPTOR_CLASSES: usize = 1024;

/// The descriptors that a thread waits on, for `threads::closing`.
pub struct Waiting {
    pub target: AtomicU32,
    /// One bit for each class of descriptor in its `select` or `poll`.
    pub classes: [AtomicU64; DESCRIPTOR_CLASSES / 64],
}

/// Where each kind of Mach exception is sent.
pub type ExceptionPorts = [AtomicU64; 14];

/// For `apple::exception`.
pub struct Exceptions {
    pub ports: ExceptionPorts,
    /// The registers at the fault, while the thread waits for a handler's reply.
    pub context: AtomicPtr<libc::ucontext_t>,
    /// The port that the reply must go to, until it has come.
    pub reply_port: AtomicU32,
    pub request_id: AtomicU32,
    pub is_handled: AtomicBool,
}

/// For `threads::cancel`. Only `requested` is written by another thread.
pub struct Cancellation {
    pub requested: AtomicBool,
    pub disabled: AtomicBool,
    pub asynchronous: AtomicBool,
    /// Inside a cancellation point.
    pub at_point: AtomicBool,
    /// What ends the wait that the thread is in, if a signal does not.
    pub waker: AtomicPtr<&'static dyn Fn()>,
    /// The kernel's id of the timer plus one, or zero.
    pub timer: AtomicI32,
}

impl Cancellation {
    pub fn delete_timer(&self) {
        if let timer @ 1.. = self.timer.swap(0, SeqCst) {
            _ = crate::sys!(SYS_timer_delete, timer - 1);
        }
    }
}

/// For `threads::suspend`.
pub struct Suspension {
    pub count: AtomicU32,
    /// Non-zero while the thread is in the handler.
    pub stopped: AtomicU32,
    pub context: AtomicPtr<libc::ucontext_t>,
}
