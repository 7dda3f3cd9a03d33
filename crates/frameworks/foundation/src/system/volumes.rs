//! Mounted file systems.

use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

pub struct Volume {
    pub root: PathBuf,
    pub source: PathBuf,
    pub format: String,
}

/// The kernel writes a space, a tab, a newline or a backslash as three octal digits.
fn unescaped(field: &[u8]) -> PathBuf {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at(piece.len().min(3));
        bytes.push(digits.iter().fold(0, |byte, digit| byte << 3 | digit & 7));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}

impl Volume {
    pub fn all() -> Vec<Self> {
        let table = std::fs::read("/proc/self/mounts").unwrap_or_default();
        let read = |line: &[u8]| {
            let mut fields = line.split(|&byte| byte == b' ');
            let (source, root) = (unescaped(fields.next()?), unescaped(fields.next()?));
            Some(Self {
                root,
                source,
                format: String::from_utf8_lossy(fields.next()?).into(),
            })
        };
        table
            .split(|&byte| byte == b'\n')
            .filter_map(read)
            .collect()
    }

    /// The one that holds a file. Of two at one place, the later hides the earlier.
    pub fn holding(path: &Path) -> io::Result<Self> {
        let path = real_place(path)?;
        let above = Self::all()
            .into_iter()
            .filter(|volume| path.starts_with(&volume.root));
        above
            .max_by_key(|volume| volume.root.as_os_str().len())
            .ok_or(io::Error::from_raw_os_error(libc::ENODEV))
    }

    pub fn is_remote(&self) -> bool {
        ["nfs", "cifs", "smb", "ceph", "afs", "fuse.sshfs"]
            .iter()
            .any(|name| self.format.starts_with(name))
    }

    /// Whether it holds a user's files, rather than the kernel's or a package's.
    pub fn is_browsable(&self) -> bool {
        let is_disk =
            self.source.starts_with("/dev") && self.format != "squashfs" && self.root.is_dir();
        self.root.parent().is_none() || is_disk || self.is_remote()
    }
}

/// A file's absolute path, with no link in it but perhaps the file itself.
pub fn real_place(path: &Path) -> io::Result<PathBuf> {
    let path: PathBuf = std::path::absolute(path)?.components().collect();
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_symlink() => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}
