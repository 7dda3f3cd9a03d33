//! NSString's methods for paths.

use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf};

use super::accounts::{home, home_of};
use super::walk::names_in;
use crate::prelude::*;

fn bytes_of(string: &NSString) -> Vec<u8> {
    string.to_path().into_os_string().into_vec()
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn string_of(bytes: &[u8]) -> Retained<NSString> {
    NSString::from_path(as_path(bytes))
}

fn names(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/')
        .filter(|name| !name.is_empty())
}

/// The path without repeated slashes or a final one.
fn tidied(mut path: Vec<u8>) -> Vec<u8> {
    path.dedup_by(|next, previous| *next == b'/' && *previous == b'/');
    if path.len() > 1 && path.ends_with(b"/") {
        path.pop();
    }
    path
}

fn append(path: &mut Vec<u8>, more: &[u8]) {
    if !path.is_empty() {
        path.push(b'/');
    }
    path.extend(more);
}

/// Where the last name of a tidied path begins.
fn last_name_start(path: &[u8]) -> usize {
    memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)
}

fn is_extension(text: &[u8]) -> bool {
    !text.is_empty() && !text.iter().any(|byte| b" /".contains(byte))
}

/// Where the dot before a tidied path's extension is.
fn extension_dot(path: &[u8]) -> Option<usize> {
    let dot = memchr::memrchr(b'.', path)?;
    (dot > last_name_start(path) && is_extension(&path[dot + 1..])).then_some(dot)
}

fn expanded(path: Vec<u8>) -> Vec<u8> {
    let Some(after_tilde) = path.strip_prefix(b"~") else {
        return tidied(path);
    };
    let (user, rest) =
        after_tilde.split_at(memchr::memchr(b'/', after_tilde).unwrap_or(after_tilde.len()));
    let folder = match user {
        [] => Some(home()),
        _ => home_of(&String::from_utf8_lossy(user)),
    };
    tidied(
        folder
            .map(|folder| [folder.as_os_str().as_bytes(), rest].concat())
            .unwrap_or(path),
    )
}

/// The path without `.`, and without `..` if it is absolute. The parent of a link is its target's.
pub(super) fn standardized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.is_absolute() => {
                if result.is_symlink() {
                    result = result.canonicalize().unwrap_or(result);
                }
                result.pop();
            }
            _ => result.push(component),
        }
    }
    if result.as_os_str().is_empty() && !path.as_os_str().is_empty() {
        return ".".into();
    }
    match result
        .strip_prefix("/private")
        .map(|rest| Path::new("/").join(rest))
    {
        Ok(public) if public.parent().is_some() && public.exists() => public,
        _ => result,
    }
}

/// An array of paths or names.
pub(super) fn path_array<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Retained<NSArray> {
    NSArray::of(
        paths
            .into_iter()
            .map(|path| NSString::from_path(path.as_ref()).cast()),
    )
}

/// The text of each string in an array.
pub(super) fn texts_in(strings: &NSArray) -> Vec<String> {
    strings
        .iter()
        .map(|each| each.cast::<NSString>().text().into())
        .collect()
}

#[methods]
impl NSString {
    pub fn pathWithComponents(components: Option<&NSArray>) -> Retained<NSString> {
        let mut path = Vec::new();
        for component in components.into_iter().flat_map(NSArray::iter) {
            append(&mut path, &bytes_of(&component.cast()));
        }
        string_of(&tidied(path))
    }

    pub fn pathComponents(&self) -> Retained<NSArray> {
        let path = bytes_of(self);
        let slash = |is_there: bool| is_there.then_some(&b"/"[..]).into_iter();
        let (first, last) = (
            slash(path.starts_with(b"/")),
            slash(path.len() > 1 && path.ends_with(b"/")),
        );
        path_array(first.chain(names(&path)).chain(last).map(as_path))
    }

    pub fn isAbsolutePath(&self) -> bool {
        self.length() > 0
            && [b'/', b'~']
                .map(u16::from)
                .contains(&self.characterAtIndex(0))
    }

    pub fn lastPathComponent(&self) -> Retained<NSString> {
        let path = bytes_of(self);
        string_of(
            names(&path)
                .next_back()
                .unwrap_or(&path[..path.len().min(1)]),
        )
    }

    pub fn stringByDeletingLastPathComponent(&self) -> Retained<NSString> {
        let mut path = tidied(bytes_of(self));
        path.truncate(last_name_start(&path));
        string_of(&tidied(path))
    }

    pub fn stringByAppendingPathComponent(
        &self,
        component: Option<&NSString>,
    ) -> Retained<NSString> {
        let mut path = bytes_of(self);
        append(&mut path, &component.map(bytes_of).unwrap_or_default());
        string_of(&tidied(path))
    }

    pub fn stringsByAppendingPaths(&self, paths: &NSArray) -> Retained<NSArray> {
        NSArray::of(paths.iter().map(|path| {
            self.stringByAppendingPathComponent(Some(&path.cast()))
                .cast()
        }))
    }

    pub fn pathExtension(&self) -> Retained<NSString> {
        let path = tidied(bytes_of(self));
        string_of(extension_dot(&path).map_or(&[], |dot| &path[dot + 1..]))
    }

    pub fn stringByDeletingPathExtension(&self) -> Retained<NSString> {
        let path = tidied(bytes_of(self));
        string_of(&path[..extension_dot(&path).unwrap_or(path.len())])
    }

    pub fn stringByAppendingPathExtension(
        &self,
        extension: &NSString,
    ) -> Option<Retained<NSString>> {
        let (path, extension) = (tidied(bytes_of(self)), bytes_of(extension));
        if extension.is_empty() {
            return Some(string_of(&path));
        }
        let has_name = last_name_start(&path) < path.len();
        (has_name && !extension.contains(&b'/')).then(|| string_of(&[path, extension].join(&b'.')))
    }

    pub fn stringByAbbreviatingWithTildeInPath(&self) -> Retained<NSString> {
        let path = tidied(bytes_of(self));
        match path.strip_prefix(home().as_os_str().as_bytes()) {
            Some(rest @ ([] | [b'/', ..])) => string_of(&[b"~", rest].concat()),
            _ => string_of(&path),
        }
    }

    pub fn stringByExpandingTildeInPath(&self) -> Retained<NSString> {
        string_of(&expanded(bytes_of(self)))
    }

    pub fn stringByStandardizingPath(&self) -> Retained<NSString> {
        NSString::from_path(&standardized(as_path(&expanded(bytes_of(self)))))
    }

    pub fn stringByResolvingSymlinksInPath(&self) -> Retained<NSString> {
        let path = expanded(bytes_of(self));
        let mut resolved = PathBuf::new();
        for component in as_path(&path).components() {
            resolved.push(component);
            if resolved.is_symlink() {
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
        }
        NSString::from_path(&standardized(&resolved))
    }

    fn completePathIntoString_caseSensitive_matchesIntoArray_filterTypes(
        &self,
        longest: Out<Retained<NSString>>,
        is_case_sensitive: bool,
        matches: Out<Retained<NSArray>>,
        types: Option<&NSArray>,
    ) -> usize {
        let (path, types) = (bytes_of(self), types.map(texts_in));
        let (written_folder, start) = path.split_at(last_name_start(&path));
        let folder = expanded([written_folder, b"."].concat());
        let folder = as_path(&folder);
        let folded = |character: char| match is_case_sensitive {
            true => character,
            false => character.to_lowercase().next().unwrap_or(character),
        };
        let shared = |one: &str, other: &str| {
            one.chars()
                .zip(other.chars())
                .take_while(|&(one, other)| folded(one) == folded(other))
                .count()
        };
        let start = String::from_utf8_lossy(start);
        let found: Vec<_> = (names_in(folder).unwrap_or_default().into_iter())
            .filter_map(|name| name.into_string().ok())
            .filter(|name| !path.is_empty() && shared(name, &start) == start.chars().count())
            .filter(|name| {
                let extension = extension_dot(name.as_bytes()).map_or("", |dot| &name[dot + 1..]);
                types
                    .as_ref()
                    .is_none_or(|types| types.iter().any(|each| each == extension))
            })
            .collect();
        let Some(first) = found.first() else {
            return 0;
        };
        let length = found
            .iter()
            .map(|name| shared(first, name))
            .min()
            .unwrap_or(0);
        let mut common: String = first.chars().take(length).collect();
        if found.len() == 1 && folder.join(first).is_dir() {
            common.push('/');
        }
        let whole = |name: &String| string_of(&[written_folder, name.as_bytes()].concat());
        longest.set(whole(&common));
        matches.set(NSArray::of(found.iter().map(|name| whole(name).cast())));
        found.len()
    }

    pub fn fileSystemRepresentation(&self) -> *const c_char {
        let mut bytes = bytes_of(self);
        bytes.push(0);
        NSData::from_vec(bytes)
            .autorelease()
            .as_bytes()
            .as_ptr()
            .cast()
    }

    /// # Safety
    /// The buffer has that much room.
    pub unsafe fn getFileSystemRepresentation_maxLength(
        &self,
        buffer: *mut c_char,
        room: usize,
    ) -> bool {
        let mut bytes = bytes_of(self);
        let fits = !buffer.is_null() && bytes.len() < room && !bytes.contains(&0);
        if fits {
            bytes.push(0);
            // SAFETY: the caller's promise.
            unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) };
        }
        fits
    }
}

#[methods]
impl NSArray {
    fn pathsMatchingExtensions(&self, types: &NSArray) -> Retained<NSArray> {
        let types = texts_in(types);
        NSArray::of(self.iter().filter(|path| {
            let extension = path.as_any().cast::<NSString>().pathExtension();
            types.iter().any(|each| *each == extension.text())
        }))
    }
}
