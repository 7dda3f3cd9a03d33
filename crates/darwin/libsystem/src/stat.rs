//! `<sys/stat.h>`: a file's attributes, times and flags.

use libc::{statx, statx_timestamp, timespec};
pub use objrun_apple_abi::files::device;

use crate::apart::apart;
use crate::examine::{examine, examine_open, has_type};
use crate::fcntl::{AT_FDCWD, at, at_flags};
use crate::fd::Owned;
use crate::prelude::*;
use crate::time::Microtime;

darwin! { c_int: AT_SYMLINK_NOFOLLOW = 0x20 }

const SPECIAL_TIMES: Values<c_long> = Values(rows! { UTIME_NOW = -1, UTIME_OMIT = -2 });

/// The host's side is the same bit in `stx_attributes` and for `FS_IOC_SETFLAGS`.
const FILE_FLAGS: Flags = Flags(rows! {
    UF_NODUMP = 1 => libc::STATX_ATTR_NODUMP, UF_IMMUTABLE = 2 => libc::STATX_ATTR_IMMUTABLE,
    UF_APPEND = 4 => libc::STATX_ATTR_APPEND,
});

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Stat {
    pub st_dev: u32,
    pub st_mode: u16,
    pub st_nlink: u16,
    pub st_ino: u64,
    pub st_uid: u32,
    pub st_gid: u32,
    pub st_rdev: u32,
    pub st_atimespec: timespec,
    pub st_mtimespec: timespec,
    pub st_ctimespec: timespec,
    pub st_birthtimespec: timespec,
    pub st_size: i64,
    pub st_blocks: i64,
    pub st_blksize: u32,
    pub st_flags: u32,
    spare: [u64; 3],
}
layout! { Stat = "struct stat", 144, st_ino @ 8, st_rdev @ 24, st_atimespec @ 32, st_size @ 96, st_flags @ 116 }

/// What the plain `stat` symbol fills in: the structure from before 64-bit inode numbers.
#[repr(C)]
struct OldStat {
    st_dev: u32,
    st_ino: u32,
    st_mode: u16,
    st_nlink: u16,
    ids: [u32; 3],
    times: [timespec; 3],
    sizes: [i64; 2],
    st_blksize: u32,
    st_flags: u32,
    spare: [u64; 3],
}

zeroed!(statx, Stat);

fn host_device(device: u32) -> u64 {
    libc::makedev(device >> 24 | (device >> 20 & 0xf) << 8, device & 0xf_ffff)
}

impl From<statx> for Stat {
    fn from(host: statx) -> Self {
        let time = |time: statx_timestamp| timespec {
            tv_sec: time.tv_sec,
            tv_nsec: time.tv_nsec.into(),
        };
        Self {
            st_dev: device(host.stx_dev_major, host.stx_dev_minor),
            st_mode: host.stx_mode,
            st_nlink: host.stx_nlink.try_into().unwrap_or(u16::MAX),
            st_ino: host.stx_ino,
            st_uid: host.stx_uid,
            st_gid: host.stx_gid,
            st_rdev: device(host.stx_rdev_major, host.stx_rdev_minor),
            st_atimespec: time(host.stx_atime),
            st_mtimespec: time(host.stx_mtime),
            st_ctimespec: time(host.stx_ctime),
            // Darwin too gives the change time where a file system records no birth.
            st_birthtimespec: time(if host.stx_mask & libc::STATX_BTIME == 0 {
                host.stx_ctime
            } else {
                host.stx_btime
            }),
            st_size: host.stx_size as i64,
            st_blocks: host.stx_blocks as i64,
            st_blksize: host.stx_blksize,
            st_flags: FILE_FLAGS.to_darwin(host.stx_attributes as c_int) as u32,
            spare: [0; 3],
        }
    }
}

impl From<statx> for OldStat {
    fn from(host: statx) -> Self {
        let new = Stat::from(host);
        Self {
            st_dev: new.st_dev,
            st_ino: new.st_ino as u32,
            st_mode: new.st_mode,
            st_nlink: new.st_nlink,
            ids: [new.st_uid, new.st_gid, new.st_rdev],
            times: [new.st_atimespec, new.st_mtimespec, new.st_ctimespec],
            sizes: [new.st_size, new.st_blocks],
            st_blksize: new.st_blksize,
            st_flags: new.st_flags,
            spare: [0; 3],
        }
    }
}

extern "C" fn fstatat<S: From<statx>>(
    folder: c_int,
    path: Text,
    into: Ptr<S>,
    flags: c_int,
) -> c_int {
    status(|| into.write(examine(at(folder), path, at_flags(flags)?)?.into()))
}

extern "C" fn stat<S: From<statx>>(path: Text, into: Ptr<S>) -> c_int {
    fstatat(AT_FDCWD, path, into, 0)
}

extern "C" fn lstat<S: From<statx>>(path: Text, into: Ptr<S>) -> c_int {
    fstatat(AT_FDCWD, path, into, AT_SYMLINK_NOFOLLOW)
}

extern "C" fn fstat<S: From<statx>>(fd: c_int, into: Ptr<S>) -> c_int {
    status(|| {
        let mut file = examine_open(fd)?;
        // On Darwin a pipe's size is what waits in it.
        let mut waiting: c_uint = 0;
        if has_type(file.stx_mode, libc::S_IFIFO)
            && sys!(SYS_ioctl, fd, libc::FIONREAD, &mut waiting).is_ok()
        {
            file.stx_size = waiting.into();
        }
        into.write(file.into())
    })
}

/// The host cannot change a symbolic link's mode, but copying it from another link changes nothing.
extern "C" fn fchmodat(folder: c_int, path: Text, mode: u16, flags: c_int) -> c_int {
    status(|| {
        let (folder, flags) = (at(folder), at_flags(flags)?);
        match check(host!(fchmodat(folder, path, u32::from(mode), flags) -> c_int)) {
            Err(UNSUPPORTED) if (examine(folder, path, flags)?.stx_mode ^ mode) & 0o7777 == 0 => {
                Ok(0)
            }
            result => result,
        }
    })
}

extern "C" fn lchmod(path: Text, mode: u16) -> c_int {
    fchmodat(AT_FDCWD, path, mode, AT_SYMLINK_NOFOLLOW)
}

extern "C" fn mkdirat(folder: c_int, path: Text, mode: c_int) -> c_int {
    status(|| sys!(SYS_mkdirat, at(folder), path, mode))
}

extern "C" fn mknodat(folder: c_int, path: Text, mode: c_int, device: u32) -> c_int {
    status(|| sys!(SYS_mknodat, at(folder), path, mode, host_device(device)))
}

extern "C" fn mknod(path: Text, mode: c_int, device: u32) -> c_int {
    mknodat(AT_FDCWD, path, mode, device)
}

extern "C" fn mkfifoat(folder: c_int, path: Text, mode: c_int) -> c_int {
    mknodat(folder, path, mode & 0o7777 | libc::S_IFIFO as c_int, 0)
}

extern "C" fn mkfifo(path: Text, mode: c_int) -> c_int {
    mkfifoat(AT_FDCWD, path, mode)
}

/// A null `path` means the file that `folder` has open.
fn set_times(folder: c_int, path: Text, times: Option<[timespec; 2]>, flags: c_int) -> c_int {
    let translate = |time: timespec| timespec {
        tv_nsec: SPECIAL_TIMES.to_host(time.tv_nsec).unwrap_or(time.tv_nsec),
        ..time
    };
    let times = times.map(|times| times.map(translate));
    status(|| {
        sys!(
            SYS_utimensat,
            at(folder),
            path,
            times.as_ref(),
            at_flags(flags)?
        )
    })
}

fn in_nanoseconds(times: Ptr<[Microtime; 2]>) -> Option<[timespec; 2]> {
    times.get().map(|times| times.map(timespec::from))
}

extern "C" fn utimensat(
    folder: c_int,
    path: Text,
    times: Ptr<[timespec; 2]>,
    flags: c_int,
) -> c_int {
    set_times(folder, path, times.get(), flags)
}

extern "C" fn futimens(fd: c_int, times: Ptr<[timespec; 2]>) -> c_int {
    set_times(fd, Text::NULL, times.get(), 0)
}

extern "C" fn utimes(path: Text, times: Ptr<[Microtime; 2]>) -> c_int {
    set_times(AT_FDCWD, path, in_nanoseconds(times), 0)
}

extern "C" fn lutimes(path: Text, times: Ptr<[Microtime; 2]>) -> c_int {
    set_times(AT_FDCWD, path, in_nanoseconds(times), AT_SYMLINK_NOFOLLOW)
}

extern "C" fn futimes(fd: c_int, times: Ptr<[Microtime; 2]>) -> c_int {
    set_times(fd, Text::NULL, in_nanoseconds(times), 0)
}

fn set_flags(fd: c_int, flags: c_int) -> Result<()> {
    let wanted = FILE_FLAGS.to_host(flags).ok_or(UNSUPPORTED)?;
    if Stat::from(examine_open(fd)?).st_flags == flags as u32 {
        return Ok(());
    }
    // The kernel uses an `int`, but the requests' numbers promise it a `long`.
    let mut present: libc::c_long = 0;
    sys!(SYS_ioctl, fd, libc::FS_IOC_GETFLAGS, &mut present).map_err(|_| UNSUPPORTED)?;
    let changed = libc::c_long::from(present as c_int & !FILE_FLAGS.known_to_host(!0) | wanted);
    sys!(SYS_ioctl, fd, libc::FS_IOC_SETFLAGS, &changed).map(drop)
}

fn set_flags_of(path: Text, flags: c_int, following: c_int) -> Result<()> {
    let present = Stat::from(examine(libc::AT_FDCWD, path, following)?);
    if present.st_flags == flags as u32 {
        return Ok(());
    }
    // Only these have flags, and merely opening a device may act on it.
    require(
        has_type(present.st_mode, libc::S_IFREG) || has_type(present.st_mode, libc::S_IFDIR),
        libc::ENOTSUP,
    )?;
    apart(|| {
        set_flags(
            Owned::new(sys!(SYS_openat, libc::AT_FDCWD, path, libc::O_RDONLY))?.0,
            flags,
        )
    })
}

extern "C" fn fchflags(fd: c_int, flags: c_int) -> c_int {
    status(|| set_flags(fd, flags))
}

extern "C" fn chflags(path: Text, flags: c_int) -> c_int {
    status(|| set_flags_of(path, flags, 0))
}

extern "C" fn lchflags(path: Text, flags: c_int) -> c_int {
    status(|| set_flags_of(path, flags, libc::AT_SYMLINK_NOFOLLOW))
}

/// Makes a folder and those above it. Only the last is given `mode`.
extern "C" fn mkpathat_np(folder: c_int, path: Text, mode: c_int) -> c_int {
    errno::number(|| {
        let bytes = path.required()?.to_bytes();
        for end in (1..bytes.len())
            .filter(|&end| bytes[end] == b'/' && bytes[end..].iter().any(|&byte| byte != b'/'))
        {
            // Whatever is wrong with a folder above shows when the last is made.
            _ = sys!(SYS_mkdirat, at(folder), &*joined(&[&bytes[..end]]), 0o777);
        }
        sys!(SYS_mkdirat, at(folder), path, mode).map_err(|error| {
            match examine(at(folder), path, 0) {
                Ok(found) if !has_type(found.stx_mode, libc::S_IFDIR) => Errno(libc::ENOTDIR),
                _ => error,
            }
        })
    })
}

extern "C" fn mkpath_np(path: Text, mode: c_int) -> c_int {
    mkpathat_np(AT_FDCWD, path, mode)
}

extern "C" fn chmod(path: Text, mode: u16) -> c_int {
    status(|| sys!(SYS_fchmodat, libc::AT_FDCWD, path, u32::from(mode)))
}

extern "C" fn mkdir(path: Text, mode: u16) -> c_int {
    status(|| sys!(SYS_mkdirat, libc::AT_FDCWD, path, u32::from(mode)))
}

extern "C" fn utime(path: Text, seconds: Ptr<[i64; 2]>) -> c_int {
    let times = seconds
        .get()
        .map(|both| both.map(|tv_sec| timespec { tv_sec, tv_nsec: 0 }));
    status(|| sys!(SYS_utimensat, libc::AT_FDCWD, path, times.as_ref(), 0))
}

exports! {
    own: [
        chmod, mkdir, utime,
        fchmodat, lchmod, mkdirat, mknod, mknodat, mkfifo, mkfifoat, utimensat, futimens, utimes,
        lutimes, futimes, chflags, fchflags, lchflags, mkpath_np, mkpathat_np,
    ],
    named: [
        "stat$INODE64" => stat::<Stat>, "stat64" => stat::<Stat>, "stat" => stat::<OldStat>,
        "lstat$INODE64" => lstat::<Stat>, "lstat64" => lstat::<Stat>, "lstat" => lstat::<OldStat>,
        "fstat$INODE64" => fstat::<Stat>, "fstat64" => fstat::<Stat>, "fstat" => fstat::<OldStat>,
        "fstatat$INODE64" => fstatat::<Stat>, "fstatat64" => fstatat::<Stat>,
        "fstatat" => fstatat::<OldStat>,
        "fchmod" => kernel!(SYS_fchmod),
        "umask" => kernel!(SYS_umask),
    ],
}
