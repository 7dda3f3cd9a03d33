//! What Darwin's kernel keeps for a descriptor and the host's does not: `SO_NOSIGPIPE`, its
//! place in kqueues, and the calls that wait on it. Whatever closes or duplicates a descriptor reports it here.

use std::sync::atomic::AtomicI32;

use crate::event::socket_error::{self, is_local_stream};
use crate::fd::Marks;
use crate::prelude::*;
use crate::signal::internal::completing;
use crate::threads::closing::{Closing, Ending, waiting_on};
use crate::{event, signal};

/// The kernel remembers that a file raises no `SIGPIPE`, so that this survives `exec` and being
/// passed on: the file's signal for asynchronous input is set to `SIGIO`, which it is by default.
const SET_SIGNAL: c_int = 10;
const GET_SIGNAL: c_int = 11;

/// The kernel's answers so far, by whether the descriptor is quiet.
static KNOWN: [Marks; 2] = [const { Marks::new() }; 2];
/// No higher descriptor has an answer.
static HIGHEST_KNOWN: AtomicI32 = AtomicI32::new(0);

#[inline]
pub fn is_quiet(fd: c_int) -> bool {
    #[cold]
    fn ask(fd: c_int) -> Result<bool> {
        let quiet = sys!(SYS_fcntl, fd, GET_SIGNAL)? == libc::SIGIO as usize;
        HIGHEST_KNOWN.fetch_max(fd, Relaxed);
        KNOWN[usize::from(quiet)].set(fd, true);
        Ok(quiet)
    }
    let is_known = |quiet: bool| KNOWN[usize::from(quiet)].get(fd) == Some(true);
    !is_known(false) && (is_known(true) || ask(fd) == Ok(true))
}

pub fn set_quiet(fd: c_int, quiet: bool) -> Result<()> {
    sys!(
        SYS_fcntl,
        fd,
        SET_SIGNAL,
        if quiet { libc::SIGIO } else { 0 }
    )?;
    // Any of the others may be a duplicate.
    KNOWN[usize::from(!quiet)].clear_through(HIGHEST_KNOWN.load(Relaxed));
    Ok(())
}

#[inline]
fn transferring(
    fd: c_int,
    pipe: Result<usize>,
    mut call: impl FnMut() -> Result<usize>,
) -> Result<usize> {
    let ending = Ending {
        pipe,
        ..Ending::BAD_DESCRIPTOR
    };
    waiting_on(fd, ending, || match call() {
        Err(Errno(libc::ECONNRESET)) if is_local_stream(fd) => call(),
        result => result,
    })
}

/// Makes a system call that reads from `fd`.
#[inline]
pub fn reading(fd: c_int, read: impl FnMut() -> Result<usize>) -> Result<usize> {
    match transferring(fd, Ok(0), read) {
        ended @ (Ok(0) | Err(Errno(libc::ENOTCONN))) => socket_error::take(fd).map_or(ended, Err),
        result => result,
    }
}

/// Makes a system call that writes to `fd`, and sees to `SIGPIPE` by itself.
#[inline]
pub fn sending(fd: c_int, send: impl FnMut() -> Result<usize>) -> Result<usize> {
    transferring(fd, Err(Errno(libc::EPIPE)), send)
}

/// Writes from one buffer.
#[inline]
pub fn write(fd: c_int, from: Ptr<u8>, count: usize) -> Result<usize> {
    completing(count, |done| {
        let (from, count) = (from.at(done), count - done);
        if is_quiet(fd) {
            // For a socket one call does it.
            match sending(fd, || sys!(SYS_sendto, fd, from, count, libc::MSG_NOSIGNAL)) {
                Err(Errno(libc::ENOTSOCK)) => {}
                sent => return sent,
            }
        }
        writing(fd, || sys!(SYS_write, fd, from, count))
    })
}

/// Runs a write to `fd`, and swallows its `SIGPIPE` if the program asked for none.
#[inline]
pub fn writing(fd: c_int, write: impl FnMut() -> Result<usize>) -> Result<usize> {
    if !is_quiet(fd) {
        return sending(fd, write);
    }
    let pipe = signal::host_bit(libc::SIGPIPE);
    let _blocked = signal::Blocked::new(pipe);
    let result = sending(fd, write);
    // A write that was cut short by the reader's leaving raises the signal too.
    _ = sys!(
        SYS_rt_sigtimedwait,
        &pipe,
        0,
        &[0u64; 2],
        signal::HOST_SET_SIZE
    );
    result
}

fn forget_quiet(fd: c_int) {
    KNOWN.iter().for_each(|marks| _ = marks.set(fd, false));
}

/// Readies `fd` to be closed or replaced, which the caller does while the result lives.
pub fn closing(fd: c_int) -> Closing {
    forget_quiet(fd);
    event::closing(fd);
    Closing::new(fd)
}

/// Notes that `new` is a duplicate of `old`, and gives it back.
pub fn duplicated(old: c_int, new: usize) -> usize {
    forget_quiet(new as c_int);
    event::duplicated(old, new as c_int);
    new
}
