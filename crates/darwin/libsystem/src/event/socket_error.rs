//! Socket errors that an event has reported and the program has yet to take.
//!
//! Darwin shows a socket's error in an event and leaves it there. Linux gives it only once, so what a
//! queue takes is kept here for the next read, `connect` or `SO_ERROR`.
//!
//! The lock is a leaf. Signals are blocked under it, since a handler may read.

use std::sync::atomic::AtomicUsize;

use crate::examine::{examine_open, has_type};
use crate::prelude::*;
use crate::signal::Blocked;
use crate::threads::lock::Lock;

struct Kept {
    /// The descriptor that was watched, and the socket, which may have others.
    fd: c_int,
    inode: u64,
    error: Errno,
}

static KEPT: Lock<Vec<Kept>> = Lock::new(Vec::new());
static COUNT: AtomicUsize = AtomicUsize::new(0);

fn change<T>(change: impl FnOnce(&mut Vec<Kept>) -> T) -> T {
    let _blocked = Blocked::new(!0);
    let mut kept = KEPT.lock();
    let result = change(&mut kept);
    COUNT.store(kept.len(), Relaxed);
    result
}

/// Puts back an error that was taken from a socket.
pub fn keep(fd: c_int, error: Errno) {
    if let Ok(file) = examine_open(fd) {
        let inode = file.stx_ino;
        change(|kept| kept.push(Kept { fd, inode, error }));
    }
}

pub fn is_any_kept() -> bool {
    COUNT.load(Relaxed) != 0
}

/// Takes the error that was kept for a socket.
#[inline]
pub fn take(fd: c_int) -> Option<Errno> {
    #[cold]
    fn find(fd: c_int) -> Option<Errno> {
        let file = examine_open(fd)
            .ok()
            .filter(|file| has_type(file.stx_mode, libc::S_IFSOCK))?;
        change(|kept| {
            let index = kept.iter().position(|it| it.inode == file.stx_ino)?;
            Some(kept.swap_remove(index).error)
        })
    }
    is_any_kept().then(|| find(fd))?
}

/// It frees no memory.
pub fn forget(fd: c_int) {
    if is_any_kept() {
        change(|kept| kept.retain(|it| it.fd != fd));
    }
}

/// Whether `fd` is a local stream. If its peer closes with data unread, Linux leaves `ECONNRESET`
/// in it, to be reported once. To Darwin that is an ordinary close.
pub fn is_local_stream(fd: c_int) -> bool {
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
    if let Some(Errno(kept)) = take(fd) {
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
