//! File locks: `flock`, `lockf` and the record locks of `fcntl`.
//!
//! Darwin keeps both kinds in one list, and the host in two that never meet. So a `flock` is the
//! host's, which Linux programs see, and also a record lock on the whole file that belongs to the
//! open file, which record locks meet.
//!
//! The host gives a write lock only to a descriptor that can write. A descriptor that cannot holds
//! a read lock of a telling length instead: [`CLAIMING`] while it looks for other readers, and then
//! [`EXCLUSIVE`]. Whoever takes a read lock looks for these afterwards, so one of the two sees the other.

use std::time::Duration;

use libc::{F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, LOCK_EX, LOCK_NB, LOCK_SH, LOCK_UN};

use crate::prelude::*;

darwin! { c_int: F_ULOCK = 0, F_LOCK = 1, F_TLOCK = 2, F_TEST = 3 }

const READ: i16 = libc::F_RDLCK as i16;
const WRITE: i16 = libc::F_WRLCK as i16;
const NONE: i16 = libc::F_UNLCK as i16;

const COMMANDS: Values = Values(rows! {
    F_GETLK = 7, F_SETLK = 8, F_SETLKW = 9, F_OFD_SETLK = 90, F_OFD_SETLKW = 91, F_OFD_GETLK = 92,
});

const TYPES: Values<i16> = Values(rows! { F_RDLCK = 1, F_UNLCK = 2, F_WRLCK = 3 });

const WHOLE: i64 = 0;
const CLAIMING: i64 = i64::MAX - 3;
const EXCLUSIVE: i64 = i64::MAX - 2;

const BUSY: Errno = Errno(libc::EAGAIN);
/// How long to sleep where the host has no lock to wait for.
const LOOK_AGAIN: Duration = Duration::from_millis(5);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RecordLock {
    l_start: i64,
    l_len: i64,
    l_pid: c_int,
    l_type: i16,
    l_whence: i16,
}
layout! { RecordLock = "struct flock", 24, l_len @ 8, l_pid @ 16, l_type @ 20, l_whence @ 22 }

fn from_start(l_type: i16, l_len: i64) -> libc::flock {
    libc::flock {
        l_type,
        l_whence: libc::SEEK_SET as i16,
        l_start: 0,
        l_len,
        l_pid: 0,
    }
}

fn by_host(fd: c_int, command: c_int, mut lock: libc::flock) -> Result<libc::flock> {
    sys!(SYS_fcntl, fd, command, &mut lock).map(|_| lock)
}

/// Runs `attempt` until it is not [`BUSY`], if the caller `waits`.
fn retrying(waits: bool, attempt: impl Fn() -> Result<()>) -> Result<()> {
    loop {
        match attempt() {
            Err(BUSY) if waits => crate::time::pause_for(LOOK_AGAIN)?,
            result => return result,
        }
    }
}

/// Whether the file is on NFS or SMB, where the host's `flock` is a record lock already.
fn is_remote(fd: c_int) -> bool {
    const NFS_CIFS_AND_SMB2: [u32; 3] = [0x6969, 0xff53_4d42, 0xfe53_4d42];
    let mut volume = libc::statfs64::zeroed();
    sys!(SYS_fstatfs, fd, &mut volume).is_ok()
        && NFS_CIFS_AND_SMB2.contains(&(volume.f_type as u32))
}

/// Takes the record lock that goes with a `flock`.
fn cover(fd: c_int, exclusive: bool, waits: bool) -> Result<()> {
    if is_remote(fd) {
        return Ok(());
    }
    let command = if waits { F_OFD_SETLKW } else { F_OFD_SETLK };
    let set = |kind, length| by_host(fd, command, from_start(kind, length)).map(drop);
    let require_free = |kind| {
        let other = by_host(fd, F_OFD_GETLK, from_start(kind, WHOLE))?;
        require(other.l_type == NONE, libc::EAGAIN)
    };
    match set(if exclusive { WRITE } else { READ }, WHOLE) {
        Err(Errno(libc::EBADF)) => {}
        // The file can have no record locks to meet.
        Err(INVALID) => return Ok(()),
        result => return result,
    }
    retrying(waits, || {
        set(NONE, WHOLE)?;
        // A descriptor that can only write has no way to share, and so can only look.
        if !exclusive {
            return require_free(READ);
        }
        set(READ, CLAIMING)?;
        require_free(WRITE).or_else(|error| set(NONE, WHOLE).and(Err(error)))?;
        set(READ, EXCLUSIVE)
    })
}

/// `flock`, whose operations have the same numbers on both systems.
pub fn whole_file(fd: c_int, operation: c_int) -> Result<()> {
    let uncover = || _ = by_host(fd, F_OFD_SETLK, from_start(NONE, WHOLE));
    let release = || {
        uncover();
        sys!(SYS_flock, fd, LOCK_UN).map(drop)
    };
    if operation & LOCK_UN != 0 {
        return release();
    }
    require(operation & (LOCK_SH | LOCK_EX) != 0, libc::EBADF)?;
    let (exclusive, waits) = (operation & LOCK_EX != 0, operation & LOCK_NB == 0);
    let kind = if exclusive { LOCK_EX } else { LOCK_SH };
    if let Err(error) = sys!(SYS_flock, fd, kind | LOCK_NB) {
        // The host has dropped any shared lock, so that two who want more do not wait for each other.
        uncover();
        require(error == BUSY && waits, error.0)?;
        sys!(SYS_flock, fd, kind)?;
    }
    cover(fd, exclusive, waits).inspect_err(|_| _ = release())
}

fn is_marked(lock: &libc::flock, length: i64) -> bool {
    (lock.l_type, lock.l_start, lock.l_len, lock.l_pid) == (READ, 0, length, -1)
}

/// Whether another's read lock stands for an exclusive `flock`. The host reports the oldest lock.
fn is_held_exclusively(fd: c_int, query: c_int) -> Result<bool> {
    loop {
        let oldest = by_host(fd, query, from_start(WRITE, 1))?;
        if !is_marked(&oldest, CLAIMING) {
            return Ok(is_marked(&oldest, EXCLUSIVE));
        }
        _ = crate::time::pause_for(LOOK_AGAIN);
    }
}

/// The first lock that is in the way of `wanted`, or else `wanted` with no type.
fn find_conflict(fd: c_int, query: c_int, wanted: libc::flock) -> Result<libc::flock> {
    let found = by_host(fd, query, wanted)?;
    let is_exclusive =
        is_marked(&found, EXCLUSIVE) || found.l_type == NONE && is_held_exclusively(fd, query)?;
    Ok(if is_exclusive {
        libc::flock {
            l_pid: -1,
            ..from_start(WRITE, WHOLE)
        }
    } else {
        found
    })
}

fn set_record(fd: c_int, command: c_int, lock: libc::flock) -> Result<()> {
    crate::apart::note_record_lock();
    let of_process = matches!(command, libc::F_SETLK | libc::F_SETLKW);
    let query = if of_process {
        libc::F_GETLK
    } else {
        F_OFD_GETLK
    };
    retrying(matches!(command, libc::F_SETLKW | F_OFD_SETLKW), || {
        by_host(fd, command, lock)?;
        if lock.l_type == READ && is_held_exclusively(fd, query)? {
            // Beside an exclusive lock we had no other, so there is none to restore.
            by_host(
                fd,
                command,
                libc::flock {
                    l_type: NONE,
                    ..lock
                },
            )?;
            return Err(BUSY);
        }
        Ok(())
    })
}

/// The locking commands of `fcntl`.
pub fn record(fd: c_int, command: c_int, argument: Ptr<RecordLock>) -> Result<()> {
    let command = COMMANDS.to_host(command).ok_or(INVALID)?;
    let RecordLock {
        l_start,
        l_len,
        l_type,
        l_whence,
        ..
    } = argument.read()?;
    let l_type = TYPES.to_host(l_type).ok_or(INVALID)?;
    let lock = libc::flock {
        l_type,
        l_whence,
        l_start,
        l_len,
        l_pid: 0,
    };
    if !matches!(command, libc::F_GETLK | F_OFD_GETLK) {
        return set_record(fd, command, lock);
    }
    let libc::flock {
        l_type,
        l_whence,
        l_start,
        l_len,
        l_pid,
    } = find_conflict(fd, command, lock)?;
    let l_type = TYPES.to_darwin(l_type).ok_or(INVALID)?;
    argument.write(RecordLock {
        l_start,
        l_len,
        l_pid,
        l_type,
        l_whence,
    })
}

extern "C" fn flock(fd: c_int, operation: c_int) -> c_int {
    status(|| whole_file(fd, operation))
}

extern "C" fn lockf(fd: c_int, command: c_int, length: i64) -> c_int {
    let section = |kind| libc::flock {
        l_whence: libc::SEEK_CUR as i16,
        ..from_start(kind, length)
    };
    status(|| match command {
        F_ULOCK => set_record(fd, libc::F_SETLK, section(NONE)),
        F_LOCK => set_record(fd, libc::F_SETLKW, section(WRITE)),
        F_TLOCK => set_record(fd, libc::F_SETLK, section(WRITE)),
        F_TEST => require(
            by_host(fd, libc::F_GETLK, section(WRITE))?.l_type == NONE,
            libc::EAGAIN,
        ),
        _ => Err(INVALID),
    })
}

exports! {
    own: [flock],
    named: ["lockf" => cancellable!(lockf), "lockf$NOCANCEL" => lockf],
}
