//! How much a descriptor has to read, or room to write, as Darwin reports it with an event.

use std::ffi::c_int;
use std::io;
use std::os::fd::RawFd;

use crate::base::sys::{control, position, status, sys};

fn query(fd: RawFd, request: libc::Ioctl) -> io::Result<usize> {
    let mut count: c_int = 0;
    // SAFETY: these requests store one integer.
    unsafe { sys!(SYS_ioctl, fd, request, &raw mut count) }.map(|_| count as usize)
}

fn socket_option<const WORDS: usize>(
    fd: RawFd,
    level: c_int,
    name: c_int,
) -> io::Result<[u32; WORDS]> {
    let mut words = [0; WORDS];
    let mut size = size_of_val(&words) as libc::socklen_t;
    // SAFETY: the call stores no more than the size given.
    unsafe {
        sys!(
            SYS_getsockopt,
            fd,
            level,
            name,
            &raw mut words,
            &raw mut size
        )
    }
    .map(|_| words)
}

/// The bytes, or a listener's connections, that wait in a readable descriptor. Zero at its end.
pub fn waiting_in(fd: RawFd) -> io::Result<usize> {
    match query(fd, libc::FIONREAD) {
        Err(error) if error.raw_os_error() != Some(libc::EBADF) => {
            // For a listener, `tcpi_unacked` is the length of its queue. Others give no count.
            let information = socket_option::<7>(fd, libc::IPPROTO_TCP, libc::TCP_INFO);
            Ok(information.map_or(1, |[.., unacked]| unacked.max(1) as usize))
        }
        bytes => bytes,
    }
}

/// The bytes that a writable descriptor takes. At least one.
pub fn room_in(fd: RawFd) -> io::Result<usize> {
    let (size, used) = match socket_option(fd, libc::SOL_SOCKET, libc::SO_SNDBUF) {
        Ok([size]) => (size as usize, query(fd, libc::TIOCOUTQ)),
        Err(error) if error.raw_os_error() == Some(libc::EBADF) => return Err(error),
        Err(_) => match control(fd, libc::F_GETPIPE_SZ, 0) {
            Ok(size) => (size as usize, query(fd, libc::FIONREAD)),
            Err(_) => return Ok(1),
        },
    };
    Ok(size.saturating_sub(used.unwrap_or(0)).max(1))
}

/// The bytes from a regular file's position to its end. Negative if it was cut short of there.
pub fn left_in_file(fd: RawFd) -> io::Result<i64> {
    Ok(status(fd)?.size as i64 - position(fd)? as i64)
}
