//! What Darwin's kernel keeps for a descriptor and the host's does not: `SO_NOSIGPIPE`, its
//! place in kqueues, and the calls that wait on it. Whatever closes or duplicates a descriptor reports it here.

use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::{AtomicI32, AtomicU64};

use crate::prelude::*;
use crate::signal::internal::completing;
use crate::threads::closing::{Closing, Ending, waiting_on};
use crate::{event, signal};

/// One bit for each descriptor, up to the kernel's default ceiling.
pub struct Marks([AtomicU64; 1 << 14]);

impl Marks {
    pub const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }

    /// `None` for a descriptor that has no bit.
    pub fn get(&self, fd: c_int) -> Option<bool> {
        Some(self.0.get(fd as usize / 64)?.load(Relaxed) >> (fd & 63) & 1 != 0)
    }

    pub fn set(&self, fd: c_int, marked: bool) -> Option<()> {
        if self.get(fd)? != marked {
            let bit = 1 << (fd & 63);
            self.0[fd as usize / 64].update(Relaxed, Relaxed, |bits| {
                if marked { bits | bit } else { bits & !bit }
            });
        }
        Some(())
    }

    /// Clears every bit up to that of `fd`, and perhaps a few more.
    fn clear_through(&self, fd: c_int) {
        for word in self.0.iter().take(fd as usize / 64 + 1) {
            word.store(0, Relaxed);
        }
    }
}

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

/// Whether `fd` is a local stream. If its peer closes with data unread, Linux leaves `ECONNRESET`
/// in it, to be reported once. To Darwin that is an ordinary close.
fn is_local_stream(fd: c_int) -> bool {
    let option = |name| socket_option(fd, name);
    option(libc::SO_DOMAIN) == Ok(libc::AF_UNIX) && option(libc::SO_TYPE) == Ok(libc::SOCK_STREAM)
}

/// One of the host's socket-level options.
pub fn socket_option<T: Default>(fd: c_int, name: c_int) -> Result<T> {
    let (mut value, mut size) = (T::default(), size_of::<T>());
    sys!(
        SYS_getsockopt,
        fd,
        libc::SOL_SOCKET,
        name,
        &mut value,
        &mut size
    )
    .map(|_| value)
}

/// Takes a socket's pending error, by the host's number, or zero.
pub fn take_error(fd: c_int) -> Result<c_int> {
    if let Some(Errno(kept)) = event::socket_error::take(fd) {
        return Ok(kept);
    }
    socket_option(fd, libc::SO_ERROR).map(|error| match error {
        libc::ECONNRESET if is_local_stream(fd) => 0,
        error => error,
    })
}

/// Whether the error that `poll` reports for `fd` is none on Darwin. If so it is cleared.
pub fn dismiss_error(fd: c_int) -> bool {
    is_local_stream(fd) && take_error(fd) == Ok(0)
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
        ended @ (Ok(0) | Err(Errno(libc::ENOTCONN))) => {
            event::socket_error::take(fd).map_or(ended, Err)
        }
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

/// A descriptor of our own, closed when dropped.
pub struct Owned(pub c_int);

impl Owned {
    /// Takes the result of a system call that makes a descriptor.
    pub fn new(made: Result<usize>) -> Result<Self> {
        made.map(|fd| Self(fd as c_int))
    }

    /// Hands the descriptor over to the program.
    pub fn release(self) -> c_int {
        std::mem::ManuallyDrop::new(self).0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = sys!(SYS_close, self.0);
    }
}

/// Runs `work` with a copy of our descriptors. Closing any descriptor of a file drops the record
/// locks that its owner holds there, so a file that the program did not ask to open is opened here.
pub fn apart(work: impl Fn() -> Result<()>) -> Result<()> {
    let _blocked = signal::Blocked::new(!0);
    let mut exit_status = || work().map_or_else(|error| error.0, |()| 0);
    let (child, mut ended) = (crate::process::spawn::in_child(0, &mut exit_status)?, 0);
    sys!(SYS_wait4, child, &mut ended, libc::__WCLONE, 0)?;
    require(libc::WIFEXITED(ended), libc::EINTR)?;
    check_number(libc::WEXITSTATUS(ended))
}

/// The last process to ask for a record lock. The child of a `fork` or spawn has none of them.
static LOCKER: AtomicI32 = AtomicI32::new(0);

pub fn note_record_lock() {
    LOCKER.store(std::process::id() as c_int, Relaxed);
}

/// Runs `read`, which opens and closes files, [`apart`] if that could cost this process a lock.
pub fn keeping_locks<T>(read: impl Fn() -> Result<T>) -> Result<T> {
    if LOCKER.load(Relaxed) != std::process::id() as c_int {
        return read();
    }
    let result = Cell::new(Err(Errno(libc::EIO)));
    apart(|| {
        result.set(read());
        Ok(())
    })?;
    result.into_inner()
}

/// The terminated name by which the kernel finds whatever `fd` has open.
pub fn link_to(fd: c_int) -> [u8; 32] {
    let mut name = [0; 32];
    // Any number fits.
    _ = write!(&mut name[..], "/proc/self/fd/{fd}");
    name
}

/// The present path of the file that `fd` has open.
pub fn path_of(fd: c_int) -> Result<Vec<u8>> {
    let mut path = vec![0; libc::PATH_MAX as usize];
    let length = sys!(
        SYS_readlinkat,
        libc::AT_FDCWD,
        &link_to(fd),
        &mut path[..],
        libc::PATH_MAX
    )
    .map_err(|_| Errno(libc::EBADF))?;
    path.truncate(length);
    require(path.starts_with(b"/"), libc::EBADF)?;
    let is_deleted = crate::stat::examine_open(fd)?.stx_nlink == 0;
    Ok(path
        .strip_suffix(b" (deleted)")
        .filter(|_| is_deleted)
        .unwrap_or(&path)
        .to_vec())
}
