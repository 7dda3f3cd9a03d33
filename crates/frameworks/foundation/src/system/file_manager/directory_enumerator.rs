//! NSDirectoryEnumerator, and the listing of folders.

use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::attributes::attributes_of;
use crate::prelude::*;
use crate::system::file_errors::{OfFile, file_error_with, path_in, path_to};
use crate::system::paths::path_array;
use crate::system::resources::{is_hidden, is_package};
use crate::system::walk::{Visit, Walk, names_in, under};

options! {
    pub struct NSDirectoryEnumerationOptions: usize {
        const SKIPS_SUBDIRECTORY_DESCENDANTS = 1 << 0;
        const SKIPS_PACKAGE_DESCENDANTS = 1 << 1;
        const SKIPS_HIDDEN_FILES = 1 << 2;
        const INCLUDES_DIRECTORIES_POST_ORDER = 1 << 3;
        const PRODUCES_RELATIVE_PATH_URLS = 1 << 4;
    }
}

type Options = NSDirectoryEnumerationOptions;

#[block]
pub type DirectoryErrorHandler = fn(&NSURL, &NSError) -> bool;

#[class(NSEnumerator)]
pub struct NSDirectoryEnumerator;

#[methods]
impl NSDirectoryEnumerator {
    fn fileAttributes(&self) -> Option<Retained<NSDictionary>>;
    fn directoryAttributes(&self) -> Option<Retained<NSDictionary>>;
    pub fn level(&self) -> usize;
    pub fn skipDescendents(&self);

    fn skipDescendants(&self) {
        self.skipDescendents();
    }

    pub fn isEnumeratingDirectoryPostOrder(&self) -> bool {
        false
    }
}

/// A walk that obeys the options.
#[derive(Default)]
struct Listing {
    walk: Walk,
    options: Options,
    last: Option<PathBuf>,
    is_at_folder_end: bool,
    /// A folder whose contents were skipped, and whose second visit is still to come.
    owed_end: Option<PathBuf>,
}

impl Listing {
    fn of(root: &Path, options: Options) -> Self {
        Self {
            walk: Walk::inside(root),
            options,
            ..Self::default()
        }
    }

    fn skip_contents(&mut self) {
        if let Some(folder) = self.walk.skip_folder() {
            self.owed_end = Some(folder);
        }
    }
}

impl Iterator for Listing {
    type Item = (PathBuf, Visit);

    fn next(&mut self) -> Option<Self::Item> {
        self.last = None;
        loop {
            let owed = self
                .owed_end
                .take()
                .map(|folder| (folder, Visit::FolderEnd));
            let (item, visit) = owed.or_else(|| self.walk.next())?;
            let (options, path) = (self.options, || self.walk.root().join(&item));
            match visit {
                Visit::FolderEnd if item.as_os_str().is_empty() => continue,
                Visit::FolderEnd if !options.contains(Options::INCLUDES_DIRECTORIES_POST_ORDER) => {
                    continue;
                }
                Visit::File | Visit::Folder
                    if options.contains(Options::SKIPS_HIDDEN_FILES) && is_hidden(&path()) =>
                {
                    self.walk.skip_folder();
                    continue;
                }
                Visit::Folder
                    if options.contains(Options::SKIPS_SUBDIRECTORY_DESCENDANTS)
                        || options.contains(Options::SKIPS_PACKAGE_DESCENDANTS)
                            && is_package(&path()) =>
                {
                    self.skip_contents();
                }
                _ => {}
            }
            self.is_at_folder_end = matches!(visit, Visit::FolderEnd);
            self.last = Some(item.clone());
            return Some((item, visit));
        }
    }
}

fn url_for(root: &Path, item: &Path, visit: &Visit, options: Options) -> Retained<NSURL> {
    let is_folder = !matches!(visit, Visit::File);
    if options.contains(Options::PRODUCES_RELATIVE_PATH_URLS) && !item.as_os_str().is_empty() {
        return NSURL::alloc().init_with_path(
            item,
            Some(is_folder),
            Some(&NSURL::from_path_of_kind(root, true)),
        );
    }
    NSURL::from_path_of_kind(&under(root, item), is_folder)
}

fn unreadable(url: &NSURL, path: &Path, error: &std::io::Error) -> Retained<NSError> {
    file_error_with(
        FileAccess::Read.cocoa_code(error),
        path,
        error,
        &[(&NSURLErrorKey, url)],
    )
}

/// It gives relative paths.
#[class(NSDirectoryEnumerator, name = "_NSPathDirectoryEnumerator")]
struct PathEnumerator {
    listing: Mutex<Listing>,
}

#[methods]
impl PathEnumerator {
    fn nextObject(&self) -> Option<Retained<NSString>> {
        let found = self
            .ivars()
            .listing
            .lock()
            .find(|(_, visit)| !matches!(visit, Visit::Unreadable(_)));
        Some(NSString::from_path(&found?.0))
    }

    fn fileAttributes(&self) -> Option<Retained<NSDictionary>> {
        let listing = self.ivars().listing.lock();
        let path = listing.walk.root().join(listing.last.as_ref()?);
        drop(listing);
        attributes_of(&path).ok()
    }

    fn directoryAttributes(&self) -> Option<Retained<NSDictionary>> {
        let root = self.ivars().listing.lock().walk.root().join(".");
        attributes_of(&root).ok()
    }

    fn level(&self) -> usize {
        self.ivars().listing.lock().walk.depth()
    }

    fn skipDescendents(&self) {
        self.ivars().listing.lock().skip_contents();
    }

    fn isEnumeratingDirectoryPostOrder(&self) -> bool {
        self.ivars().listing.lock().is_at_folder_end
    }
}

#[class(PathEnumerator, name = "_NSURLDirectoryEnumerator")]
struct UrlEnumerator {
    handler: Option<Retained<DirectoryErrorHandler>>,
}

#[methods]
impl UrlEnumerator {
    fn nextObject(&self) -> Option<Retained<NSURL>> {
        let listing = &PathEnumerator::ivars(self).listing;
        loop {
            let (root, (item, visit), options) = {
                let mut listing = listing.lock();
                (
                    listing.walk.root().to_owned(),
                    listing.next()?,
                    listing.options,
                )
            };
            let url = url_for(&root, &item, &visit, options);
            let Visit::Unreadable(error) = visit else {
                return Some(url);
            };
            if let Some(handler) = &self.ivars().handler
                && !handler.call(&url, &unreadable(&url, &under(&root, &item), &error))
            {
                *listing.lock() = Listing::default();
            }
        }
    }
}

/// No resource value is fetched ahead, since each is read when it is asked for.
#[methods]
impl NSFileManager {
    pub fn contentsOfDirectoryAtPath_error(
        &self,
        path: Option<&NSString>,
    ) -> Result<Retained<NSArray>> {
        let path = path_in(path);
        Ok(path_array(names_in(&path).reading(&path)?))
    }

    fn contentsOfDirectoryAtURL_includingPropertiesForKeys_options_error(
        &self,
        url: &NSURL,
        _keys: Option<&NSArray>,
        options: NSDirectoryEnumerationOptions,
    ) -> Result<Retained<NSArray>> {
        let root = path_to(FileAccess::Read, Some(url))?;
        let options = (options | Options::SKIPS_SUBDIRECTORY_DESCENDANTS)
            - Options::INCLUDES_DIRECTORIES_POST_ORDER;
        let urls = Listing::of(&root, options).map(|(item, visit)| match visit {
            Visit::Unreadable(error) => Err(unreadable(url, &root, &error)),
            _ => Ok(url_for(&root, &item, &visit, options).cast()),
        });
        Ok(NSArray::of(urls.collect::<Result<Vec<_>>>()?))
    }

    pub fn subpathsOfDirectoryAtPath_error(
        &self,
        path: Option<&NSString>,
    ) -> Result<Retained<NSArray>> {
        let root = path_in(path);
        let items = Listing::of(&root, Options::empty()).map(|(item, visit)| match visit {
            Visit::Unreadable(error) => Err(error).reading(&under(&root, &item)),
            _ => Ok(item),
        });
        Ok(path_array(items.collect::<Result<Vec<_>>>()?))
    }

    fn subpathsAtPath(&self, path: Option<&NSString>) -> Option<Retained<NSArray>> {
        self.subpathsOfDirectoryAtPath_error(path).ok()
    }

    fn directoryContentsAtPath(&self, path: Option<&NSString>) -> Option<Retained<NSArray>> {
        self.contentsOfDirectoryAtPath_error(path).ok()
    }

    fn enumeratorAtPath(&self, path: Option<&NSString>) -> Option<Retained<PathEnumerator>> {
        let root = std::path::absolute(path?.to_path()).unwrap_or_default();
        let listing = Mutex::new(Listing::of(&root, Options::empty()));
        Some(PathEnumerator::with(PathEnumeratorIvars { listing }))
    }

    pub fn enumeratorAtURL_includingPropertiesForKeys_options_errorHandler(
        &self,
        url: &NSURL,
        _keys: Option<&NSArray>,
        options: NSDirectoryEnumerationOptions,
        handler: Option<&DirectoryErrorHandler>,
    ) -> Option<Retained<NSDirectoryEnumerator>> {
        let enumerator = UrlEnumerator::with(UrlEnumeratorIvars {
            handler: handler.map(ObjectType::retained),
        });
        let listing = Listing::of(&url.to_path()?, options);
        *PathEnumerator::ivars(&enumerator).listing.lock() = listing;
        Some(enumerator.cast())
    }
}
