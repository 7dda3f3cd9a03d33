//! NSFileManager. It has no state but its delegate, so any thread may use it.

mod attributes;
mod directory_enumerator;
mod operations;
mod places;
mod replacing;

use std::ffi::{OsStr, c_char};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

pub use attributes::*;
pub use directory_enumerator::*;
pub(super) use operations::rename_without_replacing;
use rustix::fs::{Access, FileType};

use super::extended_attributes::FinderField;
use super::file_errors::{OfFile, path_in, path_to};
use super::file_status::{FileFlag, FileStatus, may};
use super::walk::{Visit, Walk, names_in};
use super::whole_files::replace_file;
use crate::prelude::*;
use crate::program;

string_constants!(NSUbiquityIdentityDidChangeNotification);

#[class(NSObject)]
pub struct NSFileManager {
    #[property]
    delegate: Weak<AnyObject>,
}

/// The name that Finder would show.
pub(super) fn display_name(path: &Path) -> Retained<NSString> {
    let name = NSString::from_path(path).lastPathComponent();
    match path.extension() == Some("app".as_ref()) && path.is_dir()
        || FinderField::HIDES_EXTENSION.is_set(path)
    {
        true => name.stringByDeletingPathExtension(),
        false => name,
    }
}

/// The permissions to create an item with, so that it is never more open than its attributes ask.
fn first_mode(attributes: Option<&NSDictionary>, usual: u32) -> u32 {
    let asked =
        attributes.and_then(|attributes| attributes.objectForKey(Some(&NSFilePosixPermissions)));
    asked.map_or(usual, |mode| {
        usual & (mode.cast::<NSNumber>().unsignedIntValue() | 0o700)
    })
}

fn have_equal_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut first, mut second) = (open(first)?, open(second)?);
    loop {
        let (one, other) = (first.fill_buf()?, second.fill_buf()?);
        let length = one.len().min(other.len());
        if length == 0 || one[..length] != other[..length] {
            return Ok(one == other);
        }
        first.consume(length);
        second.consume(length);
    }
}

/// Folders are alike if they have the same names in them.
fn are_alike(first: &Path, second: &Path) -> io::Result<bool> {
    let (one, other) = (FileStatus::of(first)?, FileStatus::of(second)?);
    Ok(one.identity() == other.identity()
        || one.kind() == other.kind()
            && match one.kind() {
                FileType::RegularFile => {
                    one.0.stx_size == other.0.stx_size && have_equal_bytes(first, second)?
                }
                FileType::Symlink => first.read_link()? == second.read_link()?,
                FileType::Directory => names_in(first)? == names_in(second)?,
                _ => false,
            })
}

#[methods]
impl NSFileManager {
    pub fn defaultManager() -> &'static NSFileManager {
        shared!(NSFileManager = NSFileManager::new())
    }

    pub fn currentDirectoryPath(&self) -> Option<Retained<NSString>> {
        Some(NSString::from_path(&std::env::current_dir().ok()?))
    }

    fn changeCurrentDirectoryPath(&self, path: Option<&NSString>) -> bool {
        std::env::set_current_dir(path_in(path)).is_ok()
    }

    pub fn fileExistsAtPath(&self, path: Option<&NSString>) -> bool {
        may(Access::EXISTS, &path_in(path))
    }

    pub fn fileExistsAtPath_isDirectory(
        &self,
        path: Option<&NSString>,
        is_folder: Out<bool>,
    ) -> bool {
        FileStatus::of_target(&path_in(path))
            .map(|status| is_folder.set(status.is_folder()))
            .is_ok()
    }

    fn isReadableFileAtPath(&self, path: Option<&NSString>) -> bool {
        may(Access::READ_OK, &path_in(path))
    }

    fn isWritableFileAtPath(&self, path: Option<&NSString>) -> bool {
        may(Access::WRITE_OK, &path_in(path))
    }

    fn isExecutableFileAtPath(&self, path: Option<&NSString>) -> bool {
        may(Access::EXEC_OK, &path_in(path))
    }

    fn isDeletableFileAtPath(&self, path: Option<&NSString>) -> bool {
        let path = std::path::absolute(path_in(path)).unwrap_or_default();
        let Some(folder) = path
            .parent()
            .filter(|folder| may(Access::WRITE_OK | Access::EXEC_OK, folder))
        else {
            return false;
        };
        let (Ok(item), Ok(folder)) = (FileStatus::of(&path), FileStatus::of_target(folder)) else {
            return true;
        };
        let owners = [0, item.0.stx_uid, folder.0.stx_uid];
        (folder.permissions() & libc::S_ISVTX == 0
            || owners.contains(&rustix::process::geteuid().as_raw()))
            && !item.has(FileFlag::Immutable)
            && !item.has(FileFlag::AppendOnly)
    }

    pub fn contentsAtPath(&self, path: Option<&NSString>) -> Option<Retained<NSData>> {
        read_file(&path_in(path)).ok().map(NSData::from_vec)
    }

    fn contentsEqualAtPath_andPath(
        &self,
        first: Option<&NSString>,
        second: Option<&NSString>,
    ) -> bool {
        let (first, second) = (path_in(first), path_in(second));
        let matches = |(item, visit): (std::path::PathBuf, Visit)| match visit {
            Visit::File | Visit::Folder => {
                are_alike(&first.join(&item), &second.join(&item)).unwrap_or(false)
            }
            Visit::FolderEnd => true,
            Visit::Unreadable(_) => false,
        };
        are_alike(&first, &second).unwrap_or(false)
            && (first.is_symlink() || !first.is_dir() || Walk::inside(&first).all(matches))
    }

    fn displayNameAtPath(&self, path: Option<&NSString>) -> Retained<NSString> {
        display_name(&path_in(path))
    }

    fn componentsToDisplayForPath(&self, path: Option<&NSString>) -> Option<Retained<NSArray>> {
        let path = super::volumes::real_place(&path_in(path)).ok()?;
        let names: Vec<_> = path
            .ancestors()
            .map(|item| display_name(item).cast())
            .collect();
        Some(NSArray::of(names.into_iter().rev()))
    }

    fn fileSystemRepresentationWithPath(&self, path: Option<&NSString>) -> *const c_char {
        match path.filter(|path| path.length() > 0) {
            Some(path) => path.fileSystemRepresentation(),
            None => raise!(
                NSInvalidArgumentException,
                "*** -[NSFileManager fileSystemRepresentationWithPath:]: nil or empty path argument"
            ),
        }
    }

    /// # Safety
    /// There are that many bytes.
    unsafe fn stringWithFileSystemRepresentation_length(
        &self,
        name: *const c_char,
        length: usize,
    ) -> Option<Retained<NSString>> {
        // SAFETY: the caller's promise.
        let bytes = (!name.is_null())
            .then(|| unsafe { std::slice::from_raw_parts(name.cast(), length) })?;
        Some(NSString::from_path(OsStr::from_bytes(bytes).as_ref()))
    }
}

#[methods]
impl NSFileManager {
    pub fn createDirectoryAtPath_withIntermediateDirectories_attributes_error(
        &self,
        path: Option<&NSString>,
        creates_parents: bool,
        attributes: Option<&NSDictionary>,
    ) -> Result<()> {
        let path = path_in(path);
        let is_missing =
            |folder: &&Path| creates_parents && !folder.as_os_str().is_empty() && !folder.exists();
        let parents: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
        let mut builder = fs::DirBuilder::new();
        builder.mode(first_mode(attributes, 0o777));
        let mut made = Vec::new();
        for folder in parents.into_iter().rev().chain([&*path]) {
            match builder.create(folder) {
                Err(_) if creates_parents && folder.is_dir() => {}
                result => result.map(|()| made.push(folder)).writing(&path)?,
            }
        }
        // The innermost goes first, since the attributes may close a folder.
        let change =
            |folder| attributes.map_or(Ok(()), |attributes| set_attributes(attributes, folder));
        made.into_iter().rev().try_for_each(change)
    }

    fn createDirectoryAtURL_withIntermediateDirectories_attributes_error(
        &self,
        url: &NSURL,
        creates_parents: bool,
        attributes: Option<&NSDictionary>,
    ) -> Result<()> {
        let path = NSString::from_path(&path_to(FileAccess::Write, Some(url))?);
        self.createDirectoryAtPath_withIntermediateDirectories_attributes_error(
            Some(&path),
            creates_parents,
            attributes,
        )
    }

    /// It tells why it failed in `errno`.
    fn createFileAtPath_contents_attributes(
        &self,
        path: Option<&NSString>,
        data: Option<&NSData>,
        attributes: Option<&NSDictionary>,
    ) -> bool {
        let (path, bytes) = (path_in(path), data.map_or(&[][..], NSData::as_bytes));
        let written = replace_file(&path, bytes, first_mode(attributes, 0o666));
        written.inspect_err(program::set_errno).is_ok()
            && attributes.is_none_or(|attributes| set_attributes(attributes, &path).is_ok())
    }

    pub fn createSymbolicLinkAtPath_withDestinationPath_error(
        &self,
        path: Option<&NSString>,
        destination: Option<&NSString>,
    ) -> Result<()> {
        let path = path_in(path);
        std::os::unix::fs::symlink(path_in(destination), &path).writing(&path)
    }

    fn createSymbolicLinkAtURL_withDestinationURL_error(
        &self,
        url: Option<&NSURL>,
        destination: &NSURL,
    ) -> Result<()> {
        // A URL with no scheme is a relative destination.
        let target = match destination.scheme() {
            Some(_) => path_to(FileAccess::Write, Some(destination))?,
            None => path_in(destination.path().as_deref()),
        };
        let path = path_to(FileAccess::Write, url)?;
        std::os::unix::fs::symlink(target, &path).writing(&path)
    }

    pub fn destinationOfSymbolicLinkAtPath_error(
        &self,
        path: Option<&NSString>,
    ) -> Result<Retained<NSString>> {
        let path = path_in(path);
        Ok(NSString::from_path(&path.read_link().reading(&path)?))
    }

    fn createDirectoryAtPath_attributes(
        &self,
        path: Option<&NSString>,
        attributes: Option<&NSDictionary>,
    ) -> bool {
        self.createDirectoryAtPath_withIntermediateDirectories_attributes_error(
            path, false, attributes,
        )
        .is_ok()
    }

    fn createSymbolicLinkAtPath_pathContent(
        &self,
        path: Option<&NSString>,
        destination: Option<&NSString>,
    ) -> bool {
        self.createSymbolicLinkAtPath_withDestinationPath_error(path, destination)
            .is_ok()
    }

    fn pathContentOfSymbolicLinkAtPath(
        &self,
        path: Option<&NSString>,
    ) -> Option<Retained<NSString>> {
        self.destinationOfSymbolicLinkAtPath_error(path).ok()
    }
}

/// The answers of a Mac that has no iCloud account.
#[methods]
impl NSFileManager {
    fn ubiquityIdentityToken(&self) -> Option<Id> {
        None
    }

    fn isUbiquitousItemAtURL(&self, _url: Option<&NSURL>) -> bool {
        false
    }

    fn URLForUbiquityContainerIdentifier(
        &self,
        _container: Option<&NSString>,
    ) -> Option<Retained<NSURL>> {
        None
    }
}
