//! CFURL and the file system.

use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::prelude::*;

enumeration! {
    pub struct CFURLPathStyle: isize {
        const POSIX = 0;
        const WINDOWS = 2;
    }
}

impl CFURLPathStyle {
    /// `C:\a` is `/C:/a`.
    fn read(self, string: &NSString) -> Option<PathBuf> {
        match self {
            Self::POSIX => Some(string.to_path()),
            Self::WINDOWS => {
                let text = string.text().replace('\\', "/");
                Some(
                    if text.get(1..2) == Some(":") {
                        format!("/{text}")
                    } else {
                        text
                    }
                    .into(),
                )
            }
            _ => None,
        }
    }

    fn write(self, path: Retained<NSString>) -> Option<Retained<NSString>> {
        match self {
            Self::POSIX => Some(path),
            Self::WINDOWS => {
                let text = path.text();
                let from_drive = text
                    .strip_prefix('/')
                    .filter(|rest| rest.get(1..2) == Some(":"));
                Some(NSString::of(
                    &from_drive.unwrap_or(&text).replace('/', "\\"),
                ))
            }
            _ => None,
        }
    }
}

fn file_url(path: &Path, is_folder: bool, base: Option<&NSURL>) -> Option<Retained<NSURL>> {
    (!path.as_os_str().is_empty())
        .then(|| NSURL::alloc().init_with_path(path, Some(is_folder), base))
}

#[function]
fn CFURLCreateWithFileSystemPath(
    _: Option<&CFAllocator>,
    path: Option<&NSString>,
    style: CFURLPathStyle,
    is_folder: bool,
) -> Option<Retained<NSURL>> {
    file_url(&style.read(path?)?, is_folder, None)
}

#[function]
fn CFURLCreateWithFileSystemPathRelativeToBase(
    _: Option<&CFAllocator>,
    path: Option<&NSString>,
    style: CFURLPathStyle,
    is_folder: bool,
    base: Option<&NSURL>,
) -> Option<Retained<NSURL>> {
    file_url(&style.read(path?)?, is_folder, base)
}

#[function]
fn CFURLCreateFromFileSystemRepresentation(
    allocator: Option<&CFAllocator>,
    path: &[u8],
    is_folder: bool,
) -> Option<Retained<NSURL>> {
    CFURLCreateFromFileSystemRepresentationRelativeToBase(allocator, path, is_folder, None)
}

/// Some programs count the null at the end.
#[function]
fn CFURLCreateFromFileSystemRepresentationRelativeToBase(
    _: Option<&CFAllocator>,
    path: &[u8],
    is_folder: bool,
    base: Option<&NSURL>,
) -> Option<Retained<NSURL>> {
    file_url(
        OsStr::from_bytes(path.strip_suffix(b"\0").unwrap_or(path)).as_ref(),
        is_folder,
        base,
    )
}

#[function]
fn CFURLCopyFileSystemPath(url: &NSURL, style: CFURLPathStyle) -> Option<Retained<NSString>> {
    style.write(url.relativePath()?)
}

#[function]
unsafe fn CFURLGetFileSystemRepresentation(
    url: &NSURL,
    resolves: bool,
    buffer: *mut c_char,
    room: CFIndex,
) -> bool {
    let parts = if resolves {
        url.parts()
    } else {
        url.relative_parts()
    };
    // SAFETY: the caller has that much room.
    unsafe { write_c_path(&parts, buffer, room.max(0) as usize) }
}

#[function]
fn CFURLIsFileReferenceURL(url: &NSURL) -> bool {
    url.isFileReferenceURL()
}

#[function]
fn CFURLCreateFilePathURL(_: Option<&CFAllocator>, url: &NSURL) -> Result<Retained<NSURL>> {
    (url.filePathURL())
        .ok_or_else(|| NSError::cocoa(NSFileReadUnsupportedSchemeError, &[(&NSURLErrorKey, url)]))
}
