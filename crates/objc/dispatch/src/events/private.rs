//! The library's own descriptors.
//!
//! A Mac's libdispatch has none, so programs close every descriptor and then open others under the
//! same numbers. Ours are therefore marked, and checked before each use: one that has lost its mark
//! is never read, written or closed, and its owner makes another.
//!
//! `OWNERS` is a leaf lock.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::io;
use std::os::fd::RawFd;

use objrun_locks::Mutex;

use crate::base::per_process::{PerProcess, unique_number};
use crate::base::sys::{close, control};

/// The mark is the signal for `O_ASYNC`, which we never turn on. glibc reserves this number, so no
/// program asks for it.
const MARK: c_int = 33;
const F_SETSIG: c_int = 10;
const F_GETSIG: c_int = 11;

/// The newest holder of each number. The mark alone does not tell two of ours apart.
static OWNERS: PerProcess<Mutex<BTreeMap<RawFd, u64>>> = PerProcess::new(Mutex::default);

pub struct Private {
    fd: RawFd,
    owner: u64,
}

impl Private {
    /// Takes the descriptor that `make` opens.
    pub fn open(make: impl FnOnce() -> io::Result<usize>) -> io::Result<Self> {
        let mut owners = OWNERS.get().lock();
        let mut fd = make()? as RawFd;
        // A program that has closed its standard streams means to open them again.
        if fd <= libc::STDERR_FILENO {
            let moved = control(fd, libc::F_DUPFD_CLOEXEC, libc::STDERR_FILENO + 1);
            _ = close(fd);
            fd = moved?;
        }
        control(fd, F_SETSIG, MARK).inspect_err(|_| _ = close(fd))?;
        let owner = unique_number();
        owners.insert(fd, owner);
        Ok(Self { fd, owner })
    }

    /// None if the program has closed it.
    pub fn get(&self) -> Option<RawFd> {
        let is_newest = OWNERS.get().lock().get(&self.fd) == Some(&self.owner);
        (is_newest && self.is_marked()).then_some(self.fd)
    }

    fn is_marked(&self) -> bool {
        matches!(control(self.fd, F_GETSIG, 0), Ok(MARK))
    }
}

impl Drop for Private {
    fn drop(&mut self) {
        let mut owners = OWNERS.get().lock();
        if owners.get(&self.fd) == Some(&self.owner) {
            owners.remove(&self.fd);
            if self.is_marked() {
                _ = close(self.fd);
            }
        }
    }
}
