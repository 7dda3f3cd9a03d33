//! The usual folders and the volumes, as URLs.

use std::path::{Path, PathBuf};

use crate::prelude::*;
use crate::system::accounts::{home, home_of, temporary_folder};
use crate::system::file_errors::{OfFile, path_to};
use crate::system::file_status::FileStatus;
use crate::system::search_paths::{make_private_folders, user_folder};
use crate::system::trash::Trash;
use crate::system::volumes::{Volume, real_place};

enumeration! {
    pub struct NSURLRelationship: isize {
        const CONTAINS = 0;
        const SAME = 1;
        const OTHER = 2;
    }
}

fn folder_urls(paths: impl IntoIterator<Item = PathBuf>) -> Retained<NSArray> {
    NSArray::of(
        paths
            .into_iter()
            .map(|path| NSURL::from_path_of_kind(&path, true).cast()),
    )
}

/// A new folder on the item's volume, so that what is made there can be renamed into its place.
fn replacement_folder(item: &Path) -> std::io::Result<PathBuf> {
    let temporary = temporary_folder();
    let nearest = item
        .ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(&temporary);
    let is_near =
        FileStatus::of_target(nearest)?.device() == FileStatus::of_target(&temporary)?.device();
    let parent = if is_near {
        &temporary
    } else {
        item.parent()
            .filter(|parent| parent.is_dir())
            .unwrap_or(nearest)
    };
    let folder = parent.join(format!("NSIRD_{}", NSUUID::new().UUIDString()));
    make_private_folders(&folder).map(|()| folder)
}

fn relationship(folder: &Path, item: &Path) -> Result<NSURLRelationship> {
    let wanted = FileStatus::of_target(folder).reading(folder)?;
    let item = real_place(item).reading(item)?;
    let is_it = |path: &Path| {
        FileStatus::of(path).is_ok_and(|status| status.identity() == wanted.identity())
    };
    Ok(
        match item
            .ancestors()
            .position(is_it)
            .filter(|_| wanted.is_folder())
        {
            Some(0) => NSURLRelationship::SAME,
            Some(_) => NSURLRelationship::CONTAINS,
            None => NSURLRelationship::OTHER,
        },
    )
}

fn folder_for(
    directory: NSSearchPathDirectory,
    domains: NSSearchPathDomainMask,
    item: Option<&Path>,
) -> Result<PathBuf> {
    match (directory, item) {
        (NSSearchPathDirectory::ITEM_REPLACEMENT, Some(item)) => {
            replacement_folder(item).writing(item)
        }
        (NSSearchPathDirectory::TRASH, Some(item)) => {
            Ok(Trash::for_item(item).writing(item)?.files())
        }
        _ => (directory.paths_in(domains).into_iter().next())
            .ok_or_else(|| NSError::cocoa(NSFileReadUnknownError, &[])),
    }
}

#[methods]
impl NSFileManager {
    fn homeDirectoryForCurrentUser(&self) -> Retained<NSURL> {
        NSURL::from_path_of_kind(&home(), true)
    }

    fn homeDirectoryForUser(&self, user: &NSString) -> Option<Retained<NSURL>> {
        Some(NSURL::from_path_of_kind(&home_of(&user.text())?, true))
    }

    pub fn temporaryDirectory(&self) -> Retained<NSURL> {
        NSURL::from_path_of_kind(&temporary_folder(), true)
    }

    fn URLsForDirectory_inDomains(
        &self,
        directory: NSSearchPathDirectory,
        domains: NSSearchPathDomainMask,
    ) -> Retained<NSArray> {
        folder_urls(directory.paths_in(domains))
    }

    fn URLForDirectory_inDomain_appropriateForURL_create_error(
        &self,
        directory: NSSearchPathDirectory,
        domains: NSSearchPathDomainMask,
        item: Option<&NSURL>,
        creates: bool,
    ) -> Result<Retained<NSURL>> {
        let folder = folder_for(directory, domains, item.and_then(NSURL::to_path).as_deref())?;
        if creates {
            match domains.contains(NSSearchPathDomainMask::USER) {
                true => make_private_folders(&folder).writing(&folder)?,
                false => std::fs::create_dir_all(&folder).writing(&folder)?,
            }
        }
        Ok(NSURL::from_path_of_kind(&folder, true))
    }

    fn containerURLForSecurityApplicationGroupIdentifier(
        &self,
        group: &NSString,
    ) -> Option<Retained<NSURL>> {
        let folder = user_folder("Library/Group Containers").join(group.to_path().file_name()?);
        make_private_folders(&folder).ok()?;
        Some(NSURL::from_path_of_kind(&folder, true))
    }

    fn getRelationship_ofDirectoryAtURL_toItemAtURL_error(
        &self,
        result: Out<NSURLRelationship>,
        folder: Option<&NSURL>,
        item: Option<&NSURL>,
    ) -> Result<()> {
        relationship(
            &path_to(FileAccess::Read, folder)?,
            &path_to(FileAccess::Read, item)?,
        )
        .map(|found| result.set(found))
    }

    /// With no domain, any will do.
    fn getRelationship_ofDirectory_inDomain_toItemAtURL_error(
        &self,
        result: Out<NSURLRelationship>,
        directory: NSSearchPathDirectory,
        domains: NSSearchPathDomainMask,
        item: Option<&NSURL>,
    ) -> Result<()> {
        let item = path_to(FileAccess::Read, item)?;
        FileStatus::of(&item).reading(&item)?;
        let folders = match directory {
            NSSearchPathDirectory::TRASH => {
                Trash::for_item(&item).iter().map(Trash::files).collect()
            }
            _ if domains.is_empty() => directory.paths_in(NSSearchPathDomainMask::all()),
            _ => directory.paths_in(domains),
        };
        let found = folders
            .iter()
            .filter_map(|folder| relationship(folder, &item).ok());
        result.set(found.min().unwrap_or(NSURLRelationship::OTHER));
        Ok(())
    }

    pub fn mountedVolumeURLsIncludingResourceValuesForKeys_options(
        &self,
        _keys: Option<&NSArray>,
        options: usize,
    ) -> Retained<NSArray> {
        const SKIPS_HIDDEN_VOLUMES: usize = 1 << 1;
        let shown = Volume::all()
            .into_iter()
            .filter(|volume| options & SKIPS_HIDDEN_VOLUMES == 0 || volume.is_browsable());
        folder_urls(
            shown
                .map(|volume| volume.root)
                .collect::<std::collections::BTreeSet<_>>(),
        )
    }
}
