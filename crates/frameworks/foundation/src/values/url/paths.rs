//! File URLs, and the methods that work on any URL's path.

use std::ffi::{CStr, CString, OsStr, OsString, c_char};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use objrun_formats::url::{Allowed, Parts, path, unescaped_bytes};

use crate::prelude::*;

/// The bytes of an escaped path, without a final slash.
fn unescaped_path(escaped: &str) -> PathBuf {
    OsString::from_vec(unescaped_bytes(path::without_final_slash(escaped)).into()).into()
}

fn c_path(parts: &Parts) -> Option<CString> {
    CString::new(unescaped_path(parts.path).into_os_string().into_vec())
        .ok()
        .filter(|_| !parts.is_opaque())
}

/// Stores the path as a C string, if there is one and it fits.
///
/// # Safety
/// The buffer has that much room.
pub(crate) unsafe fn write_c_path(parts: &Parts, buffer: *mut c_char, room: usize) -> bool {
    let path = c_path(parts).filter(|path| path.count_bytes() < room);
    // SAFETY: the caller's promise.
    path.map(|path| unsafe { buffer.copy_from(path.as_ptr(), path.count_bytes() + 1) })
        .is_some()
}

fn string_of(escaped: &str) -> Retained<NSString> {
    NSString::from_path(&unescaped_path(escaped))
}

pub(super) fn readable(parts: &Parts) -> Option<Retained<NSString>> {
    (!parts.is_opaque()).then(|| string_of(parts.path))
}

fn escaped(path: &Path) -> String {
    Allowed::PATH.escape(path.as_os_str().as_bytes())
}

/// A colon in its first name would be taken for the end of a scheme.
pub(super) fn guarded_from_scheme(mut path: String) -> String {
    let first = path.find('/').unwrap_or(path.len());
    path.replace_range(..first, &path[..first].replace(':', "%3A"));
    path
}

impl NSURL {
    /// A file URL, which ends in a slash if a folder is there.
    pub fn from_path(path: &Path) -> Retained<Self> {
        let path = if path.as_os_str().is_empty() {
            Path::new(".")
        } else {
            path
        };
        Self::alloc().init_with_path(path, None, None)
    }

    /// The same, without looking.
    pub fn from_path_of_kind(path: &Path, is_folder: bool) -> Retained<Self> {
        Self::alloc().init_with_path(path, Some(is_folder), None)
    }

    /// The absolute path of a file URL.
    pub fn to_path(&self) -> Option<PathBuf> {
        let parts = self.parts();
        parts.has_scheme("file").then(|| unescaped_path(parts.path))
    }

    /// A relative path with no base is given the current folder for one. If it is not said whether the
    /// path is a folder, a final slash says so, or else the file system.
    pub(crate) fn init_with_path(
        &self,
        path: &Path,
        is_folder: Option<bool>,
        base: Option<&Self>,
    ) -> Retained<Self> {
        let current = (path.is_relative() && base.is_none())
            .then(|| {
                Some(Self::from_path_of_kind(
                    &std::env::current_dir().ok()?,
                    true,
                ))
            })
            .flatten();
        let base = base.or(current.as_deref());
        let whole = escaped(path);
        let name = whole.trim_end_matches('/');
        let mut text = match path.is_absolute() {
            true => format!("file://{name}"),
            false => guarded_from_scheme(name.into()),
        };
        let is_there = || match base.filter(|_| path.is_relative()) {
            Some(base) => Self::from_text(text.clone(), Some(base)).names_folder(),
            None => path.is_dir(),
        };
        if whole.starts_with('/') && name.is_empty()
            || is_folder.unwrap_or_else(|| whole.ends_with('/') || is_there())
        {
            text.push('/');
        }
        self.init_with(text, base)
    }

    fn init_with_string(
        &self,
        method: &str,
        path: Option<&NSString>,
        is_folder: Option<bool>,
        base: Option<&Self>,
    ) -> Option<Retained<Self>> {
        let Some(path) = path.map(NSString::to_path) else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSURL {method}]: nil string parameter"
            );
        };
        (!path.as_os_str().is_empty()).then(|| self.init_with_path(&path, is_folder, base))
    }

    fn names_folder(&self) -> bool {
        self.to_path().is_some_and(|path| path.is_dir())
    }

    /// The same URL with its own path changed, and the same base. `None` if it has no such path.
    fn changing_path(
        &self,
        change: impl FnOnce(&Parts) -> Option<String>,
    ) -> Option<Retained<Self>> {
        let parts = Some(self.relative_parts()).filter(|parts| !parts.is_opaque())?;
        Some(Self::from_text(
            parts.with_path(&change(&parts)?),
            self.base(),
        ))
    }

    /// Only a file URL is changed, and the result is absolute.
    fn changing_file(&self, change: fn(&NSString) -> Retained<NSString>) -> Retained<Self> {
        let Some(path) = self.to_path().filter(|path| path.is_absolute()) else {
            return self.retained();
        };
        let path = change(&NSString::from_path(&path)).to_path();
        Self::from_path_of_kind(&path, self.parts().path.ends_with('/') || path.is_dir())
    }

    /// Its path's last name, still escaped.
    fn last_name(&self) -> Option<&str> {
        let whole = self.hierarchy()?.path;
        Some(
            Some(path::split_name(whole).1)
                .filter(|name| !name.is_empty())
                .unwrap_or(&whole[..whole.len().min(1)]),
        )
    }
}

#[methods]
impl NSURL {
    pub fn initFileURLWithPath(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        self.init_with_string("initFileURLWithPath:", path, None, None)
    }

    pub fn initFileURLWithPath_isDirectory(
        &self,
        path: Option<&NSString>,
        is_folder: bool,
    ) -> Option<Retained<Self>> {
        self.init_with_string(
            "initFileURLWithPath:isDirectory:",
            path,
            Some(is_folder),
            None,
        )
    }

    pub fn initFileURLWithPath_relativeToURL(
        &self,
        path: Option<&NSString>,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        self.init_with_string("initFileURLWithPath:relativeToURL:", path, None, base)
    }

    pub fn initFileURLWithPath_isDirectory_relativeToURL(
        &self,
        path: Option<&NSString>,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        self.init_with_string(
            "initFileURLWithPath:isDirectory:relativeToURL:",
            path,
            Some(is_folder),
            base,
        )
    }

    pub fn initFileURLWithFileSystemRepresentation_isDirectory_relativeToURL(
        &self,
        path: &CStr,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        (!path.is_empty()).then(|| {
            self.init_with_path(
                OsStr::from_bytes(path.to_bytes()).as_ref(),
                Some(is_folder),
                base,
            )
        })
    }

    pub fn fileURLWithPath(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initFileURLWithPath(path)
    }

    pub fn fileURLWithPath_isDirectory(
        class: Class,
        path: Option<&NSString>,
        is_folder: bool,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initFileURLWithPath_isDirectory(path, is_folder)
    }

    pub fn fileURLWithPath_relativeToURL(
        class: Class,
        path: Option<&NSString>,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initFileURLWithPath_relativeToURL(path, base)
    }

    pub fn fileURLWithPath_isDirectory_relativeToURL(
        class: Class,
        path: Option<&NSString>,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initFileURLWithPath_isDirectory_relativeToURL(path, is_folder, base)
    }

    fn fileURLWithFileSystemRepresentation_isDirectory_relativeToURL(
        class: Class,
        path: &CStr,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initFileURLWithFileSystemRepresentation_isDirectory_relativeToURL(
                path, is_folder, base,
            )
    }

    fn fileURLWithPathComponents(class: Class, components: &NSArray) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initFileURLWithPath(Some(&NSString::pathWithComponents(Some(components))))
    }

    /// The bytes last until the pool is popped.
    pub fn fileSystemRepresentation(&self) -> *const c_char {
        let Some(path) = c_path(&self.parts()) else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSURL fileSystemRepresentation]: conversion failed for {self}"
            );
        };
        NSData::of(path.as_bytes_with_nul())
            .autorelease()
            .bytes()
            .cast()
    }

    pub unsafe fn getFileSystemRepresentation_maxLength(
        &self,
        buffer: *mut c_char,
        room: usize,
    ) -> bool {
        // SAFETY: the caller has that much room.
        unsafe { write_c_path(&self.parts(), buffer, room) }
    }

    /// Linux has no way to name a file but its path.
    pub fn isFileReferenceURL(&self) -> bool {
        false
    }

    pub fn filePathURL(&self) -> Option<&NSURL> {
        self.isFileURL().then_some(self)
    }

    pub fn pathComponents(&self) -> Option<Retained<NSArray>> {
        let path = self.hierarchy()?.path;
        let root = path.starts_with('/').then_some("/");
        let names = root
            .into_iter()
            .chain(path.split('/').filter(|name| !name.is_empty()));
        Some(NSArray::of(names.map(|name| string_of(name).cast())))
    }

    pub fn lastPathComponent(&self) -> Option<Retained<NSString>> {
        self.last_name().map(string_of)
    }

    pub fn pathExtension(&self) -> Option<Retained<NSString>> {
        Some(string_of(
            path::extension(self.last_name()?).unwrap_or_default(),
        ))
    }

    pub fn URLByAppendingPathComponent(&self, name: &NSString) -> Option<Retained<NSURL>> {
        let url = self.URLByAppendingPathComponent_isDirectory(name, false)?;
        if url.names_folder() {
            self.URLByAppendingPathComponent_isDirectory(name, true)
        } else {
            Some(url)
        }
    }

    pub fn URLByAppendingPathComponent_isDirectory(
        &self,
        name: &NSString,
        is_folder: bool,
    ) -> Option<Retained<NSURL>> {
        let name = escaped(&name.to_path());
        self.changing_path(|parts| {
            let mut path = match parts.path.is_empty() && parts.host.is_none() {
                true => guarded_from_scheme(name),
                false => {
                    let folder = parts.path.strip_suffix('/').unwrap_or(parts.path);
                    format!("{folder}/{}", name.strip_prefix('/').unwrap_or(&name))
                }
            };
            if is_folder && !path.ends_with('/') {
                path.push('/');
            }
            Some(path)
        })
    }

    pub fn URLByDeletingLastPathComponent(&self) -> Option<Retained<NSURL>> {
        let parent =
            self.changing_path(|parts| (!parts.path.is_empty()).then(|| path::parent(parts.path)));
        parent.or_else(|| Some(self.retained()))
    }

    pub fn URLByAppendingPathExtension(&self, extension: &NSString) -> Option<Retained<NSURL>> {
        match escaped(&extension.to_path()) {
            extension if extension.is_empty() => Some(self.retained()),
            extension if extension.contains('/') => None,
            extension => self.changing_path(|parts| path::with_extension(parts.path, &extension)),
        }
    }

    pub fn URLByDeletingPathExtension(&self) -> Option<Retained<NSURL>> {
        (self.changing_path(|parts| Some(path::without_extension(parts.path))))
            .or_else(|| Some(self.retained()))
    }

    pub fn standardizedURL(&self) -> Option<Retained<NSURL>> {
        let parts = self.relative_parts();
        if parts.is_opaque() {
            return Some(self.retained());
        }
        let host = parts.host.or(parts.scheme.and(Some("")));
        let path = if host == Some("") && parts.path.is_empty() {
            "/"
        } else {
            parts.path
        };
        Some(Self::from_text(
            Parts { host, ..parts }.with_path(&path::standardized(path)),
            self.base(),
        ))
    }

    pub fn URLByStandardizingPath(&self) -> Option<Retained<NSURL>> {
        Some(self.changing_file(NSString::stringByStandardizingPath))
    }

    pub fn URLByResolvingSymlinksInPath(&self) -> Option<Retained<NSURL>> {
        Some(self.changing_file(NSString::stringByResolvingSymlinksInPath))
    }
}
