//! Bookmarks, in a format of our own: a property list with the file's path, its identity and some of
//! its resource values.
//!
//! Linux cannot find a file by its identity. So a bookmark follows a file that is renamed within its
//! folder, or that moves along with the base URL, and no other.

use std::path::{Component, Path, PathBuf};

use crate::prelude::*;
use crate::system::extended_attributes::FinderField;
use crate::system::file_errors::{OfFile, path_to};
use crate::system::file_status::FileStatus;
use crate::system::paths::standardized;
use crate::system::property_lists::{binary_form, dictionary_in};
use crate::system::walk::names_in;

const SIGNATURE: &[u8] = b"objrun bookmark\0";
const MINIMAL: usize = 1 << 9;

/// The birth time tells a file from a later one that is given its number.
fn identity(path: &Path) -> Option<String> {
    let status = FileStatus::of(path).ok()?;
    let birth = status
        .birth()
        .map_or((0, 0), |time| (time.tv_sec, time.tv_nsec));
    Some(format!("{} {} {}", status.0.stx_ino, birth.0, birth.1))
}

fn path_from(base: &Path, path: &Path) -> PathBuf {
    let shared = base
        .components()
        .zip(path.components())
        .take_while(|(one, other)| one == other)
        .count();
    base.components()
        .skip(shared)
        .map(|_| Component::ParentDir)
        .chain(path.components().skip(shared))
        .collect()
}

fn contents_of(bookmark: Option<&NSData>) -> Result<Retained<NSDictionary>> {
    let contents =
        bookmark.and_then(|bookmark| dictionary_in(bookmark.as_bytes().strip_prefix(SIGNATURE)?));
    contents.ok_or_else(|| NSError::cocoa(NSFileReadCorruptFileError, &[]))
}

/// Where the file is now, and whether the bookmark should be made anew.
fn resolve(contents: &NSDictionary, base: Option<&Path>) -> Option<(PathBuf, bool)> {
    let path_for = |key| Some(contents.typed::<NSString>(key)?.to_path());
    let (absolute, wanted) = (
        path_for(ns!("path"))?,
        contents.typed::<NSString>(ns!("identity"))?,
    );
    let is_it = |path: &Path| identity(path).is_some_and(|found| found == wanted.text());
    let relative = base
        .zip(path_for(ns!("relative")))
        .map(|(base, path)| standardized(&base.join(path)));
    let places = || relative.iter().chain([&absolute]);
    if let Some(found) = places().find(|path| path.symlink_metadata().is_ok()) {
        return Some((found.clone(), !is_it(found)));
    }
    let mut siblings = places()
        .filter_map(|path| path.parent())
        .flat_map(|folder| {
            names_in(folder)
                .unwrap_or_default()
                .into_iter()
                .map(move |name| folder.join(name))
        });
    Some((siblings.find(|path| is_it(path))?, true))
}

#[methods]
impl NSURL {
    pub fn bookmarkDataWithOptions_includingResourceValuesForKeys_relativeToURL_error(
        &self,
        options: usize,
        keys: Option<&NSArray>,
        base: Option<&NSURL>,
    ) -> Result<Retained<NSData>> {
        let path = self.resource()?.path;
        let usual = [
            &NSURLNameKey,
            &NSURLPathKey,
            &NSURLIsDirectoryKey,
            &NSURLFileResourceTypeKey,
        ]
        .map(|key| key.to_id());
        let asked = keys
            .filter(|_| options & MINIMAL == 0)
            .into_iter()
            .flat_map(NSArray::iter);
        let values = self.resource_values(usual.into_iter().chain(asked))?;
        let values = NSDictionary::of(
            values
                .into_iter()
                .filter(|entry| binary_form(&entry.1).is_some()),
        );
        let relative = base
            .and_then(NSURL::to_path)
            .map(|base| NSString::from_path(&path_from(&base, &path)).cast());
        let entries = [
            (ns!("path"), Some(NSString::from_path(&path).cast())),
            (ns!("relative"), relative),
            (
                ns!("identity"),
                identity(&path).map(|text| NSString::of(&text).cast()),
            ),
            (ns!("values"), Some(values.cast())),
        ];
        let contents = NSDictionary::of(
            entries
                .into_iter()
                .filter_map(|(key, value)| Some((key.to_id(), value?))),
        );
        let bytes =
            binary_form(&contents).ok_or_else(|| NSError::cocoa(NSFileReadUnknownError, &[]))?;
        Ok(NSData::from_vec([SIGNATURE, &bytes].concat()))
    }

    /// The options forbid showing a window and mounting a volume, and neither is ever done.
    pub fn URLByResolvingBookmarkData_options_relativeToURL_bookmarkDataIsStale_error(
        bookmark: Option<&NSData>,
        _options: usize,
        base: Option<&NSURL>,
        is_stale: Out<bool>,
    ) -> Result<Retained<NSURL>> {
        let found = resolve(
            &*contents_of(bookmark)?,
            base.and_then(NSURL::to_path).as_deref(),
        );
        let (path, has_changed) =
            found.ok_or_else(|| NSError::cocoa(NSFileNoSuchFileError, &[]))?;
        is_stale.set(has_changed);
        Ok(NSURL::from_path_of_kind(&path, path.is_dir()))
    }

    fn initByResolvingBookmarkData_options_relativeToURL_bookmarkDataIsStale_error(
        &self,
        bookmark: Option<&NSData>,
        options: usize,
        base: Option<&NSURL>,
        is_stale: Out<bool>,
    ) -> Result<Retained<NSURL>> {
        Self::URLByResolvingBookmarkData_options_relativeToURL_bookmarkDataIsStale_error(
            bookmark, options, base, is_stale,
        )
    }

    pub fn resourceValuesForKeys_fromBookmarkData(
        keys: &NSArray,
        bookmark: Option<&NSData>,
    ) -> Option<Retained<NSDictionary>> {
        let values = contents_of(bookmark)
            .ok()?
            .typed::<NSDictionary>(ns!("values"))?;
        Some(NSDictionary::of(keys.iter().filter_map(|key| {
            values.objectForKey(Some(&key)).map(|value| (key, value))
        })))
    }

    /// In a folder, the alias is named after its file.
    pub fn writeBookmarkData_toURL_options_error(
        bookmark: &NSData,
        url: Option<&NSURL>,
        _options: usize,
    ) -> Result<()> {
        let target = contents_of(Some(bookmark))?
            .typed::<NSString>(ns!("path"))
            .map(|path| path.to_path());
        let mut path = path_to(FileAccess::Write, url)?;
        if path.is_dir() {
            path.extend(target.as_deref().and_then(Path::file_name));
            write_new_file(&path, bookmark.as_bytes())?;
        } else {
            write_file(&path, bookmark.as_bytes(), true)?;
        }
        FinderField::IS_ALIAS.set(&path, 1).writing(&path)
    }

    pub fn bookmarkDataWithContentsOfURL_error(url: Option<&NSURL>) -> Result<Retained<NSData>> {
        let bookmark = NSData::from_vec(read_file(&path_to(FileAccess::Read, url)?)?);
        contents_of(Some(&bookmark)).map(|_| bookmark)
    }

    fn URLByResolvingAliasFileAtURL_options_error(
        url: &NSURL,
        options: usize,
    ) -> Result<Retained<NSURL>> {
        let path = url.resource()?.path;
        if path.is_symlink() {
            return Ok(NSURL::from_path(&path.canonicalize().reading(&path)?));
        }
        if !FinderField::IS_ALIAS.is_set(&path) {
            return Ok(url.retained());
        }
        let bookmark = Self::bookmarkDataWithContentsOfURL_error(Some(url))?;
        Self::URLByResolvingBookmarkData_options_relativeToURL_bookmarkDataIsStale_error(
            Some(&bookmark),
            options,
            None,
            Out::NONE,
        )
    }

    /// There is no sandbox, so a file is always within reach.
    pub fn startAccessingSecurityScopedResource(&self) -> bool {
        self.isFileURL()
    }

    pub fn stopAccessingSecurityScopedResource(&self) {}
}
