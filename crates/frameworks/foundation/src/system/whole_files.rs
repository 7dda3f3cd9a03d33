//! Reading and writing a file at once.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use crate::prelude::*;
use crate::program;

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match program::open_to_read(path).and_then(|mut file| file.read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(file_error(FileAccess::Read, path, &error)),
    }
}

pub fn write_file(path: &Path, bytes: &[u8], atomically: bool) -> Result<()> {
    let written = match atomically {
        true => replace_file(path, bytes, 0o666),
        false => fs::write(path, bytes),
    };
    written.map_err(|error| file_error(FileAccess::Write, path, &error))
}

/// As `NSDataWritingWithoutOverwriting`.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
    written.map_err(|error| file_error(FileAccess::Write, path, &error))
}

/// Puts a complete file in the old one's place, with its owner and permissions. A new one has `mode`,
/// less the umask.
pub(super) fn replace_file(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe must stay what it is, and so must a link to a descriptor, such as /dev/stdout.
    let is_descriptor = path.read_link().is_ok_and(|target| {
        path.starts_with("/proc")
            || path.starts_with("/dev/fd")
            || target.starts_with("/proc/self/fd")
    });
    let is_replaceable = !is_descriptor && old.as_ref().is_none_or(|old| old.is_file());
    let Some(folder) = path.parent().filter(|_| is_replaceable) else {
        return fs::write(path, bytes);
    };
    let mode = old.as_ref().map_or(mode, |old| old.mode() & 0o777);
    // Its own way to create a file would hide the error's number.
    let mut draft = tempfile::Builder::new()
        .prefix(".dat.nosync")
        .make_in(folder, |name| {
            std::os::unix::fs::OpenOptionsExt::mode(
                File::options().write(true).create_new(true),
                mode,
            )
            .open(name)
        })?;
    let file = draft.as_file_mut();
    file.write_all(bytes)?;
    if let Some(old) = old {
        // Only root may give a file away, and some file systems have no permissions.
        _ = fchown(&file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(&file, None, Some(old.gid())));
        _ = file.set_permissions(Permissions::from_mode(mode));
        // Otherwise a power cut could leave an empty file in place of both.
        file.sync_data()?;
    }
    draft
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}
