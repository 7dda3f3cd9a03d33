//! The descriptor under a channel: opening it, moving bytes, and giving it back as it was.
//!
//! `LENT` is a leaf lock.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, c_int};
use std::io::{self, IoSlice};
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;

use libc::{F_GETFL, F_SETFL, O_NONBLOCK};
use objrun_locks::{Mutex, Rank};

use crate::base::dialect;
use crate::base::sys::{Status, control, status, sys};
use crate::base::thread::{Signals, change_mask, signal_bit};

/// A file to open on first use. The flags and the mode are in the program's numbers.
#[derive(Clone)]
pub struct Path {
    pub path: CString,
    pub flags: c_int,
    pub mode: u32,
}

impl Path {
    /// Whether it can be sought in, if there is or could be such a file.
    pub(super) fn check(&self) -> io::Result<bool> {
        use std::os::unix::fs::FileTypeExt;
        let path = std::path::Path::new(OsStr::from_bytes(self.path.to_bytes()));
        let creates = self.flags & dialect::get().create_flag != 0;
        match (path.metadata().map(|file| file.file_type()), path.parent()) {
            (Ok(kind), _) if kind.is_dir() => Err(io::Error::from_raw_os_error(libc::EISDIR)),
            (Ok(kind), _) => Ok(!kind.is_fifo() && !kind.is_socket()),
            (Err(_), Some(folder)) if creates => folder.metadata().map(|_| true),
            (Err(error), _) => Err(error),
        }
    }
}

/// One of the program's descriptors that we need to be non-blocking.
#[derive(Default)]
struct Loan {
    users: usize,
    was_blocking: bool,
}

impl Loan {
    fn make_nonblocking(&mut self, fd: RawFd) -> io::Result<()> {
        let flags = control(fd, F_GETFL, 0)?;
        self.was_blocking |= flags & O_NONBLOCK == 0;
        control(fd, F_SETFL, flags | O_NONBLOCK).map(drop)
    }
}

/// A file's identity, and a descriptor of it.
type Key = ((u64, u64), RawFd);

static LENT: Mutex<BTreeMap<Key, Loan>> = Mutex::new(Rank::Leaf, BTreeMap::new());

/// The program may have closed a descriptor too early, and the number may be another file's.
fn is_still_open((identity, fd): Key) -> bool {
    status(fd).is_ok_and(|now| now.identity == identity)
}

pub struct Descriptor {
    pub fd: RawFd,
    pub status: Status,
    /// We opened it, and will close it.
    is_ours: bool,
}

impl Descriptor {
    pub fn borrow(fd: RawFd) -> io::Result<Self> {
        let descriptor = Self::new(fd, false)?;
        if !descriptor.is_regular() {
            let mut checked = Loan::default();
            let mut lent = LENT.lock();
            checked.make_nonblocking(fd)?;
            let loan = lent.entry(descriptor.key()).or_default();
            (loan.users, loan.was_blocking) =
                (loan.users + 1, loan.was_blocking | checked.was_blocking);
        }
        Ok(descriptor)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let dialect = dialect::get();
        let fd = (dialect.open)(&path.path, path.flags | dialect.nonblocking_flag, path.mode)?;
        Self::new(fd, true).inspect_err(|_| _ = (dialect.close)(fd))
    }

    fn new(fd: RawFd, is_ours: bool) -> io::Result<Self> {
        match status(fd)? {
            Status {
                kind: libc::S_IFDIR,
                ..
            } => Err(io::Error::from_raw_os_error(libc::EISDIR)),
            status => Ok(Self {
                fd,
                status,
                is_ours,
            }),
        }
    }

    fn key(&self) -> Key {
        (self.status.identity, self.fd)
    }

    pub fn is_regular(&self) -> bool {
        self.status.kind == libc::S_IFREG
    }

    /// Reads up to `size` bytes, at `offset` or else at the file's position.
    pub fn read(&self, size: usize, offset: Option<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::<u8>::with_capacity(size);
        // SAFETY: the vector has room for `size` bytes, and the call says how many it stored.
        unsafe {
            let count = match offset {
                Some(offset) => sys!(SYS_pread64, self.fd, bytes.as_mut_ptr(), size, offset),
                None => sys!(SYS_read, self.fd, bytes.as_mut_ptr(), size),
            };
            bytes.set_len(count?);
        }
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    /// With no reader it fails with `EPIPE`, and raises no signal.
    pub fn write(&self, pieces: &[IoSlice], offset: Option<u64>) -> io::Result<usize> {
        // SAFETY: an `IoSlice` is an `iovec`.
        let write = || unsafe {
            match offset {
                Some(offset) => sys!(SYS_pwritev, self.fd, pieces.as_ptr(), pieces.len(), offset),
                None => sys!(SYS_writev, self.fd, pieces.as_ptr(), pieces.len()),
            }
        };
        if self.is_regular() {
            return write();
        }
        let (pipe, no_time) = (signal_bit(libc::SIGPIPE), [0u64; 2]);
        let before = change_mask(libc::SIG_BLOCK, pipe);
        let written = write();
        // A write that was cut short by the reader's leaving raises the signal too.
        if written.as_ref().ok() != Some(&pieces.iter().map(|piece| piece.len()).sum()) {
            // SAFETY: the call reads a set and a `timespec`. It fails if the signal is not pending.
            _ = unsafe {
                sys!(
                    SYS_rt_sigtimedwait,
                    &raw const pipe,
                    0,
                    &raw const no_time,
                    size_of::<Signals>()
                )
            };
        }
        change_mask(libc::SIG_SETMASK, before);
        written
    }

    /// Closes or restores it, once. Closing is where some file systems report a failed write.
    pub fn give_back(&self) -> io::Result<()> {
        let (key, identity) = (self.key(), self.status.identity);
        if self.is_ours {
            return if is_still_open(key) {
                (dialect::get().close)(self.fd)
            } else {
                Ok(())
            };
        }
        let mut lent = LENT.lock();
        let Some(loan) = lent.get_mut(&key) else {
            return Ok(());
        };
        loan.users -= 1;
        if loan.users == 0
            && lent.remove(&key).is_some_and(|loan| loan.was_blocking)
            && is_still_open(key)
        {
            control(
                self.fd,
                F_SETFL,
                control(self.fd, F_GETFL, 0)? & !O_NONBLOCK,
            )?;
            // Duplicates share the flag, so one that is still in use takes over the duty to clear it.
            for (&other, loan) in lent.range_mut((identity, 0)..=(identity, RawFd::MAX)) {
                if is_still_open(other) {
                    loan.make_nonblocking(other.1)?;
                }
            }
        }
        Ok(())
    }
}
