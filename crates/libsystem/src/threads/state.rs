//! The parts of a thread's record that other threads and signal handlers look at.
//!
//! All zeros is the state of a new thread. The modules named here give the rules.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64};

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
