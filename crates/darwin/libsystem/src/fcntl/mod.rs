//! `<fcntl.h>`: descriptor flags, and flushing to the disk.

pub mod lock;
mod open;

pub use open::{open_file, open_in_child, open_path};

use crate::descriptor;
use crate::prelude::*;
use crate::threads::cancel::as_point;

darwin! { c_int:
    AT_FDCWD = -2, O_RDWR = 2, O_SHLOCK = 0x10, O_EXLOCK = 0x20, O_CREAT = 0x200, O_EXCL = 0x800,
    O_SYMLINK = 0x200000,
    F_DUPFD = 0, F_GETFD = 1, F_SETFD = 2, F_GETFL = 3, F_SETFL = 4, F_GETOWN = 5, F_SETOWN = 6,
    F_PREALLOCATE = 42, F_RDADVISE = 44, F_RDAHEAD = 45, F_NOCACHE = 48, F_GETPATH = 50,
    F_FULLFSYNC = 51, F_GLOBAL_NOCACHE = 55, F_DUPFD_CLOEXEC = 67, F_SETNOSIGPIPE = 73,
    F_GETNOSIGPIPE = 74, F_BARRIERFSYNC = 85, F_PUNCHHOLE = 99, F_GETPATH_NOFIRMLINK = 102,
    F_PEOFPOSMODE = 3,
}

const OPEN_FLAGS: Flags = Flags(rows! {
    O_WRONLY = 1, O_RDWR = 2, O_NONBLOCK = 4, O_APPEND = 8, O_ASYNC = 0x40, O_SYNC = 0x80,
    O_NOFOLLOW = 0x100, O_CREAT = 0x200, O_TRUNC = 0x400, O_EXCL = 0x800, O_NOCTTY = 0x20000,
    O_DIRECTORY = 0x100000, O_DSYNC = 0x400000, O_CLOEXEC = 0x1000000,
    O_EXEC = 0x40000000 => libc::O_PATH, O_EVTONLY = 0x8000 => 0,
    // `open` sees to these.
    O_SHLOCK = 0x10 => 0, O_EXLOCK = 0x20 => 0, O_RESOLVE_BENEATH = 0x1000 => 0,
    O_SYMLINK = 0x200000 => 0, O_NOFOLLOW_ANY = 0x20000000 => 0,
});

const AT_FLAGS: Flags = Flags(rows! {
    AT_EACCESS = 0x10, AT_SYMLINK_NOFOLLOW = 0x20, AT_SYMLINK_FOLLOW = 0x40, AT_REMOVEDIR = 0x80,
    AT_REALDEV = 0x200 => 0, AT_FDONLY = 0x400 => libc::AT_EMPTY_PATH,
});

#[repr(C)]
#[derive(Clone, Copy)]
struct Preallocation {
    fst_flags: c_uint,
    fst_posmode: c_int,
    fst_offset: i64,
    fst_length: i64,
    fst_bytesalloc: i64,
}
layout! { Preallocation = "fstore_t", 32, fst_posmode @ 4, fst_length @ 16, fst_bytesalloc @ 24 }

/// The host's form of the folder argument of an `at` call.
pub fn at(folder: c_int) -> c_int {
    match folder {
        AT_FDCWD => libc::AT_FDCWD,
        libc::AT_FDCWD => -1,
        _ => folder,
    }
}

pub fn at_flags(flags: c_int) -> Result<c_int> {
    AT_FLAGS.to_host(flags).ok_or(INVALID)
}

/// The `$NOCANCEL` forms are not cancellation points.
fn maybe_as_point<const CANCELS: bool>(call: impl Fn() -> c_int) -> c_int {
    if CANCELS {
        as_point(|| call() as usize) as c_int
    } else {
        call()
    }
}

extern "C-unwind" fn open_at<const CANCELS: bool>(
    folder: c_int,
    path: Text,
    flags: c_int,
    mode: u16,
) -> c_int {
    maybe_as_point::<CANCELS>(|| status(|| open_file(folder, path, flags, mode)))
}

extern "C-unwind" fn open_here<const CANCELS: bool>(path: Text, flags: c_int, mode: u16) -> c_int {
    open_at::<CANCELS>(AT_FDCWD, path, flags, mode)
}

extern "C" fn creat(path: Text, mode: u16) -> c_int {
    status(|| open_path(path, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC, mode))
}

/// Darwin takes any bytes as the name of shared memory or a semaphore. glibc's are file names.
pub fn shared_name(name: Text) -> CString {
    let name = name.bytes();
    let escaped = name
        .strip_prefix(b"/")
        .unwrap_or(name)
        .iter()
        .map(|byte| match byte {
            b'/' => b"%2F",
            b'%' => b"%25",
            _ => std::slice::from_ref(byte),
        });
    joined(&escaped.collect::<Vec<&[u8]>>())
}

extern "C" fn open_shared(name: Text, flags: c_int, mode: u16) -> c_int {
    status(|| {
        let flags = OPEN_FLAGS.to_host(flags).ok_or(INVALID)?;
        check(host!(shm_open(&*shared_name(name), flags, u32::from(mode)) -> c_int))
    })
}

extern "C" fn shm_unlink(name: Text) -> c_int {
    status(|| check(host!(shm_unlink(&*shared_name(name)) -> c_int)))
}

fn status_flags(fd: c_int) -> Result<usize> {
    // The host also remembers how the path was looked up.
    let flags =
        sys!(SYS_fcntl, fd, libc::F_GETFL)? as c_int & !(libc::O_NOFOLLOW | libc::O_DIRECTORY);
    Ok(OPEN_FLAGS.to_darwin(flags) as usize)
}

fn set_status_flags(fd: c_int, darwin: c_int) -> Result<usize> {
    let flags = OPEN_FLAGS.known_to_host(darwin);
    // The host would accept and ignore a request to make writes synchronous.
    if flags & libc::O_SYNC != 0 {
        let present = sys!(SYS_fcntl, fd, libc::F_GETFL)? as c_int;
        require(flags & libc::O_SYNC & !present == 0, libc::ENOTSUP)?;
    }
    sys!(SYS_fcntl, fd, libc::F_SETFL, flags)
}

fn preallocate(fd: c_int, argument: Ptr<Preallocation>) -> Result<usize> {
    let request = argument.read()?;
    require(request.fst_posmode == F_PEOFPOSMODE, libc::ENOTSUP)?;
    let end = crate::examine::examine_open(fd)?.stx_size;
    sys!(
        SYS_fallocate,
        fd,
        libc::FALLOC_FL_KEEP_SIZE,
        end,
        request.fst_length
    )?;
    argument.set(Preallocation {
        fst_bytesalloc: request.fst_length,
        ..request
    });
    Ok(0)
}

extern "C-unwind" fn control<const CANCELS: bool>(
    fd: c_int,
    command: c_int,
    argument: Ptr<u8>,
) -> c_int {
    maybe_as_point::<CANCELS>(|| run_command(fd, command, argument))
}

fn run_command(fd: c_int, command: c_int, argument: Ptr<u8>) -> c_int {
    let number = argument.as_ptr().addr() as c_int;
    let advise =
        |offset: i64, length: i64, advice: c_int| sys!(SYS_fadvise64, fd, offset, length, advice);
    let duplicate = |command: c_int| {
        Ok(descriptor::duplicated(
            fd,
            sys!(SYS_fcntl, fd, command, number)?,
        ))
    };
    status(|| match command {
        F_DUPFD => duplicate(libc::F_DUPFD),
        F_DUPFD_CLOEXEC => duplicate(libc::F_DUPFD_CLOEXEC),
        F_GETFD | F_SETFD => sys!(SYS_fcntl, fd, command, number),
        F_GETFL => status_flags(fd),
        F_SETFL => set_status_flags(fd, number),
        F_GETOWN => Ok(check(host!(fcntl(fd, libc::F_GETOWN) -> c_int))? as usize),
        F_SETOWN => sys!(SYS_fcntl, fd, libc::F_SETOWN, number),
        // The host's `fsync` always flushes the drive's cache too.
        F_FULLFSYNC | F_BARRIERFSYNC => sys!(SYS_fsync, fd),
        F_GETPATH | F_GETPATH_NOFIRMLINK => {
            crate::paths::store_path(&crate::examine::path_of(fd)?, argument).map(|_| 0)
        }
        F_SETNOSIGPIPE => descriptor::set_quiet(fd, number != 0).map(|()| 0),
        F_GETNOSIGPIPE => {
            sys!(SYS_fcntl, fd, libc::F_GETFD).map(|_| descriptor::is_quiet(fd).into())
        }
        F_PREALLOCATE => preallocate(fd, argument.cast()),
        F_PUNCHHOLE => {
            let [_flags, offset, length] = argument.cast::<[i64; 3]>().read()?;
            sys!(
                SYS_fallocate,
                fd,
                libc::FALLOC_FL_PUNCH_HOLE | libc::FALLOC_FL_KEEP_SIZE,
                offset,
                length
            )
        }
        F_RDADVISE => {
            let (offset, count) = (
                argument.cast().read()?,
                argument.at(8).cast::<c_int>().read()?,
            );
            advise(offset, count.into(), libc::POSIX_FADV_WILLNEED)
        }
        F_RDAHEAD if number == 0 => advise(0, 0, libc::POSIX_FADV_RANDOM),
        F_NOCACHE | F_GLOBAL_NOCACHE if number != 0 => advise(0, 0, libc::POSIX_FADV_NOREUSE),
        F_RDAHEAD | F_NOCACHE | F_GLOBAL_NOCACHE => advise(0, 0, libc::POSIX_FADV_NORMAL),
        _ => lock::record(fd, command, argument.cast()).map(|()| 0),
    })
}

variadic! { words:
    open(2 + 1) => open_here::<true>, open_nocancel(2 + 1) => open_here::<false>,
    openat(3 + 1) => open_at::<true>, openat_nocancel(3 + 1) => open_at::<false>,
    fcntl(2 + 1) => control::<true>, fcntl_nocancel(2 + 1) => control::<false>,
    shm_open(2 + 1) => open_shared,
}

exports! {
    own: [open, openat, fcntl, shm_open, shm_unlink],
    named: [
        "creat" => cancellable!(creat), "creat$NOCANCEL" => creat,
        "open$NOCANCEL" => open_nocancel, "openat$NOCANCEL" => openat_nocancel,
        "fcntl$NOCANCEL" => fcntl_nocancel,
    ],
}
