//! What each resource key means for a file on Linux.

use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, FileType, StatVfsMountFlags};

use crate::prelude::*;
use crate::system::extended_attributes::{self as extended, FinderField};
use crate::system::file_manager::{boxed, display_name, rename_without_replacing};
use crate::system::file_status::{
    FileFlag, FileStatus, date_of, may, set_creation_date, set_dates,
};
use crate::system::property_lists::{binary_form, parsed};
use crate::system::volumes::{Volume, real_place};
use crate::system::walk::names_in;

const EXCLUDED_FROM_BACKUP: &str = "com.apple.metadata:com_apple_backup_excludeItem";
const TAGS: &str = "com.apple.metadata:_kMDItemUserTags";

const PACKAGE_EXTENSIONS: &str = "app appex bundle dSYM kext mpkg pkg playground plugin prefPane rtfd xcodeproj xctest xcworkspace xpc";

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        || FinderField::IS_INVISIBLE.is_set(path)
}

/// Whether Finder would show a folder as one file.
pub fn is_package(folder: &Path) -> bool {
    let has_extension = |known| {
        folder
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(known))
    };
    PACKAGE_EXTENSIONS.split(' ').any(has_extension) || FinderField::IS_PACKAGE.is_set(folder)
}

fn opaque(numbers: &[u64]) -> Id {
    NSData::from_vec(
        numbers
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect(),
    )
    .cast()
}

fn text(path: impl AsRef<Path>) -> Id {
    NSString::from_path(path.as_ref()).cast()
}

pub struct Resource {
    pub path: PathBuf,
    status: FileStatus,
}

impl Resource {
    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self {
            status: FileStatus::of(path)?,
            path: path.into(),
        })
    }

    pub fn value(&self, key: &str) -> Option<Id> {
        let (path, status) = (&*self.path, &self.status);
        let (raw, kind) = (&status.0, status.kind());
        Some(match key {
            "NSURLNameKey" => NSString::from_path(path).lastPathComponent().cast(),
            "NSURLLocalizedNameKey" => display_name(path).cast(),
            "_NSURLPathKey" => text(path),
            "NSURLCanonicalPathKey" => text(real_place(path).ok()?),
            "NSURLParentDirectoryURLKey" => NSURL::from_path_of_kind(path.parent()?, true).cast(),

            "NSURLIsRegularFileKey" => boxed(kind == FileType::RegularFile),
            "NSURLIsDirectoryKey" => boxed(status.is_folder()),
            "NSURLIsSymbolicLinkKey" => boxed(kind == FileType::Symlink),
            "NSURLIsAliasFileKey" => {
                boxed(kind == FileType::Symlink || FinderField::IS_ALIAS.is_set(path))
            }
            "NSURLIsVolumeKey" => boxed(Volume::holding(path).ok()?.root == real_place(path).ok()?),
            "NSURLIsPackageKey" => boxed(status.is_folder() && is_package(path)),
            "NSURLIsApplicationKey" => {
                boxed(status.is_folder() && path.extension() == Some("app".as_ref()))
            }
            "NSURLFileResourceTypeKey" => self.type_name().to_id(),

            "NSURLIsReadableKey" => boxed(may(Access::READ_OK, path)),
            "NSURLIsWritableKey" => boxed(may(Access::WRITE_OK, path)),
            "NSURLIsExecutableKey" => boxed(may(Access::EXEC_OK, path)),
            "NSURLIsUserImmutableKey" => boxed(status.has(FileFlag::Immutable)),
            "NSURLIsSystemImmutableKey" | "NSURLIsUbiquitousItemKey" => boxed(false),

            "NSURLIsHiddenKey" => boxed(is_hidden(path)),
            "NSURLHasHiddenExtensionKey" => boxed(FinderField::HIDES_EXTENSION.is_set(path)),
            "NSURLLabelNumberKey" => boxed(FinderField::LABEL.get(path)),
            "NSURLTagNamesKey" => parsed(&extended::get(path, TAGS)?)
                .filter(|tags| tags.isKindOfClass(NSArray::CLASS))?,
            "NSURLIsExcludedFromBackupKey" => {
                boxed(extended::get(path, EXCLUDED_FROM_BACKUP).is_some())
            }
            "NSURLMayHaveExtendedAttributesKey" => boxed(!extended::all(path).is_empty()),

            "NSURLCreationDateKey" => status.creation_date(path).cast(),
            "NSURLContentAccessDateKey" => date_of(raw.stx_atime).cast(),
            "NSURLContentModificationDateKey" => date_of(raw.stx_mtime).cast(),
            "NSURLAttributeModificationDateKey" => date_of(raw.stx_ctime).cast(),

            "NSURLLinkCountKey" => boxed(raw.stx_nlink),
            "NSURLFileIdentifierKey" => boxed(raw.stx_ino),
            "NSURLFileResourceIdentifierKey" => opaque(&[raw.stx_ino, status.device() as u64]),
            "NSURLGenerationIdentifierKey" => opaque(&[
                raw.stx_ino,
                raw.stx_size,
                raw.stx_mtime.tv_sec as u64,
                raw.stx_mtime.tv_nsec.into(),
            ]),
            "NSURLVolumeIdentifierKey" => opaque(&[status.device() as u64]),

            "NSURLPreferredIOBlockSizeKey" => boxed(raw.stx_blksize),
            "NSURLDirectoryEntryCountKey" if status.is_folder() => {
                boxed(names_in(path).ok()?.len())
            }
            "NSURLFileSizeKey" | "NSURLTotalFileSizeKey" if !status.is_folder() => {
                boxed(raw.stx_size)
            }
            "NSURLFileAllocatedSizeKey" | "NSURLTotalFileAllocatedSizeKey"
                if !status.is_folder() =>
            {
                boxed(raw.stx_blocks * 512)
            }
            "NSURLIsSparseKey" => {
                boxed(kind == FileType::RegularFile && raw.stx_blocks * 512 < raw.stx_size)
            }

            _ => return self.volume_value(key.strip_prefix("NSURLVolume")?.strip_suffix("Key")?),
        })
    }

    fn type_name(&self) -> &'static NSString {
        match self.status.kind() {
            FileType::RegularFile => &NSURLFileResourceTypeRegular,
            FileType::Directory => &NSURLFileResourceTypeDirectory,
            FileType::Symlink => &NSURLFileResourceTypeSymbolicLink,
            FileType::Fifo => &NSURLFileResourceTypeNamedPipe,
            FileType::Socket => &NSURLFileResourceTypeSocket,
            FileType::CharacterDevice => &NSURLFileResourceTypeCharacterSpecial,
            FileType::BlockDevice => &NSURLFileResourceTypeBlockSpecial,
            FileType::Unknown => &NSURLFileResourceTypeUnknown,
        }
    }

    fn volume_value(&self, key: &str) -> Option<Id> {
        let volume = Volume::holding(&self.path).ok()?;
        let space = rustix::fs::statvfs(&volume.root).ok()?;
        let is_fat = ["vfat", "exfat", "msdos"].contains(&&*volume.format);
        Some(match key {
            "URL" => NSURL::from_path_of_kind(&volume.root, true).cast(),
            "Name" | "LocalizedName" => display_name(&volume.root).cast(),
            "TypeName" | "LocalizedFormatDescription" => text(&volume.format),
            "MountFromLocation" => text(&volume.source),
            "TotalCapacity" => boxed(space.f_blocks.saturating_mul(space.f_frsize)),
            "AvailableCapacity"
            | "AvailableCapacityForImportantUsage"
            | "AvailableCapacityForOpportunisticUsage" => {
                boxed(space.f_bavail.saturating_mul(space.f_frsize))
            }
            "ResourceCount" => boxed(space.f_files.saturating_sub(space.f_ffree)),
            "IsBrowsable" => boxed(volume.is_browsable()),
            "IsLocal" => boxed(!volume.is_remote()),
            "IsReadOnly" => boxed(space.f_flag.contains(StatVfsMountFlags::RDONLY)),
            "IsRootFileSystem" => boxed(volume.root.parent().is_none()),
            "SupportsCaseSensitiveNames"
            | "SupportsSymbolicLinks"
            | "SupportsHardLinks"
            | "SupportsAccessPermissions" => boxed(!is_fat),
            "SupportsCasePreservedNames" => boxed(volume.format != "msdos"),
            "SupportsRenaming" => boxed(false),
            _ => return None,
        })
    }

    /// As on a Mac, a key that cannot be set is no error.
    pub fn set(&self, key: &str, value: Option<&AnyObject>) -> io::Result<()> {
        let path = &*self.path;
        let invalid = || io::Error::from_raw_os_error(libc::EINVAL);
        let number = || {
            value
                .map_or(Some(0), |value| {
                    Some(value.as_kind::<NSNumber>()?.unsignedIntValue())
                })
                .ok_or_else(invalid)
        };
        let flag = |field: FinderField| field.set(path, number()?.min(1));
        let date = || {
            value
                .and_then(AnyObject::as_kind::<NSDate>)
                .ok_or_else(invalid)
        };
        match key {
            "NSURLNameKey" => {
                let name = value
                    .and_then(AnyObject::as_kind::<NSString>)
                    .ok_or_else(invalid)?
                    .to_path();
                match name
                    .file_name()
                    .filter(|last| *last == name)
                    .ok_or_else(invalid)?
                {
                    same if Some(same) == path.file_name() => Ok(()),
                    new => rename_without_replacing(path, &path.with_file_name(new)),
                }
            }
            "NSURLIsHiddenKey" => flag(FinderField::IS_INVISIBLE),
            "NSURLHasHiddenExtensionKey" => flag(FinderField::HIDES_EXTENSION),
            "NSURLIsPackageKey" if self.status.is_folder() => flag(FinderField::IS_PACKAGE),
            "NSURLLabelNumberKey" => FinderField::LABEL.set(path, number()?),
            "NSURLIsUserImmutableKey" => FileFlag::Immutable.set(path, number()? != 0),
            "NSURLIsSystemImmutableKey" if number()? != 0 => {
                Err(io::Error::from_raw_os_error(libc::ENOTSUP))
            }
            "NSURLIsExcludedFromBackupKey" => {
                let mark = binary_form(ns!("com.apple.backupd"));
                extended::set(
                    path,
                    EXCLUDED_FROM_BACKUP,
                    if number()? == 0 {
                        None
                    } else {
                        mark.as_deref()
                    },
                )
            }
            "NSURLTagNamesKey" => {
                let tags = value
                    .map(|tags| binary_form(tags).ok_or_else(invalid))
                    .transpose()?;
                extended::set(path, TAGS, tags.as_deref())
            }
            "NSURLCreationDateKey" => set_creation_date(path, date()?),
            "NSURLContentAccessDateKey" => set_dates(path, Some(date()?), None),
            "NSURLContentModificationDateKey" => set_dates(path, None, Some(date()?)),
            _ => Ok(()),
        }
    }
}
