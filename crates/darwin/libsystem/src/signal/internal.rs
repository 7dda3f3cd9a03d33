//! objrun's own signals, and how their arrival is hidden from the program.
//!
//! They are real-time signals, which Darwin does not have. Those, and a signal that the program
//! blocks or ignores while objrun watches it, interrupt system calls that would sleep on in Darwin.

use std::cell::Cell;
use std::ffi::c_int;

use crate::errno::{Errno, Result};
use crate::linked;
use crate::pointer::Zeroed;

/// Ends a call whose descriptor has been closed.
pub const CLOSE: c_int = 60;
/// Has a thread bring the kernel's mask up to date.
pub const MASK: c_int = 61;
pub const SUSPEND: c_int = 62;
pub const CANCEL: c_int = 63;

pub fn handle(
    signal: c_int,
    flags: c_int,
    handler: extern "C-unwind" fn(c_int, usize, &mut libc::ucontext_t),
) {
    let action = libc::sigaction {
        sa_sigaction: handler as usize,
        sa_flags: libc::SA_SIGINFO | flags,
        ..Zeroed::zeroed()
    };
    linked!(sigaction(signal, &action, 0));
}

thread_local! {
    /// How many signals this thread has kept from the program, and how many it gave to a handler.
    static UNSEEN: Cell<u64> = const { Cell::new(0) };
    static HANDLED: Cell<u64> = const { Cell::new(0) };
}

pub fn note_unseen() {
    UNSEEN.set(UNSEEN.get() + 1);
}

pub fn note_handled() {
    HANDLED.set(HANDLED.get() + 1);
}

pub fn handled() -> u64 {
    HANDLED.get()
}

/// Gives the result of `call`, and whether signals arrived in it that were all unseen.
#[inline]
fn watching<T>(call: impl FnOnce() -> T) -> (T, bool) {
    let (unseen, handled) = (UNSEEN.get(), HANDLED.get());
    (call(), UNSEEN.get() != unseen && HANDLED.get() == handled)
}

/// Runs `wait` again if it was interrupted only by unseen signals.
#[inline]
pub fn resuming(mut wait: impl FnMut() -> Result<usize>) -> Result<usize> {
    loop {
        match watching(&mut wait) {
            (Err(Errno(libc::EINTR)), true) => {}
            (result, _) => return result,
        }
    }
}

/// Goes on with a transfer of `count` bytes that only unseen signals cut short. `transfer` is told
/// how many are done.
#[inline]
pub fn completing(count: usize, mut transfer: impl FnMut(usize) -> Result<usize>) -> Result<usize> {
    let mut done = 0;
    loop {
        match watching(|| transfer(done)) {
            (Ok(more @ 1..), true) if done + more < count => done += more,
            (Err(Errno(libc::EINTR)), true) => {}
            (Ok(more), _) => return Ok(done + more),
            (error, _) => return if done == 0 { error } else { Ok(done) },
        }
    }
}
