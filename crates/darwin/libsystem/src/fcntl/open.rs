//! Opening a file by its path. Nothing here allocates, so a spawned child may use it.

use std::io::Write;

use super::{AT_FDCWD, O_EXLOCK, O_SHLOCK, O_SYMLINK, OPEN_FLAGS, at, lock};
use crate::apple::version::or_version_file;
use crate::descriptor::{self};
use crate::examine::examine;
use crate::fd::Owned;
use crate::prelude::*;

darwin! { usize: MAXSYMLINKS = 32 }

const RESOLVE_FLAGS: Flags = Flags(rows! {
    O_RESOLVE_BENEATH = 0x1000 => libc::RESOLVE_BENEATH,
    O_NOFOLLOW_ANY = 0x20000000 => libc::RESOLVE_NO_SYMLINKS,
});

/// A terminated path.
type PathBuffer = [u8; libc::PATH_MAX as usize];

/// The last part of a path, and what comes before it, with its slash.
fn split_name(path: &[u8]) -> (&[u8], &[u8]) {
    let slash = path.iter().rposition(|&byte| byte == b'/');
    path.split_at(slash.map_or(0, |slash| slash + 1))
}

fn join<'a>(pieces: &[&[u8]], buffer: &'a mut PathBuffer) -> Option<&'a CStr> {
    let mut rest = &mut buffer[..];
    for piece in pieces.iter().chain(&[&b"\0"[..]]) {
        rest.write_all(piece).ok()?;
    }
    CStr::from_bytes_until_nul(buffer).ok()
}

fn descriptor_number(digits: &[u8]) -> Option<c_int> {
    digits.first().filter(|digit| digit.is_ascii_digit())?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// The descriptor that `path` stands for, by its usual name.
fn named_descriptor(path: &[u8]) -> Option<c_int> {
    match path.strip_prefix(b"/dev/")? {
        b"stdin" => Some(0),
        b"stdout" => Some(1),
        b"stderr" => Some(2),
        name => descriptor_number(name.strip_prefix(b"fd/")?),
    }
}

/// The descriptor that a symbolic link leads to, if it leads into the host's folder of them.
#[cold]
#[inline(never)]
fn linked_descriptor(folder: c_int, link: &[u8]) -> Option<c_int> {
    let identity = |path: &CStr| {
        let found = examine(folder, path.into(), 0).ok()?;
        Some((found.stx_dev_major, found.stx_dev_minor, found.stx_ino))
    };
    let [mut path, mut scratch]: [PathBuffer; 2] = [[0; _]; 2];
    join(&[link], &mut path)?;
    for _ in 0..MAXSYMLINKS {
        let current = CStr::from_bytes_until_nul(&path).ok()?;
        let (parent, name) = split_name(current.to_bytes());
        if let Some(fd) = descriptor_number(name)
            && identity(join(&[parent, b"."], &mut scratch)?)? == identity(c"/proc/self/fd")?
        {
            return Some(fd);
        }
        let room = scratch.len();
        let length = sys!(SYS_readlinkat, folder, current, &mut scratch, room).ok()?;
        let kept = if scratch[0] == b'/' { 0 } else { parent.len() };
        scratch[..length]
            .iter()
            .chain(b"\0")
            .try_fold(kept, |index, &byte| {
                *path.get_mut(index)? = byte;
                Some(index + 1)
            })?;
    }
    None
}

/// A new descriptor, and the one that it duplicates, if any.
struct Opened(Owned, Option<c_int>);

impl Opened {
    fn for_program(self) -> c_int {
        if let Some(original) = self.1 {
            descriptor::duplicated(original, self.0.0 as usize);
        }
        self.0.release()
    }
}

/// A call of `openat`, in the host's terms.
#[derive(Clone, Copy)]
struct Request {
    folder: c_int,
    path: Text,
    flags: c_int,
    mode: u16,
    resolve: c_int,
}

impl Request {
    fn has(self, flags: c_int) -> bool {
        self.flags & flags != 0
    }

    fn with_flags(self, flags: c_int) -> Self {
        Self { flags, ..self }
    }

    fn by_host(self) -> Result<Owned> {
        let Self {
            folder,
            path,
            flags,
            ..
        } = self;
        let mode = u64::from(if self.has(libc::O_CREAT) {
            self.mode & 0o7777
        } else {
            0
        });
        Owned::new(match self.resolve {
            0 => or_version_file(path, |path| sys!(SYS_openat, folder, path, flags, mode)),
            resolve => sys!(
                SYS_openat2,
                folder,
                path,
                &[flags as u64, mode, resolve as u64],
                24
            ),
        })
    }

    /// On Darwin, to open `/dev/fd/N` is to duplicate N. The host would open its file afresh: from
    /// the start, perhaps emptying it, and not at all if it is a socket.
    fn duplicate(self, fd: c_int) -> Result<Opened> {
        let allowed = sys!(SYS_fcntl, fd, libc::F_GETFL)? as c_int & libc::O_ACCMODE;
        require(
            !self.has(libc::O_CREAT) || !self.has(libc::O_EXCL),
            libc::EEXIST,
        )?;
        require(
            allowed == libc::O_RDWR || allowed == self.flags & libc::O_ACCMODE,
            libc::EACCES,
        )?;
        let command = if self.has(libc::O_CLOEXEC) {
            libc::F_DUPFD_CLOEXEC
        } else {
            libc::F_DUPFD
        };
        Ok(Opened(
            Owned::new(sys!(SYS_fcntl, fd, command, 0))?,
            Some(fd),
        ))
    }

    fn open(self) -> Result<Opened> {
        let is_plain = self.resolve == 0 && !self.has(libc::O_DIRECTORY | libc::O_PATH);
        if is_plain && let Some(fd) = named_descriptor(self.path.bytes()) {
            return self.duplicate(fd);
        }
        if is_plain && !self.has(libc::O_NOFOLLOW) {
            // Any other name for a descriptor ends in a link, so only those cost a second call.
            match self.with_flags(self.flags | libc::O_NOFOLLOW).by_host() {
                // Another user's link in a sticky folder gives the second.
                Err(Errno(libc::ELOOP | libc::EACCES)) => {}
                opened => return Ok(Opened(opened?, None)),
            }
            if let Some(fd) = linked_descriptor(self.folder, self.path.bytes()) {
                return self.duplicate(fd);
            }
        }
        Ok(Opened(self.by_host()?, None))
    }

    /// `O_SYMLINK`: a link is opened itself.
    fn open_link_or_file(self) -> Result<Opened> {
        match self.with_flags(self.flags | libc::O_NOFOLLOW).open() {
            Err(Errno(libc::ELOOP)) => self
                .with_flags(self.flags & libc::O_CLOEXEC | libc::O_PATH | libc::O_NOFOLLOW)
                .open(),
            opened => opened,
        }
    }

    /// Makes the file under another name and locks it there, so that nobody can find it unlocked.
    /// `None` leaves an ordinary `open` to find the file that exists, or to give the right error.
    #[inline(never)]
    fn create_locked(self, operation: c_int) -> Option<Owned> {
        let (Self { folder, path, .. }, mut buffer, mut name) =
            (self, [0; _], *b".lock.0123456789abcdef");
        let absence = examine(folder, path, libc::AT_SYMLINK_NOFOLLOW).err();
        absence.filter(|error| error.0 == libc::ENOENT)?;
        let mut unique = 0u64;
        sys!(SYS_getrandom, &mut unique, size_of::<u64>(), 0).ok()?;
        write!(&mut name[..], ".lock.{unique:016x}").ok()?;
        let draft = join(&[split_name(path.bytes()).0, &name], &mut buffer)?;
        let request = Self {
            path: draft.into(),
            ..self.with_flags(self.flags | libc::O_EXCL)
        };
        let file = request.by_host().ok()?;
        let placed = lock::whole_file(file.0, operation).and_then(|()| {
            sys!(
                SYS_renameat2,
                folder,
                draft,
                folder,
                path,
                libc::RENAME_NOREPLACE
            )
        });
        if placed.is_err() {
            _ = sys!(SYS_unlinkat, folder, draft, 0);
        }
        placed.ok().and(Some(file))
    }
}

fn open_as_darwin(folder: c_int, path: Text, darwin: c_int, mode: u16) -> Result<Opened> {
    let flags = OPEN_FLAGS.to_host(darwin).ok_or(INVALID)?;
    require(flags & libc::O_ACCMODE != libc::O_ACCMODE, libc::EINVAL)?;
    let resolve = RESOLVE_FLAGS.known_to_host(darwin);
    let request = Request {
        folder: at(folder),
        path,
        flags,
        mode,
        resolve,
    };
    let open = if darwin & O_SYMLINK == 0 {
        Request::open
    } else {
        Request::open_link_or_file
    };
    if darwin & (O_SHLOCK | O_EXLOCK) == 0 {
        return open(request);
    }
    let kind = if darwin & O_EXLOCK == 0 {
        libc::LOCK_SH
    } else {
        libc::LOCK_EX
    };
    let operation = kind
        | if request.has(libc::O_NONBLOCK) {
            libc::LOCK_NB
        } else {
            0
        };
    if request.has(libc::O_CREAT)
        && let Some(file) = request.create_locked(operation)
    {
        return Ok(Opened(file, None));
    }
    // Someone else's locked file must not be emptied while we wait for the lock.
    let opened = open(request.with_flags(flags & !libc::O_TRUNC))?;
    if let Opened(file, None) = &opened {
        lock::whole_file(file.0, operation)?;
        if request.has(libc::O_TRUNC) {
            sys!(SYS_ftruncate, file.0, 0)?;
        }
    }
    Ok(opened)
}

/// `openat`, with Darwin's arguments.
pub fn open_file(folder: c_int, path: Text, darwin: c_int, mode: u16) -> Result<c_int> {
    open_as_darwin(folder, path, darwin, mode).map(Opened::for_program)
}

/// `open` in a spawned child, which shares our records of descriptors and must leave them alone.
pub fn open_in_child(path: Text, darwin: c_int, mode: u16) -> Result<c_int> {
    open_as_darwin(AT_FDCWD, path, darwin, mode).map(|opened| opened.0.release())
}

/// `open`, with the host's flags.
pub fn open_path(path: Text, flags: c_int, mode: u16) -> Result<c_int> {
    let request = Request {
        folder: libc::AT_FDCWD,
        path,
        flags,
        mode,
        resolve: 0,
    };
    request.open().map(Opened::for_program)
}
