//! System calls. They leave `errno` alone, add no import to the launch, and are safe in a signal
//! handler.

use std::ffi::{c_int, c_long, c_short};
use std::io;
use std::os::fd::RawFd;

/// Makes a system call, and gives an `io::Result<usize>`.
macro_rules! sys {
    ($number:ident $(, $argument:expr)* $(,)?) => {
        $crate::base::sys::call(libc::$number, [$($argument as usize),*])
    };
}
pub(crate) use sys;

/// # Safety
/// The arguments are those of the call's manual page.
pub unsafe fn call<const COUNT: usize>(number: c_long, given: [usize; COUNT]) -> io::Result<usize> {
    let [a, b, c, d, e, f] = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
    // SAFETY: the caller's promise. The thread's `errno` is always there.
    unsafe {
        let errno = libc::__errno_location();
        let before = *errno;
        match libc::syscall(number, a, b, c, d, e, f) {
            -1 => Err(io::Error::from_raw_os_error(errno.replace(before))),
            result => Ok(result as usize),
        }
    }
}

pub fn failed_with<T>(result: &io::Result<T>, code: c_int) -> bool {
    matches!(result, Err(error) if error.raw_os_error() == Some(code))
}

/// `fcntl`, for the commands that take an integer.
pub fn control(fd: RawFd, command: c_int, argument: c_int) -> io::Result<c_int> {
    // SAFETY: only integers are passed.
    unsafe { sys!(SYS_fcntl, fd, command, argument) }.map(|result| result as c_int)
}

/// Closes a descriptor that the caller owns. Linux frees the number even if it reports an error.
pub fn close(fd: RawFd) -> io::Result<()> {
    // SAFETY: only an integer is passed.
    unsafe { sys!(SYS_close, fd) }.map(drop)
}

pub fn position(fd: RawFd) -> io::Result<u64> {
    // SAFETY: only integers are passed.
    unsafe { sys!(SYS_lseek, fd, 0, libc::SEEK_CUR) }.map(|position| position as u64)
}

/// Which of `events` a descriptor has at this moment, as `poll` reports them.
pub fn poll_now(fd: RawFd, events: c_short) -> c_short {
    let revents = 0;
    let (mut entry, no_time) = (
        libc::pollfd {
            fd,
            events,
            revents,
        },
        [0u64; 2],
    );
    // SAFETY: the call updates one entry, and reads a `timespec`. If it fails, nothing is ready.
    _ = unsafe { sys!(SYS_ppoll, &raw mut entry, 1, &raw const no_time) };
    entry.revents
}

/// What `fstat` tells of a file.
#[derive(Clone, Copy, PartialEq)]
pub struct Status {
    /// The device and the inode.
    pub identity: (u64, u64),
    /// One of the `S_IF` constants.
    pub kind: u32,
    pub size: u64,
    pub links: u64,
    pub modified: (i64, i64),
    pub changed: (i64, i64),
}

pub fn status(fd: RawFd) -> io::Result<Status> {
    // SAFETY: a plain C structure, which the call fills in.
    let file = unsafe {
        let mut file: libc::stat = std::mem::zeroed();
        sys!(SYS_fstat, fd, &raw mut file)?;
        file
    };
    Ok(Status {
        identity: (file.st_dev, file.st_ino),
        kind: file.st_mode & libc::S_IFMT,
        size: file.st_size as u64,
        links: file.st_nlink as _,
        modified: (file.st_mtime, file.st_mtime_nsec),
        changed: (file.st_ctime, file.st_ctime_nsec),
    })
}
