//! Asks the host about a file: its attributes, and the path of one that is open.

use std::io::Write;

use libc::statx;

use crate::prelude::*;

/// A file's attributes. The arguments are the host's.
pub fn examine(folder: c_int, path: Text, flags: c_int) -> Result<statx> {
    let mut found = statx::zeroed();
    let wanted = libc::STATX_BASIC_STATS | libc::STATX_BTIME | libc::STATX_MNT_ID;
    let flags = flags | libc::AT_NO_AUTOMOUNT;
    crate::apple::version::or_version_file(path, |actual| {
        // A made-up file is reached through a link that the program must not see.
        let hidden = if actual.as_ptr() == path.as_ptr() {
            0
        } else {
            libc::AT_SYMLINK_NOFOLLOW
        };
        sys!(
            SYS_statx,
            folder,
            actual,
            flags & !hidden,
            wanted,
            &mut found
        )
    })?;
    Ok(found)
}

pub fn examine_open(fd: c_int) -> Result<statx> {
    examine(fd.max(-1), c"".into(), libc::AT_EMPTY_PATH)
}

pub fn has_type(mode: u16, kind: libc::mode_t) -> bool {
    libc::mode_t::from(mode) & libc::S_IFMT == kind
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
    let length = sys!(
        SYS_readlinkat,
        libc::AT_FDCWD,
        &link_to(fd),
        &mut path[..],
        libc::PATH_MAX
    )
    .map_err(|_| Errno(libc::EBADF))?;
    path.truncate(length);
    require(path.starts_with(b"/"), libc::EBADF)?;
    let is_deleted = examine_open(fd)?.stx_nlink == 0;
    Ok(path
        .strip_suffix(b" (deleted)")
        .filter(|_| is_deleted)
        .unwrap_or(&path)
        .to_vec())
}
