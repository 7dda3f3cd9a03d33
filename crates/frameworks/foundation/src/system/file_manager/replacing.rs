//! Replacing an item with no moment at which it is missing or partial, and putting one in the trash.

use std::io;
use std::path::Path;

use rustix::fs::{CWD, RenameFlags};
use rustix::io::Errno;

use super::operations::{Action, Operation, rename_without_replacing};
use crate::prelude::*;
use crate::system::extended_attributes as extended;
use crate::system::file_errors::{OfFile, file_error_with, path_to};
use crate::system::file_status::{FileStatus, set_creation_date};
use crate::system::trash::Trash;

options! {
    pub struct NSFileManagerItemReplacementOptions: usize {
        const USING_NEW_METADATA_ONLY = 1 << 0;
        const WITHOUT_DELETING_BACKUP_ITEM = 1 << 1;
    }
}

type Options = NSFileManagerItemReplacementOptions;

fn remove(path: &Path) -> Result<()> {
    Operation::unattended(Action::Remove).run(path, path)
}

/// Gives each the other's name. A file system that cannot do so at once takes three steps.
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    match rustix::fs::renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE) {
        Err(Errno::INVAL | Errno::NOSYS) => {
            let aside = other.with_file_name(format!(".{}", NSUUID::new().UUIDString()));
            rename_without_replacing(other, &aside)?;
            std::fs::rename(one, other).inspect_err(|_| _ = std::fs::rename(&aside, other))?;
            std::fs::rename(&aside, one)
        }
        result => Ok(result?),
    }
}

fn replace(original: &Path, new: &Path, backup: Option<&Path>, options: Options) -> Result<()> {
    let replacement = FileStatus::of(new).writing(new)?;
    let old = match FileStatus::of(original) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Operation::unattended(Action::Move).run(new, original);
        }
        old => old.writing(original)?,
    };
    if old.identity() == replacement.identity() {
        return Ok(());
    }
    if !options.contains(Options::USING_NEW_METADATA_ONLY) && old.kind() == replacement.kind() {
        // The contents matter more than these, which a read-only file or its file system may refuse.
        _ = extended::copy(original, new);
        _ = set_creation_date(new, &old.creation_date(original));
        old.give_access_to(new).writing(new)?;
    }
    let staged = original.with_file_name(format!(".{}", NSUUID::new().UUIDString()));
    let displaced = match exchange(new, original) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            let copied = Operation::unattended(Action::Copy).run(new, &staged);
            copied
                .and_then(|()| exchange(&staged, original).writing(original))
                .inspect_err(|_| _ = remove(&staged))?;
            remove(new)?;
            &staged
        }
        result => result.map(|()| new).writing(original)?,
    };
    match backup.filter(|_| options.contains(Options::WITHOUT_DELETING_BACKUP_ITEM)) {
        Some(backup) if backup == displaced => Ok(()),
        Some(backup) => {
            if backup.symlink_metadata().is_ok() {
                remove(backup)?;
            }
            rename_without_replacing(displaced, backup).writing(backup)
        }
        None => remove(displaced),
    }
}

#[methods]
impl NSFileManager {
    fn replaceItemAtURL_withItemAtURL_backupItemName_options_resultingItemURL_error(
        &self,
        original: &NSURL,
        replacement: &NSURL,
        backup_name: Option<&NSString>,
        options: NSFileManagerItemReplacementOptions,
        result: Out<Retained<NSURL>>,
    ) -> Result<()> {
        let path = path_to(FileAccess::Write, Some(original))?;
        let name = backup_name.map(NSString::to_path);
        // The backup replaces whatever has its name, so that must be a sibling's.
        if let Some(name) = &name
            && (name.file_name() != Some(name.as_os_str()) || name.file_name() == path.file_name())
        {
            return Err(file_error_with(
                NSFileWriteInvalidFileNameError,
                name,
                &Errno::INVAL.into(),
                &[],
            ));
        }
        let backup = name.map(|name| path.with_file_name(name));
        replace(
            &path,
            &path_to(FileAccess::Read, Some(replacement))?,
            backup.as_deref(),
            options,
        )?;
        result.set(original.retained());
        Ok(())
    }

    fn trashItemAtURL_resultingItemURL_error(
        &self,
        url: Option<&NSURL>,
        result: Out<Retained<NSURL>>,
    ) -> Result<()> {
        let path = path_to(FileAccess::Write, url)?;
        let place = Trash::for_item(&path)
            .and_then(|trash| trash.take(&path))
            .map_err(|error| {
                let code = match error.raw_os_error() {
                    Some(libc::ENOTSUP) => NSFeatureUnsupportedError,
                    _ => FileAccess::Write.cocoa_code(&error),
                };
                file_error_with(
                    code,
                    &path,
                    &error,
                    &[(&NSURLErrorKey, &NSURL::from_path(&path))],
                )
            })?;
        result.set(NSURL::from_path_of_kind(
            &place,
            place.is_dir() && !place.is_symlink(),
        ));
        Ok(())
    }
}
