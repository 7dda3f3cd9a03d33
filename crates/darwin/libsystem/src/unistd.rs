//! `<unistd.h>` and `<sys/uio.h>`: descriptors, links and identities.

use crate::descriptor;
use crate::examine::{examine, has_type};
use crate::fcntl::{AT_FDCWD, at, at_flags};
use crate::prelude::*;

const WHENCE: Values =
    Values(rows! { SEEK_SET = 0, SEEK_CUR = 1, SEEK_END = 2, SEEK_HOLE = 3, SEEK_DATA = 4 });

const RENAME_FLAGS: Flags = Flags(rows! {
    RENAME_SWAP = 2 => libc::RENAME_EXCHANGE, RENAME_EXCL = 4 => libc::RENAME_NOREPLACE,
});

/// A pseudo-terminal whose other side has closed is at its end, where the host reports an error.
#[cold]
fn end_or(fd: c_int, error: Errno) -> Result<usize> {
    let is_end = error.0 == libc::EIO && sys!(SYS_ioctl, fd, libc::TIOCGPTN, &mut 0).is_ok();
    if is_end { Ok(0) } else { Err(error) }
}

pub extern "C" fn read(fd: c_int, into: Ptr<u8>, count: usize) -> isize {
    let read = || sys!(SYS_read, fd, into, count);
    status(|| descriptor::reading(fd, read).or_else(|error| end_or(fd, error)))
}

pub extern "C" fn write(fd: c_int, from: Ptr<u8>, count: usize) -> isize {
    status(|| descriptor::write(fd, from, count))
}

extern "C" fn readv(fd: c_int, pieces: Ptr<libc::iovec>, count: c_int) -> isize {
    let read = || sys!(SYS_readv, fd, pieces, count);
    status(|| descriptor::reading(fd, read).or_else(|error| end_or(fd, error)))
}

extern "C" fn writev(fd: c_int, pieces: Ptr<libc::iovec>, count: c_int) -> isize {
    status(|| descriptor::writing(fd, || sys!(SYS_writev, fd, pieces, count)))
}

pub extern "C" fn close(fd: c_int) -> c_int {
    let _closing = descriptor::closing(fd);
    status(|| sys!(SYS_close, fd))
}

extern "C" fn lseek(fd: c_int, offset: i64, whence: c_int) -> i64 {
    status(|| {
        sys!(
            SYS_lseek,
            fd,
            offset,
            WHENCE.to_host(whence).ok_or(INVALID)?
        )
    })
}

extern "C" fn dup(fd: c_int) -> c_int {
    status(|| Ok(descriptor::duplicated(fd, sys!(SYS_dup, fd)?)))
}

extern "C" fn dup2(fd: c_int, target: c_int) -> c_int {
    status(|| {
        sys!(SYS_fcntl, fd, libc::F_GETFD)?;
        if fd == target {
            return Ok(fd as usize);
        }
        let _closing = descriptor::closing(target);
        Ok(descriptor::duplicated(fd, sys!(SYS_dup3, fd, target, 0)?))
    })
}

extern "C" fn unlinkat(folder: c_int, path: Text, flags: c_int) -> c_int {
    status(
        || match sys!(SYS_unlinkat, at(folder), path, at_flags(flags)?) {
            Err(Errno(libc::EISDIR)) => Err(Errno(libc::EPERM)),
            result => result,
        },
    )
}

extern "C" fn unlink(path: Text) -> c_int {
    unlinkat(AT_FDCWD, path, 0)
}

extern "C" fn linkat(
    from_folder: c_int,
    from: Text,
    to_folder: c_int,
    to: Text,
    flags: c_int,
) -> c_int {
    status(|| {
        sys!(
            SYS_linkat,
            at(from_folder),
            from,
            at(to_folder),
            to,
            at_flags(flags)?
        )
    })
}

/// Darwin's `link` follows a symbolic link, and the host's does not.
extern "C" fn link(from: Text, to: Text) -> c_int {
    status(|| {
        sys!(
            SYS_linkat,
            libc::AT_FDCWD,
            from,
            libc::AT_FDCWD,
            to,
            libc::AT_SYMLINK_FOLLOW
        )
    })
}

extern "C" fn symlinkat(target: Text, folder: c_int, path: Text) -> c_int {
    status(|| sys!(SYS_symlinkat, target, at(folder), path))
}

/// With no room Darwin still says whether the path is a link, where the host refuses.
extern "C" fn readlinkat(folder: c_int, path: Text, into: Ptr<u8>, room: usize) -> isize {
    status(|| match room {
        0 => sys!(SYS_readlinkat, at(folder), path, &mut 0u8, 1).map(|_| 0),
        _ => sys!(SYS_readlinkat, at(folder), path, into, room),
    })
}

extern "C" fn readlink(path: Text, into: Ptr<u8>, room: usize) -> isize {
    readlinkat(AT_FDCWD, path, into, room)
}

extern "C" fn freadlink(fd: c_int, into: Ptr<u8>, room: usize) -> isize {
    readlinkat(fd, c"".into(), into, room)
}

/// A file system that cannot swap or refuse atomically fails the call.
extern "C" fn renameatx_np(
    from_folder: c_int,
    from: Text,
    to_folder: c_int,
    to: Text,
    flags: c_int,
) -> c_int {
    status(|| {
        let flags = RENAME_FLAGS.to_host(flags).ok_or(UNSUPPORTED)?;
        let (from_folder, to_folder) = (at(from_folder), at(to_folder));
        sys!(SYS_renameat2, from_folder, from, to_folder, to, flags).map_err(|error| {
            // For a folder the same error may mean that it was moved into itself.
            let is_file = || {
                examine(from_folder, from, libc::AT_SYMLINK_NOFOLLOW)
                    .is_ok_and(|found| !has_type(found.stx_mode, libc::S_IFDIR))
            };
            if error == INVALID && flags.count_ones() == 1 && is_file() {
                UNSUPPORTED
            } else {
                error
            }
        })
    })
}

extern "C" fn renamex_np(from: Text, to: Text, flags: c_int) -> c_int {
    renameatx_np(AT_FDCWD, from, AT_FDCWD, to, flags)
}

extern "C" fn renameat(from_folder: c_int, from: Text, to_folder: c_int, to: Text) -> c_int {
    renameatx_np(from_folder, from, to_folder, to, 0)
}

extern "C" fn faccessat(folder: c_int, path: Text, mode: c_int, flags: c_int) -> c_int {
    status(|| check(host!(faccessat(at(folder), path, mode, at_flags(flags)?) -> c_int)))
}

extern "C" fn fchownat(folder: c_int, path: Text, user: u32, group: u32, flags: c_int) -> c_int {
    status(|| {
        sys!(
            SYS_fchownat,
            at(folder),
            path,
            user,
            group,
            at_flags(flags)?
        )
    })
}

extern "C" fn access(path: Text, mode: c_int) -> c_int {
    status(|| sys!(SYS_faccessat, libc::AT_FDCWD, path, mode))
}

extern "C" fn chown(path: Text, user: u32, group: u32) -> c_int {
    fchownat(AT_FDCWD, path, user, group, 0)
}

extern "C" fn lchown(path: Text, user: u32, group: u32) -> c_int {
    status(|| {
        sys!(
            SYS_fchownat,
            libc::AT_FDCWD,
            path,
            user,
            group,
            libc::AT_SYMLINK_NOFOLLOW
        )
    })
}

extern "C" fn rmdir(path: Text) -> c_int {
    status(|| sys!(SYS_unlinkat, libc::AT_FDCWD, path, libc::AT_REMOVEDIR))
}

extern "C" fn rename(from: Text, to: Text) -> c_int {
    renameat(AT_FDCWD, from, AT_FDCWD, to)
}

extern "C" fn symlink(target: Text, path: Text) -> c_int {
    symlinkat(target, AT_FDCWD, path)
}

extern "C" fn pipe(ends: Ptr<[c_int; 2]>) -> c_int {
    status(|| sys!(SYS_pipe2, ends, 0))
}

/// With no buffer, Darwin allocates one of the right size, whatever `room` says.
extern "C" fn getcwd(buffer: Ptr<u8>, room: usize) -> Ptr<u8> {
    if buffer.is_null() {
        return crate::paths::found_path(buffer, || linked!(getcwd(0, 0) -> Ptr<u8>));
    }
    status(|| check(linked!(getcwd(buffer, room) -> Ptr<u8>)))
}

extern "C" fn getwd(buffer: Ptr<u8>) -> Ptr<u8> {
    getcwd(buffer, crate::paths::PATH_MAX)
}

extern "C" fn issetugid() -> c_int {
    linked!(getauxval(libc::AT_SECURE) -> c_int)
}

/// Stores one of the machine's names. Darwin cuts it to fit, where glibc fails.
fn machine_name(
    into: Ptr<u8>,
    room: usize,
    field: fn(&mut libc::utsname) -> &mut [libc::c_char],
) -> c_int {
    status(|| {
        let mut names = libc::utsname::zeroed();
        sys!(SYS_uname, &mut names)?;
        match Ptr::array(field(&mut names)).cast().text().bytes() {
            b"(none)" => into.copy_text(b"", room),
            name => into.copy_text(name, room),
        }
        Ok(())
    })
}

extern "C" fn gethostname(into: Ptr<u8>, room: usize) -> c_int {
    machine_name(into, room, |names| &mut names.nodename)
}

extern "C" fn getdomainname(into: Ptr<u8>, room: c_int) -> c_int {
    machine_name(into, room.max(0) as usize, |names| &mut names.domainname)
}

/// A Mac's is zero until someone sets it. glibc would make one up by looking up the host's name.
extern "C" fn gethostid() -> c_long {
    match sys!(SYS_faccessat, libc::AT_FDCWD, c"/etc/hostid", libc::R_OK) {
        Ok(_) => host!(gethostid() -> c_long),
        Err(_) => 0,
    }
}

extern "C" fn sethostname(name: Text, length: c_int) -> c_int {
    status(|| sys!(SYS_sethostname, name, length))
}

/// The few system calls that programs make by number, where they want no wrapper or have none.
extern "C" fn call_by_number(number: c_int, list: VaListParameter) -> c_int {
    let (first, bytes, count) = (list.word() as c_int, list.pointer(), list.word() as usize);
    status(|| match number {
        1 => sys!(SYS_exit_group, first),
        3 => Ok(read(first, bytes, count) as usize),
        4 => Ok(write(first, bytes, count) as usize),
        6 => Ok(close(first) as usize),
        20 => sys!(SYS_getpid),
        // `thread_selfid`.
        372 => sys!(SYS_gettid),
        _ => Err(Errno(libc::ENOSYS)),
    })
}

variadic! { syscall(1) => call_by_number }

extern "C" fn fsync_volume_np(fd: c_int, _flags: c_int) -> c_int {
    errno::number(|| sys!(SYS_syncfs, fd))
}

extern "C" fn sync_volume_np(path: Text, _flags: c_int) -> c_int {
    let sync = || {
        let file = crate::fd::Owned::new(sys!(
            SYS_openat,
            libc::AT_FDCWD,
            path,
            libc::O_RDONLY | libc::O_NONBLOCK
        ))?;
        sys!(SYS_syncfs, file.0).map(drop)
    };
    errno::number(|| crate::apart::apart(sync))
}

fn host_crypt() -> *const () {
    errno::preserved(|| objrun_exports::host_symbol(c"libcrypt.so.1", c"crypt"))
}

extern "C" fn crypt(key: Text, salt: Text) -> Text {
    let (function, arguments) = (host_crypt(), [key, salt].map(host::Argument::word));
    // SAFETY: this is bound only if the host has the function, which takes two strings.
    errno::reporting(|| unsafe { host::call(function, arguments) })
}

fn crypt_if_installed() -> *const () {
    if host_crypt().is_null() {
        std::ptr::null()
    } else {
        crypt as *const ()
    }
}

// Changes of identity go through glibc, which applies them to every thread.
crate::forwarded! { c_int: setuid, seteuid, setgid, setegid, setreuid, setregid, setgroups, initgroups }
crate::forwarded! { usize: getpass, ftok, setpgrp }

exports! {
    host(c"libc.so.6"): [
        alarm, getpgrp, getpagesize, getdtablesize, getusershell, setusershell, endusershell,
    ],
    own: [
        access, chown, lchown, pipe, rmdir, rename, symlink, lseek, dup, dup2, unlink, unlinkat, link, linkat,
        symlinkat, readlinkat, freadlink, renameat, renamex_np, renameatx_np, faccessat, fchownat,
        getcwd, getwd, issetugid, sethostname, syscall, fsync_volume_np, sync_volume_np,
        readlink, gethostname, getdomainname, gethostid, setuid, seteuid, setgid, setegid, setreuid,
        setregid, setgroups, initgroups, getpass, ftok, setpgrp,
    ],
    named: [
        "read" => cancellable!(read), "write" => cancellable!(write),
        "readv" => cancellable!(readv), "writev" => cancellable!(writev),
        "close" => cancellable!(close),
        "crypt" => crypt_if_installed(),
        "_exit" => kernel!(SYS_exit_group), "chroot" => kernel!(SYS_chroot),
        "chdir" => kernel!(SYS_chdir), "fchdir" => kernel!(SYS_fchdir), "fchown" => kernel!(SYS_fchown),
        "truncate" => kernel!(SYS_truncate), "ftruncate" => kernel!(SYS_ftruncate),
        "sync" => kernel!(SYS_sync), "fsync" => cancellable!(kernel!(SYS_fsync)),
        "fdatasync" => kernel!(SYS_fdatasync),
        "getpid" => kernel!(SYS_getpid), "getppid" => kernel!(SYS_getppid),
        "getuid" => kernel!(SYS_getuid), "geteuid" => kernel!(SYS_geteuid),
        "getgid" => kernel!(SYS_getgid), "getegid" => kernel!(SYS_getegid),
        "getpgid" => kernel!(SYS_getpgid),
        "setpgid" => kernel!(SYS_setpgid), "getsid" => kernel!(SYS_getsid),
        "setsid" => kernel!(SYS_setsid),
        "read$NOCANCEL" => read, "write$NOCANCEL" => write, "readv$NOCANCEL" => readv,
        "writev$NOCANCEL" => writev, "close$NOCANCEL" => close, "fsync$NOCANCEL" => kernel!(SYS_fsync),
    ],
}
