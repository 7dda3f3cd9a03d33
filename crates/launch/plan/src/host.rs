//! What a plan needs from outside: files, and the system's libraries.

use std::io;
use std::path::{Path, PathBuf};

use objrun_image::Bytes;

/// The world that a launch happens in: this machine, or the inside of an archive.
pub trait Host {
    /// Reads a file. `path` may be relative, or hold `..` and symbolic links.
    fn open(&self, path: &Path) -> io::Result<File>;

    /// The library that the system supplies under this name, where no file of that name is needed.
    fn system_library(&self, _install_name: &Path) -> Option<io::Result<SystemLibrary>> {
        None
    }

    /// The current version of a [`SystemLibrary::BuiltIn`].
    fn system_version(&self, _library: &Path) -> Option<u32> {
        None
    }

    /// Whether a system library has this symbol. An absent one may pass on those of others.
    /// A framework that is not loaded may guess yes: see [`Plan::confirm`](crate::Plan::confirm).
    fn system_exports(&self, _library: &Path, _symbol: &[u8]) -> bool {
        false
    }
}

pub enum SystemLibrary {
    /// The host answers for its symbols. Aliases of one library give the same install name.
    BuiltIn(&'static Path),
    /// A Mach-O file kept somewhere else.
    File(PathBuf),
}

#[derive(Clone)]
pub struct File {
    /// The real path: absolute, without `..` or symbolic links.
    pub path: PathBuf,
    pub bytes: Bytes,
    /// `None` for what is not on a disk.
    pub stamp: Option<Stamp>,
}

/// Enough about a file to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub id: FileId,
    pub size: u64,
    pub mode: u32,
    /// In seconds and nanoseconds.
    pub modified: (i64, i64),
    pub changed: (i64, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    pub device: u64,
    pub inode: u64,
}

impl File {
    /// Whether both are one file, perhaps through hard links.
    pub(crate) fn is(&self, other: &File) -> bool {
        self.path.as_os_str() == other.path.as_os_str()
            || self
                .stamp
                .zip(other.stamp)
                .is_some_and(|(one, other)| one.id == other.id)
    }
}

/// Whether an install name is one of the system's own.
pub fn is_system_path(path: &Path) -> bool {
    // Mac Catalyst's libraries lie under a prefix.
    let path = path
        .strip_prefix("/System/iOSSupport")
        .or_else(|_| path.strip_prefix("/"));
    path.is_ok_and(|path| path.starts_with("usr/lib") || path.starts_with("System/Library"))
}
