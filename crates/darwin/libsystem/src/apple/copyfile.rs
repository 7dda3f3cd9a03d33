//! `<copyfile.h>`.

use std::ffi::{CString, OsStr, c_int};
use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, Read, Seek};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use crate::errno::{self, Errno, INVALID, Result, UNSUPPORTED, status};
use crate::pointer::{Ptr, Text};
use crate::sys;
use crate::translate::Flags;

const ACL: u32 = 1 << 0;
const STAT: u32 = 1 << 1;
const XATTR: u32 = 1 << 2;
const DATA: u32 = 1 << 3;
const RECURSIVE: u32 = 1 << 15;
const CHECK: u32 = 1 << 16;
const EXCL: u32 = 1 << 17;
const NOFOLLOW_SOURCE: u32 = 1 << 18;
const NOFOLLOW_TARGET: u32 = 1 << 19;
const MOVE: u32 = 1 << 20;
const UNLINK: u32 = 1 << 21;
const APPLE_DOUBLE: u32 = 3 << 22;
const CLONE: u32 = 1 << 24;
const CLONE_FORCE: u32 = 1 << 25;

// What a callback is told about, at which stage, and what it may answer.
const A_FILE: c_int = 1;
const A_FOLDER: c_int = 2;
const A_FOLDER_DONE: c_int = 3;
const SOME_DATA: c_int = 4;
const START: c_int = 1;
const FINISH: c_int = 2;
const ERROR: c_int = 3;
const PROGRESS: c_int = 4;
const SKIP: c_int = 1;
const QUIT: c_int = 2;

const CANCELED: Errno = Errno(libc::ECANCELED);
const BETWEEN_REPORTS: u64 = 16 << 20;

type Callback = extern "C" fn(c_int, c_int, &State, Option<&i8>, Option<&i8>, usize) -> c_int;

/// `copyfile_state_t`.
#[derive(Default)]
struct State {
    callback: Option<Callback>,
    context: usize,
    copied: std::cell::Cell<u64>,
    cloned: std::cell::Cell<bool>,
}

#[derive(Clone, Copy)]
struct Job<'a> {
    state: &'a State,
    flags: u32,
    paths: Option<(&'a Path, &'a Path)>,
}

impl<'a> Job<'a> {
    fn new(state: &'a State, flags: u32) -> Result<Self> {
        let cloning = flags & (CLONE | CLONE_FORCE) != 0;
        let implied = if cloning {
            EXCL | STAT | XATTR | DATA | NOFOLLOW_SOURCE
        } else {
            0
        };
        let copy = Self {
            state,
            flags: flags | implied,
            paths: None,
        };
        if copy.wants(APPLE_DOUBLE) {
            Err(UNSUPPORTED)
        } else {
            Ok(copy)
        }
    }

    fn wants(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Tells the callback. False if it says to skip.
    fn report(self, what: c_int, stage: c_int) -> Result<bool> {
        let Some(callback) = self.state.callback else {
            return Ok(true);
        };
        let (from, to) = self.paths.map(|(from, to)| (text(from), text(to))).unzip();
        // SAFETY: both strings outlive the call.
        let [from, to] = [&from, &to].map(|it| it.as_ref().map(|text| unsafe { &*text.as_ptr() }));
        match callback(what, stage, self.state, from, to, self.state.context) {
            QUIT => Err(CANCELED),
            answer => Ok(answer != SKIP),
        }
    }

    fn data(self, from: &File, mut to: &File) -> Result<()> {
        const FICLONE: usize = 0x4004_9409;
        let cloned = self.wants(CLONE | CLONE_FORCE)
            && sys!(SYS_ioctl, to.as_raw_fd(), FICLONE, from.as_raw_fd()).is_ok();
        self.state.cloned.set(cloned);
        self.state.copied.set(0);
        if cloned || self.wants(CLONE_FORCE) {
            return cloned.then_some(()).ok_or(UNSUPPORTED);
        }
        while let count @ 1.. = io::copy(&mut from.take(BETWEEN_REPORTS), &mut to)? {
            self.state.copied.update(|copied| copied + count);
            if !self.report(SOME_DATA, PROGRESS)? {
                return Ok(());
            }
        }
        // What the target held beyond the copy is no part of it.
        let appends =
            sys!(SYS_fcntl, to.as_raw_fd(), libc::F_GETFL)? as c_int & libc::O_APPEND != 0;
        let target = to.metadata()?;
        if target.is_file() && !appends {
            let end = to.stream_position()?;
            if end < target.len() {
                to.set_len(end)?;
            }
        }
        Ok(())
    }

    /// Linux keeps access control lists as extended attributes.
    fn attributes(self, from: &File, to: &File) -> Result<()> {
        const LARGEST: usize = 1 << 16;
        let (from, to) = (from.as_raw_fd(), to.as_raw_fd());
        let (mut names, mut value) = (vec![0u8; LARGEST], vec![0u8; LARGEST]);
        let length = sys!(SYS_flistxattr, from, &mut names[..], LARGEST).unwrap_or(0);
        for name in names[..length].split_inclusive(|&byte| byte == 0) {
            if self.wants(XATTR) && name.starts_with(b"user.")
                || self.wants(ACL) && name.starts_with(b"system.posix_acl")
            {
                let size = sys!(SYS_fgetxattr, from, name, &mut value[..], LARGEST)?;
                sys!(SYS_fsetxattr, to, name, &value[..], size, 0)?;
            }
        }
        Ok(())
    }

    fn between_files(self, from: &File, to: &File) -> Result<()> {
        let source = from.metadata()?;
        if self.wants(DATA) && !source.is_dir() {
            self.data(from, to)?;
        }
        if self.wants(XATTR | ACL) {
            self.attributes(from, to)?;
        }
        if self.wants(STAT) {
            // As with `cp -p`, set-id bits go only with the owner, which few users can set.
            let owned = std::os::unix::fs::fchown(to, Some(source.uid()), Some(source.gid()));
            let kept = if owned.is_ok() { 0o7777 } else { 0o1777 };
            to.set_permissions(fs::Permissions::from_mode(source.mode() & kept))?;
            let times = FileTimes::new().set_accessed(source.accessed()?);
            to.set_times(times.set_modified(source.modified()?))?;
        }
        Ok(())
    }

    fn source(self, from: &Path) -> Result<Metadata> {
        let follow = !self.wants(NOFOLLOW_SOURCE);
        Ok(if follow {
            from.metadata()
        } else {
            from.symlink_metadata()
        }?)
    }

    fn make_folder(self, source: &Metadata, to: &Path) -> Result<()> {
        match fs::DirBuilder::new().mode(source.mode() | 0o700).create(to) {
            Err(_) if !self.wants(EXCL) && to.is_dir() => Ok(()),
            made => Ok(made?),
        }
    }

    fn open_target(self, source: &Metadata, to: &Path) -> Result<File> {
        const OPEN_FLAGS: Flags = Flags(&[
            (EXCL as c_int, libc::O_EXCL),
            (DATA as c_int, libc::O_TRUNC),
            (NOFOLLOW_TARGET as c_int, libc::O_NOFOLLOW),
        ]);
        let flags = OPEN_FLAGS.known_to_host(self.flags as c_int)
            | libc::O_WRONLY
            | libc::O_CREAT
            | libc::O_CLOEXEC;
        let fd = crate::fcntl::open_path(
            text(to).as_c_str().into(),
            flags,
            source.mode() as u16 & 0o777 | 0o200,
        )?;
        // SAFETY: a new descriptor, which nothing else has.
        Ok(unsafe { File::from_raw_fd(fd) })
    }

    /// Copies a file, a link, or a folder without its contents.
    fn one(self, from: &Path, to: &Path) -> Result<()> {
        let source = self.source(from)?;
        let same = |other: Metadata| (other.dev(), other.ino()) == (source.dev(), source.ino());
        if to.metadata().is_ok_and(same) || to.symlink_metadata().is_ok_and(same) {
            return if self.wants(EXCL) {
                Err(Errno(libc::EEXIST))
            } else {
                Ok(())
            };
        }
        if self.wants(UNLINK) && to.symlink_metadata().is_ok_and(|old| !old.is_dir()) {
            fs::remove_file(to)?;
        }
        if source.is_symlink() {
            return Ok(std::os::unix::fs::symlink(from.read_link()?, to)?);
        }
        if source.is_dir() {
            self.make_folder(&source, to)?;
            return self.between_files(&File::open(from)?, &File::open(to)?);
        }
        if !source.is_file() {
            return Err(UNSUPPORTED);
        }
        let input = File::open(from)?;
        let output = self.open_target(&source, to)?;
        let copied = self.between_files(&input, &output);
        if copied.is_err() && self.wants(EXCL) {
            fs::remove_file(to)?;
        }
        copied
    }

    /// One step of a recursive copy, which the callback may skip, or forgive if it fails.
    fn step(self, what: c_int, work: impl FnOnce() -> Result<()>) -> Result<bool> {
        if !self.report(what, START)? {
            return Ok(false);
        }
        match work() {
            Ok(()) => self.report(what, FINISH).map(|_| true),
            Err(error) if self.state.callback.is_none() || error == CANCELED => Err(error),
            Err(error) => {
                error.raise_in_host();
                self.report(what, ERROR).map(|_| false).or(Err(error))
            }
        }
    }

    fn tree(self, from: &Path, to: &Path) -> Result<()> {
        let this = Job {
            paths: Some((from, to)),
            ..self
        };
        let source = self.source(from)?;
        if !source.is_dir() {
            return this.step(A_FILE, || this.one(from, to)).map(drop);
        }
        if this.step(A_FOLDER, || this.make_folder(&source, to))? {
            if to.canonicalize()?.starts_with(from.canonicalize()?) {
                return Err(INVALID);
            }
            let inner = Self {
                flags: self.flags | NOFOLLOW_SOURCE,
                ..self
            };
            for entry in from.read_dir()? {
                let name = entry?.file_name();
                inner.tree(&from.join(&name), &to.join(&name))?;
            }
            this.step(A_FOLDER_DONE, || {
                this.between_files(&File::open(from)?, &File::open(to)?)
            })?;
        }
        Ok(())
    }
}

fn text(path: &Path) -> CString {
    CString::new(path.as_os_str().as_bytes()).unwrap_or_default()
}

fn path(text: &Text) -> Result<&Path> {
    Ok(Path::new(OsStr::from_bytes(
        text.get().ok_or(INVALID)?.to_bytes(),
    )))
}

/// Which of the requested kinds of metadata the file has.
fn check(from: Text, flags: u32) -> Result<c_int> {
    let mut names = vec![0u8; 1 << 16];
    let length = sys!(SYS_listxattr, from, &mut names[..], 1 << 16)?;
    let has = |prefix| {
        names[..length]
            .split(|&byte| byte == 0)
            .any(|it| it.starts_with(prefix))
    };
    let present = u32::from(has(b"user.")) * XATTR + u32::from(has(b"system.posix_acl")) * ACL;
    Ok((present & flags) as c_int)
}

extern "C" fn copyfile(from: Text, to: Text, state: Option<&State>, flags: u32) -> c_int {
    let fresh = State::default();
    let work = || {
        if flags & CHECK != 0 {
            return check(from, flags);
        }
        let (copy, source, target) = (
            Job::new(state.unwrap_or(&fresh), flags)?,
            path(&from)?,
            path(&to)?,
        );
        if copy.wants(RECURSIVE) {
            // Like `cp -R`: into an existing folder, unless the source ends with a slash.
            let inside = source
                .file_name()
                .filter(|_| target.is_dir() && !from.bytes().ends_with(b"/"));
            copy.tree(
                source,
                &inside.map_or(target.into(), |name| target.join(name)),
            )?;
        } else {
            Job {
                paths: Some((source, target)),
                ..copy
            }
            .one(source, target)?;
            if copy.wants(MOVE) && source.canonicalize().ok() != target.canonicalize().ok() {
                _ = fs::remove_file(source);
            }
        }
        Ok(0)
    };
    status(|| errno::preserved(work))
}

extern "C" fn fcopyfile(from: c_int, to: c_int, state: Option<&State>, flags: u32) -> c_int {
    let fresh = State::default();
    let work = || {
        if from < 0 || to < 0 {
            return Err(INVALID);
        }
        // SAFETY: the program's descriptors, which are used during this call and never closed.
        let [from, to] = [from, to].map(|it| ManuallyDrop::new(unsafe { File::from_raw_fd(it) }));
        from.metadata()?
            .is_file()
            .then_some(())
            .ok_or(UNSUPPORTED)?;
        Job::new(state.unwrap_or(&fresh), flags & !(CLONE | CLONE_FORCE))?.between_files(&from, &to)
    };
    status(|| errno::preserved(work))
}

extern "C" fn copyfile_state_alloc() -> Box<State> {
    Box::default()
}

extern "C" fn copyfile_state_free(_state: Option<Box<State>>) -> c_int {
    0
}

const STATE_CALLBACK: u32 = 6;
const STATE_CONTEXT: u32 = 7;
const STATE_COPIED: u32 = 8;
const STATE_CLONED: u32 = 10;

extern "C" fn copyfile_state_get(state: &State, which: u32, result: Ptr<usize>) -> c_int {
    status(|| match which {
        STATE_CALLBACK => result.cast().write(state.callback),
        STATE_CONTEXT => result.write(state.context),
        STATE_COPIED => result.cast().write(state.copied.get()),
        STATE_CLONED => result.cast().write(state.cloned.get()),
        _ => Err(INVALID),
    })
}

extern "C" fn copyfile_state_set(state: &mut State, which: u32, value: usize) -> c_int {
    match which {
        STATE_CALLBACK => {
            // SAFETY: for this key the value is the callback, or null.
            state.callback = unsafe { std::mem::transmute::<usize, Option<Callback>>(value) }
        }
        STATE_CONTEXT => state.context = value,
        _ => return INVALID.fail(),
    }
    0
}

objrun_exports::exports! {
    own: [
        copyfile, fcopyfile, copyfile_state_alloc, copyfile_state_free, copyfile_state_get,
        copyfile_state_set,
    ],
}
