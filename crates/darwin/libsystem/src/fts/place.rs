//! The folder that a walk is in. It is held open, so a tree may be deeper than a path is long.

use crate::examine::examine;
use crate::fd::Owned;
use crate::prelude::*;
use crate::stat::Stat;

/// A file's device and inode.
type Identity = (u32, u64);

fn identity(folder: c_int, path: &CStr) -> Result<Identity> {
    let found = Stat::from(examine(folder, path.into(), libc::AT_EMPTY_PATH)?);
    Ok((found.st_dev, found.st_ino))
}

pub fn open(folder: c_int, path: &CStr) -> Result<Owned> {
    Owned::new(sys!(
        SYS_openat,
        folder,
        path,
        libc::O_PATH | libc::O_DIRECTORY | libc::O_CLOEXEC
    ))
}

/// How many of the folders above are kept open, to save finding them again.
const KEPT_OPEN: usize = 4;

pub struct CurrentFolder {
    /// Where the walk began, if it changes the process's folder as it goes.
    start: Option<Owned>,
    /// None among the roots.
    current: Option<(Owned, Identity)>,
    /// The folders above. One that is not open is found by `..`.
    above: Vec<(Option<Owned>, Identity)>,
}

impl CurrentFolder {
    pub fn new(changes_folder: bool) -> Self {
        let start = changes_folder
            .then(|| open(libc::AT_FDCWD, c".").ok())
            .flatten();
        Self {
            start,
            current: None,
            above: Vec::new(),
        }
    }

    pub fn changes_folder(&self) -> bool {
        self.start.is_some()
    }

    pub fn fd(&self) -> c_int {
        let held = self
            .current
            .as_ref()
            .map(|current| &current.0)
            .or(self.start.as_ref());
        held.map_or(libc::AT_FDCWD, |folder| folder.0)
    }

    fn follow(&self, fd: c_int) -> Result<()> {
        if self.changes_folder() {
            sys!(SYS_fchdir, fd)?;
        }
        Ok(())
    }

    pub fn enter(&mut self, folder: Owned) -> Result<()> {
        let its_identity = identity(folder.0, c"")?;
        self.follow(folder.0)?;
        if let Some((left, known)) = self.current.replace((folder, its_identity)) {
            let is_kept = self.above.len() < KEPT_OPEN || identity(self.fd(), c"..") != Ok(known);
            self.above.push((is_kept.then_some(left), known));
        }
        Ok(())
    }

    /// Returns to the folder above, which was at `path`. That serves if this one has been moved.
    pub fn leave(&mut self, path: &CStr) -> Result<()> {
        let start = self.start.as_ref().map_or(libc::AT_FDCWD, |start| start.0);
        self.current = match self.above.pop() {
            None => None,
            Some((Some(folder), known)) => Some((folder, known)),
            Some((None, known)) => {
                let find = |from, path| {
                    let folder = open(from, path)?;
                    require(identity(folder.0, c"")? == known, libc::ENOENT).map(|()| folder)
                };
                Some((
                    find(self.fd(), c"..").or_else(|_| find(start, path))?,
                    known,
                ))
            }
        };
        self.follow(self.fd())
    }

    /// Puts the process back where it was.
    pub fn finish(&mut self) -> Result<()> {
        self.above.clear();
        match self.current.take() {
            Some(_) => self.follow(self.fd()),
            None => Ok(()),
        }
    }
}

impl Drop for CurrentFolder {
    fn drop(&mut self) {
        _ = self.finish();
    }
}
