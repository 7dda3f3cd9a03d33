//! `pread`, `pwrite` and their vector forms.
//!
//! Darwin writes at the given offset even to a file that was opened for appending. The host appends,
//! unless it is told not to, which is possible since Linux 6.9.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use libc::iovec;

use crate::fd::Owned;
use crate::prelude::*;

const RWF_NOAPPEND: c_int = 0x20;

/// Set once the kernel, or a file's driver, has refused [`RWF_NOAPPEND`].
static FLAG_IS_REFUSED: AtomicBool = AtomicBool::new(false);

/// Writes through a second opening of the file: `fd`'s own flag is shared with whoever appends.
#[cold]
fn write_reopened(
    fd: c_int,
    flags: c_int,
    write: impl Fn(c_int) -> Result<usize>,
) -> Result<usize> {
    let (flags, written) = (
        flags & (libc::O_ACCMODE | libc::O_SYNC | libc::O_NONBLOCK),
        Cell::new(0),
    );
    crate::apart::apart(|| {
        let file = Owned::new(sys!(
            SYS_openat,
            libc::AT_FDCWD,
            &crate::examine::link_to(fd),
            flags
        ))?;
        write(file.0).map(|count| written.set(count))
    })?;
    Ok(written.get())
}

fn write_at(fd: c_int, pieces: Ptr<iovec>, count: c_int, offset: i64) -> Result<usize> {
    // To `pwritev2`, -1 is the file's own position.
    require(offset >= 0, libc::EINVAL)?;
    if !FLAG_IS_REFUSED.load(Relaxed) {
        match sys!(SYS_pwritev2, fd, pieces, count, offset, 0, RWF_NOAPPEND) {
            Err(UNSUPPORTED | Errno(libc::ENOSYS)) => FLAG_IS_REFUSED.store(true, Relaxed),
            written => return written,
        }
    }
    let write = |fd: c_int| sys!(SYS_pwritev, fd, pieces, count, offset, 0);
    let flags = sys!(SYS_fcntl, fd, libc::F_GETFL)? as c_int;
    if flags & libc::O_APPEND == 0 || sys!(SYS_lseek, fd, 0, libc::SEEK_CUR).is_err() {
        write(fd)
    } else {
        write_reopened(fd, flags, write)
    }
}

extern "C" fn pwritev(fd: c_int, pieces: Ptr<iovec>, count: c_int, offset: i64) -> isize {
    status(|| write_at(fd, pieces, count, offset))
}

extern "C" fn pwrite(fd: c_int, from: Ptr<u8>, count: usize, offset: i64) -> isize {
    let mut piece = iovec {
        iov_base: from.as_ptr().cast(),
        iov_len: count,
    };
    pwritev(fd, Ptr::from(&mut piece), 1, offset)
}

extern "C" fn preadv(fd: c_int, pieces: Ptr<iovec>, count: c_int, offset: i64) -> isize {
    status(|| sys!(SYS_preadv, fd, pieces, count, offset, 0))
}

extern "C" fn pread(fd: c_int, into: Ptr<u8>, count: usize, offset: i64) -> isize {
    status(|| sys!(SYS_pread64, fd, into, count, offset))
}

exports! {
    own: [],
    named: [
        "pread" => cancellable!(pread), "pwrite" => cancellable!(pwrite),
        "preadv" => cancellable!(preadv), "pwritev" => cancellable!(pwritev),
        "pread$NOCANCEL" => pread, "preadv$NOCANCEL" => preadv, "pwrite$NOCANCEL" => pwrite,
        "pwritev$NOCANCEL" => pwritev,
    ],
}
