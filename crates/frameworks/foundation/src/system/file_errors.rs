//! Cocoa's errors for what the kernel says of a file.

use std::io;
use std::path::Path;

use crate::prelude::*;

/// Which of Cocoa's two families of codes an error belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum FileAccess {
    Read,
    Write,
}

impl FileAccess {
    pub fn cocoa_code(self, error: &io::Error) -> isize {
        // std refuses a name that holds a null before the kernel sees it.
        let number = error.raw_os_error().or(match error.kind() {
            io::ErrorKind::InvalidInput => Some(libc::ENAMETOOLONG),
            io::ErrorKind::OutOfMemory => Some(libc::EFBIG),
            _ => None,
        });
        match (self, number.unwrap_or(libc::EIO)) {
            (Self::Read, libc::ENOENT) => NSFileReadNoSuchFileError,
            (Self::Read, libc::EPERM | libc::EACCES) => NSFileReadNoPermissionError,
            (Self::Read, libc::ENAMETOOLONG) => NSFileReadInvalidFileNameError,
            (Self::Read, libc::EFBIG) => NSFileReadTooLargeError,
            (Self::Read, _) => NSFileReadUnknownError,
            (Self::Write, libc::ENOENT) => NSFileNoSuchFileError,
            (Self::Write, libc::EPERM | libc::EACCES) => NSFileWriteNoPermissionError,
            (Self::Write, libc::ENAMETOOLONG) => NSFileWriteInvalidFileNameError,
            (Self::Write, libc::EEXIST) => NSFileWriteFileExistsError,
            (Self::Write, libc::ENOSPC | libc::EDQUOT) => NSFileWriteOutOfSpaceError,
            (Self::Write, libc::EROFS) => NSFileWriteVolumeReadOnlyError,
            (Self::Write, _) => NSFileWriteUnknownError,
        }
    }
}

/// A Cocoa error with the file's path and the underlying POSIX error.
pub fn file_error(access: FileAccess, path: &Path, error: &io::Error) -> Retained<NSError> {
    file_error_with(access.cocoa_code(error), path, error, &[])
}

/// The same, with a code of the caller's choice and more user info.
pub fn file_error_with(
    code: isize,
    path: &Path,
    error: &io::Error,
    more: &[(&NSString, &AnyObject)],
) -> Retained<NSError> {
    let (path, underlying) = (NSString::from_path(path), NSError::posix(error));
    let info: [(&NSString, &AnyObject); 2] = [
        (&NSFilePathErrorKey, &path),
        (&NSUnderlyingErrorKey, &underlying),
    ];
    NSError::cocoa(code, &[&info, more].concat())
}

/// Turns the kernel's error into Cocoa's.
pub(super) trait OfFile<T> {
    fn reading(self, path: &Path) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> OfFile<T> for Result<T, E> {
    fn reading(self, path: &Path) -> Result<T> {
        self.map_err(|error| file_error(FileAccess::Read, path, &error.into()))
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|error| file_error(FileAccess::Write, path, &error.into()))
    }
}

/// The path of a URL that must name a file.
pub(super) fn path_to(access: FileAccess, url: Option<&NSURL>) -> Result<std::path::PathBuf> {
    let Some(url) = url else {
        return Err(NSError::cocoa(
            access.cocoa_code(&io::Error::from_raw_os_error(libc::ENOENT)),
            &[],
        ));
    };
    let code = match access {
        FileAccess::Read => NSFileReadUnsupportedSchemeError,
        FileAccess::Write => NSFileWriteUnsupportedSchemeError,
    };
    url.to_path()
        .ok_or_else(|| NSError::cocoa(code, &[(&NSURLErrorKey, url)]))
}

/// The path in a string, where nil names no file.
pub(super) fn path_in(string: Option<&NSString>) -> std::path::PathBuf {
    string.map(NSString::to_path).unwrap_or_default()
}
