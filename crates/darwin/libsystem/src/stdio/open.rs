//! Opening and closing streams on files, descriptors, callbacks and commands.

use super::device::{Close, Cookie, Device, Seek, Transfer};
use super::slot::{self, File, Slot};
use super::stream::{__SAPP, __SNBF, __SRD, __SRW, __SWR, Stream};
use crate::prelude::*;
use crate::process::shell;

/// The meaning of a mode string such as `"r+"`.
#[derive(Clone, Copy)]
pub struct Mode {
    pub stream: u16,
    /// The host's flags for `open`.
    pub open: c_int,
}

impl Mode {
    pub fn parse(mode: &[u8]) -> Result<Self> {
        let (stream, open) = match mode.first() {
            Some(b'r') => (__SRD, libc::O_RDONLY),
            Some(b'w') => (__SWR, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC),
            Some(b'a') => (
                __SWR | __SAPP,
                libc::O_WRONLY | libc::O_CREAT | libc::O_APPEND,
            ),
            _ => return Err(INVALID),
        };
        let mut parsed = Self { stream, open };
        for letter in &mode[1..] {
            match letter {
                b'+' => {
                    parsed.stream = stream & __SAPP | __SRW;
                    parsed.open = parsed.open & !libc::O_ACCMODE | libc::O_RDWR;
                }
                b'x' if stream == __SRD => return Err(INVALID),
                b'x' => parsed.open |= libc::O_EXCL,
                b'e' => parsed.open |= libc::O_CLOEXEC,
                _ => {}
            }
        }
        Ok(parsed)
    }

    fn open(self, path: Text) -> Result<c_int> {
        let fd = crate::fcntl::open_path(path, self.open, 0o666)?;
        if self.stream & __SAPP != 0 {
            // A pipe or terminal has no end to start at.
            _ = sys!(SYS_lseek, fd, 0, libc::SEEK_END);
        }
        Ok(fd)
    }

    /// Checks that the open `fd` allows this mode, and gives it the mode's flags.
    fn adopt(self, fd: c_int) -> Result<()> {
        let flags = sys!(SYS_fcntl, fd, libc::F_GETFL)? as c_int;
        let access = flags & libc::O_ACCMODE;
        require(
            access == libc::O_RDWR || access == self.open & libc::O_ACCMODE,
            libc::EINVAL,
        )?;
        if self.open & !flags & libc::O_APPEND != 0 {
            sys!(SYS_fcntl, fd, libc::F_SETFL, flags | libc::O_APPEND)?;
        }
        if self.open & libc::O_CLOEXEC != 0 {
            sys!(SYS_fcntl, fd, libc::F_SETFD, libc::FD_CLOEXEC)?;
        }
        Ok(())
    }

    fn stream(self, fd: c_int) -> Stream {
        Stream::new(Device::descriptor(fd), fd, self.stream)
    }
}

/// Runs the body of a function that returns a new stream.
pub fn opening(body: impl FnOnce() -> Result<Stream>) -> Option<File> {
    body().map(Slot::open).map_err(Errno::fail::<c_int>).ok()
}

extern "C-unwind" fn fopen(path: Text, mode: Text) -> Option<File> {
    opening(|| {
        let mode = Mode::parse(mode.bytes())?;
        Ok(mode.stream(mode.open(path)?))
    })
}

extern "C" fn fdopen(fd: c_int, mode: Text) -> Option<File> {
    opening(|| {
        let mode = Mode::parse(mode.bytes())?;
        mode.adopt(fd)?;
        Ok(mode.stream(fd))
    })
}

/// The stream keeps its descriptor's number, so that children inherit a redirected `stdout`.
fn reopen(stream: &mut Stream, path: Text, mode: Text) -> Result<()> {
    let mode = Mode::parse(mode.bytes())?;
    let mut fd = stream.fd;
    // The standard says that failures to flush and close the old file are ignored.
    _ = stream.flush();
    if path.is_null() {
        mode.adopt(fd)?;
        if mode.open & libc::O_TRUNC != 0 {
            _ = sys!(SYS_ftruncate, fd, 0);
        }
        _ = sys!(
            SYS_lseek,
            fd,
            0,
            if mode.stream & __SAPP == 0 {
                libc::SEEK_SET
            } else {
                libc::SEEK_END
            }
        );
    } else {
        let new = mode.open(path)?;
        if fd < 0 {
            _ = stream.close();
            fd = new;
        } else if new != fd {
            let _closing = crate::descriptor::closing(fd);
            let moved = sys!(SYS_dup3, new, fd, mode.open & libc::O_CLOEXEC)
                .map(|moved| crate::descriptor::duplicated(new, moved));
            crate::unistd::close(new);
            moved?;
        }
    }
    stream.purge();
    _ = stream.detach();
    *stream = mode.stream(fd);
    stream._flags |= if fd == libc::STDERR_FILENO { __SNBF } else { 0 };
    Ok(())
}

extern "C-unwind" fn freopen(path: Text, mode: Text, file: File) -> Option<File> {
    let Err(error) = reopen(&mut file.lock(), path, mode) else {
        return Some(file);
    };
    _ = file.close();
    opening(|| Err(error))
}

extern "C-unwind" fn fclose(file: Option<File>) -> c_int {
    status(|| file.ok_or(Errno(libc::EFAULT))?.close())
}

extern "C" fn funopen(
    cookie: Cookie,
    read: Option<Transfer>,
    write: Option<Transfer>,
    seek: Option<Seek>,
    close: Option<Close>,
) -> Option<File> {
    opening(|| {
        let flags = match (read, write) {
            (Some(_), Some(_)) => __SRW,
            (Some(_), None) => __SRD,
            (None, Some(_)) => __SWR,
            (None, None) => return Err(INVALID),
        };
        Ok(Stream::new(
            Device {
                cookie,
                close,
                read,
                seek,
                write,
            },
            -1,
            flags,
        ))
    })
}

extern "C" fn tmpfile() -> Option<File> {
    opening(|| {
        let template = joined(&[&crate::stdlib::temporary::folder(), b"tmp.XXXXXX"]);
        let mut path = template.into_bytes_with_nul();
        let fd = check(host!(mkstemp(&mut path[..]) -> c_int))?;
        _ = sys!(SYS_unlinkat, libc::AT_FDCWD, &path[..], 0);
        Ok(Mode::parse(b"w+")?.stream(fd))
    })
}

extern "C" fn popen(command: Text, mode: Text) -> Option<File> {
    opening(|| {
        require(matches!(mode.bytes(), b"r" | b"w" | b"r+"), libc::EINVAL)?;
        let mode = Mode::parse(mode.bytes())?;
        // Our end closes on exec, so that no later child holds this one's pipe open.
        let mut ends: [c_int; 2] = [0; 2];
        match mode.stream {
            __SRW => sys!(
                SYS_socketpair,
                libc::AF_UNIX,
                libc::SOCK_STREAM | libc::SOCK_CLOEXEC,
                0,
                &mut ends
            ),
            _ => sys!(SYS_pipe2, &mut ends, libc::O_CLOEXEC),
        }?;
        let (ours, theirs, targets): (_, _, &[c_int]) = match mode.stream {
            __SRD => (ends[0], ends[1], &[1]),
            __SWR => (ends[1], ends[0], &[0]),
            _ => (ends[0], ends[1], &[0, 1]),
        };
        let child = shell::start_piped(command, theirs, targets);
        _ = sys!(SYS_close, theirs);
        let mut stream = mode.stream(ours);
        stream.child = child.inspect_err(|_| _ = sys!(SYS_close, ours))?;
        Ok(stream)
    })
}

extern "C-unwind" fn pclose(file: File) -> c_int {
    status(|| {
        let child = file.lock().child;
        require(child != 0, libc::ECHILD)?;
        // What the caller asks for is the command's status, even if it left input unread.
        _ = file.close();
        shell::wait_for(child)
    })
}

exports! {
    own: [fopen, fdopen, freopen, fclose, funopen, tmpfile, popen, pclose],
    named: [
        "fopen$DARWIN_EXTSN" => fopen,
        "fdopen$DARWIN_EXTSN" => fdopen,
        "popen$DARWIN_EXTSN" => popen,
        "__stdinp" => slot::STANDARD_POINTERS[0].as_ptr(),
        "__stdoutp" => slot::STANDARD_POINTERS[1].as_ptr(),
        "__stderrp" => slot::STANDARD_POINTERS[2].as_ptr(),
    ],
}
