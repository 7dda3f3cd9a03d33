//! What Darwin's kernel keeps for a descriptor and the host's does not: `SO_NOSIGPIPE`, and its
//! place in kqueues. Whatever closes or duplicates a descriptor reports it here.

use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::{AtomicI32, AtomicU64};

use crate::prelude::*;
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
}

/// The descriptors that raise no `SIGPIPE`.
static QUIET: Marks = Marks::new();

pub fn is_quiet(fd: c_int) -> bool {
    QUIET.get(fd) == Some(true)
}

pub fn set_quiet(fd: c_int, quiet: bool) -> Result<()> {
    sys!(SYS_fcntl, fd, libc::F_GETFD)?;
    QUIET.set(fd, quiet).ok_or(UNSUPPORTED)
}

/// Runs a write to `fd`, and swallows its `SIGPIPE` if the program asked for none.
#[inline]
pub fn writing(fd: c_int, write: impl FnOnce() -> Result<usize>) -> Result<usize> {
    if !is_quiet(fd) {
        return write();
    }
    let pipe = signal::host_bit(libc::SIGPIPE);
    let _blocked = signal::Blocked::new(pipe);
    let result = write();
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

pub fn closing(fd: c_int) {
    QUIET.set(fd, false);
    event::closing(fd);
}

/// Notes that `new` is a duplicate of `old`, and gives it back.
pub fn duplicated(old: c_int, new: usize) -> usize {
    QUIET.set(new as c_int, is_quiet(old));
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
    let length = sys!(SYS_readlink, &link_to(fd), &mut path[..], libc::PATH_MAX)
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
