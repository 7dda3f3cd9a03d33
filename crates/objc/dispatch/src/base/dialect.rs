//! What differs between Mach-O and native programs: the numbers of errors, signals and `open`'s
//! flags, and whether there are Mach ports. libSystem sets Darwin's dialect at launch.

use std::ffi::{CStr, c_int};
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::{Arc, OnceLock};

use super::sys::{self, sys};

/// Something with a descriptor that is readable while it has an event.
pub type Readable = Arc<dyn AsRawFd + Send + Sync>;

pub struct Dialect {
    /// The program's number for one of the host's errors.
    pub error: fn(c_int) -> c_int,
    /// The host's number for one of the program's signals.
    pub host_signal: fn(c_int) -> Option<c_int>,
    /// `open`, with the program's flags and mode.
    pub open: fn(&CStr, c_int, u32) -> io::Result<RawFd>,
    pub close: fn(RawFd) -> io::Result<()>,
    /// The program's `O_CREAT` and `O_NONBLOCK`.
    pub create_flag: c_int,
    pub nonblocking_flag: c_int,
    /// The port of a name for which the process has the receive right.
    pub port: fn(u32) -> Option<Readable>,
}

static NATIVE: Dialect = Dialect {
    error: |code| code,
    host_signal: |signal| (1..=64).contains(&signal).then_some(signal),
    open: |path, flags, mode| {
        // SAFETY: the path is a C string.
        unsafe { sys!(SYS_openat, libc::AT_FDCWD, path.as_ptr(), flags, mode) }
            .map(|fd| fd as RawFd)
    },
    close: sys::close,
    create_flag: libc::O_CREAT,
    nonblocking_flag: libc::O_NONBLOCK,
    port: |_| None,
};

static CHOSEN: OnceLock<&Dialect> = OnceLock::new();

/// Only the first call counts.
pub fn set(dialect: &'static Dialect) {
    _ = CHOSEN.set(dialect);
}

pub fn get() -> &'static Dialect {
    CHOSEN.get().copied().unwrap_or(&NATIVE)
}
