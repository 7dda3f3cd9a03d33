//! The attributes of files and file systems, as dictionaries.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use parking_lot::Mutex;
use rustix::fs::FileType;

use crate::prelude::*;
use crate::program;
use crate::system::accounts::{Account, group_name, group_named};
use crate::system::extended_attributes::{self as extended, FinderField};
use crate::system::file_errors::{OfFile, path_in};
use crate::system::file_status::{
    FileFlag, FileStatus, date_of, set_creation_date, set_dates, set_permissions,
};

string_constants! {
    NSFileAppendOnly, NSFileBusy, NSFileCreationDate, NSFileDeviceIdentifier, NSFileExtensionHidden,
    NSFileGroupOwnerAccountID, NSFileGroupOwnerAccountName, NSFileHFSCreatorCode, NSFileHFSTypeCode,
    NSFileImmutable, NSFileModificationDate, NSFileOwnerAccountID, NSFileOwnerAccountName,
    NSFilePosixPermissions, NSFileProtectionKey, NSFileReferenceCount, NSFileSize,
    NSFileSystemFileNumber, NSFileSystemNumber, NSFileType,

    NSFileSystemFreeNodes, NSFileSystemFreeSize, NSFileSystemNodes, NSFileSystemSize,

    NSFileTypeBlockSpecial, NSFileTypeCharacterSpecial, NSFileTypeDirectory, NSFileTypeRegular,
    NSFileTypeSocket, NSFileTypeSymbolicLink, NSFileTypeUnknown,

    NSFileProtectionComplete, NSFileProtectionCompleteUnlessOpen,
    NSFileProtectionCompleteUntilFirstUserAuthentication, NSFileProtectionCompleteWhenUserInactive,
    NSFileProtectionNone,
}

pub(in crate::system) fn boxed(number: impl Into<Number>) -> Id {
    NSNumber::of(number).cast()
}

/// The names of owners, since glibc reads a file for each.
struct Names(
    Mutex<BTreeMap<u32, Option<String>>>,
    fn(u32) -> Option<String>,
);

static USERS: Names = Names(Mutex::new(BTreeMap::new()), |id| {
    Some(Account::with_id(id)?.name)
});
static GROUPS: Names = Names(Mutex::new(BTreeMap::new()), group_name);

impl Names {
    fn of(&self, id: u32) -> Option<Id> {
        let name = self
            .0
            .lock()
            .entry(id)
            .or_insert_with(|| self.1(id))
            .clone();
        Some(NSString::of(&name?).cast())
    }
}

fn dictionary_of<const N: usize>(entries: [(&NSString, Option<Id>); N]) -> Retained<NSDictionary> {
    NSDictionary::of(
        entries
            .into_iter()
            .filter_map(|(key, value)| Some((key.to_id(), value?))),
    )
}

pub(super) fn attributes_of(path: &Path) -> io::Result<Retained<NSDictionary>> {
    let status = FileStatus::of(path)?;
    let (raw, kind) = (&status.0, status.kind());
    let type_name = match kind {
        FileType::RegularFile => &NSFileTypeRegular,
        FileType::Directory => &NSFileTypeDirectory,
        FileType::Symlink => &NSFileTypeSymbolicLink,
        FileType::Socket => &NSFileTypeSocket,
        FileType::CharacterDevice => &NSFileTypeCharacterSpecial,
        FileType::BlockDevice => &NSFileTypeBlockSpecial,
        FileType::Fifo | FileType::Unknown => &NSFileTypeUnknown,
    };
    let is_device = matches!(kind, FileType::CharacterDevice | FileType::BlockDevice);
    let extended = extended::all(path);
    let finder = |field: FinderField| {
        if extended.is_empty() {
            0
        } else {
            field.get(path)
        }
    };
    let code = |field| (kind == FileType::RegularFile).then(|| boxed(finder(field)));
    let flag = |flag| status.has(flag).then(|| boxed(true));
    let named_data = |(name, value): &(Vec<u8>, Vec<u8>)| {
        (
            NSString::of(&String::from_utf8_lossy(name)).cast(),
            NSData::of(value).cast(),
        )
    };
    Ok(dictionary_of([
        (&NSFileType, Some(type_name.to_id())),
        (&NSFileSize, Some(boxed(raw.stx_size))),
        (&NSFileModificationDate, Some(date_of(raw.stx_mtime).cast())),
        (&NSFileCreationDate, Some(status.creation_date(path).cast())),
        (
            &NSFilePosixPermissions,
            Some(boxed(status.permissions() as i16)),
        ),
        (&NSFileReferenceCount, Some(boxed(raw.stx_nlink))),
        (&NSFileSystemNumber, Some(boxed(status.device()))),
        (&NSFileSystemFileNumber, Some(boxed(raw.stx_ino))),
        (&NSFileOwnerAccountID, Some(boxed(raw.stx_uid))),
        (&NSFileGroupOwnerAccountID, Some(boxed(raw.stx_gid))),
        (&NSFileOwnerAccountName, USERS.of(raw.stx_uid)),
        (&NSFileGroupOwnerAccountName, GROUPS.of(raw.stx_gid)),
        (
            &NSFileDeviceIdentifier,
            is_device.then(|| {
                boxed(program::device_number(
                    raw.stx_rdev_major,
                    raw.stx_rdev_minor,
                ))
            }),
        ),
        (
            &NSFileExtensionHidden,
            Some(boxed(finder(FinderField::HIDES_EXTENSION) != 0)),
        ),
        (&NSFileHFSCreatorCode, code(FinderField::CREATOR)),
        (&NSFileHFSTypeCode, code(FinderField::TYPE)),
        (&NSFileImmutable, flag(FileFlag::Immutable)),
        (&NSFileAppendOnly, flag(FileFlag::AppendOnly)),
        (
            ns!("NSFileExtendedAttributes"),
            (!extended.is_empty())
                .then(|| NSDictionary::of(extended.iter().map(named_data)).cast()),
        ),
    ]))
}

pub(super) fn set_attributes(attributes: &NSDictionary, path: &Path) -> Result<()> {
    let value = |key: &NSString| attributes.objectForKey(Some(key));
    let number =
        |key: &NSString| value(key).map(|value| value.cast::<NSNumber>().unsignedIntValue());
    let truth = |key: &NSString| value(key).map(|value| value.cast::<NSNumber>().boolValue());
    let owner =
        |id_key, name_key, find: fn(&str) -> Option<u32>| match (number(id_key), value(name_key)) {
            (None, Some(name)) => find(&name.cast::<NSString>().text())
                .map(Some)
                .ok_or(rustix::io::Errno::INVAL),
            (id, _) => Ok(id),
        };
    let flags = [
        (FileFlag::Immutable, truth(&NSFileImmutable)),
        (FileFlag::AppendOnly, truth(&NSFileAppendOnly)),
    ];
    let turn_flags = |is_on| {
        let mut asked = flags.iter().filter(|flag| flag.1 == Some(is_on));
        asked.try_for_each(|flag| flag.0.set(path, is_on))
    };
    let change = || -> io::Result<()> {
        // The flags forbid every other change, so they go off first and on last.
        turn_flags(false)?;
        let codes = [
            (FinderField::CREATOR, number(&NSFileHFSCreatorCode)),
            (FinderField::TYPE, number(&NSFileHFSTypeCode)),
            (
                FinderField::HIDES_EXTENSION,
                truth(&NSFileExtensionHidden).map(u32::from),
            ),
        ];
        for (field, code) in codes {
            code.map(|code| field.set(path, code)).transpose()?;
        }
        if let Some(all) = value(ns!("NSFileExtendedAttributes")) {
            for (name, data) in all.cast::<NSDictionary>().iter() {
                extended::set(
                    path,
                    &*name.cast::<NSString>().text(),
                    Some(data.cast::<NSData>().as_bytes()),
                )?;
            }
        }
        if let Some(date) = value(&NSFileCreationDate) {
            set_creation_date(path, &date.cast())?;
        }
        if let Some(date) = value(&NSFileModificationDate) {
            set_dates(path, None, Some(&date.cast()))?;
        }
        let user = owner(&NSFileOwnerAccountID, &NSFileOwnerAccountName, |name| {
            Some(Account::named(name)?.id)
        })?;
        let group = owner(
            &NSFileGroupOwnerAccountID,
            &NSFileGroupOwnerAccountName,
            group_named,
        )?;
        if user.is_some() || group.is_some() {
            std::os::unix::fs::chown(path, user, group)?;
        }
        if let Some(mode) = number(&NSFilePosixPermissions) {
            set_permissions(path, mode)?;
        }
        turn_flags(true)
    };
    FileStatus::of(path).and_then(|_| change()).writing(path)
}

#[methods]
impl NSFileManager {
    pub fn attributesOfItemAtPath_error(
        &self,
        path: Option<&NSString>,
    ) -> Result<Retained<NSDictionary>> {
        let path = path_in(path);
        attributes_of(&path).reading(&path)
    }

    pub fn setAttributes_ofItemAtPath_error(
        &self,
        attributes: Option<&NSDictionary>,
        path: Option<&NSString>,
    ) -> Result<()> {
        attributes.map_or(Ok(()), |attributes| {
            set_attributes(attributes, &path_in(path))
        })
    }

    pub fn attributesOfFileSystemForPath_error(
        &self,
        path: Option<&NSString>,
    ) -> Result<Retained<NSDictionary>> {
        let path = path_in(path);
        let status = FileStatus::of_target(&path).reading(&path)?;
        let volume = rustix::fs::statvfs(&path).reading(&path)?;
        Ok(dictionary_of([
            (
                &NSFileSystemSize,
                Some(boxed(volume.f_blocks.saturating_mul(volume.f_frsize))),
            ),
            (
                &NSFileSystemFreeSize,
                Some(boxed(volume.f_bavail.saturating_mul(volume.f_frsize))),
            ),
            (&NSFileSystemNodes, Some(boxed(volume.f_files))),
            (&NSFileSystemFreeNodes, Some(boxed(volume.f_ffree))),
            (&NSFileSystemNumber, Some(boxed(status.device()))),
        ]))
    }

    fn fileAttributesAtPath_traverseLink(
        &self,
        path: Option<&NSString>,
        follows: bool,
    ) -> Option<Retained<NSDictionary>> {
        let path = path_in(path);
        attributes_of(&if follows {
            path.canonicalize().ok()?
        } else {
            path
        })
        .ok()
    }

    fn changeFileAttributes_atPath(
        &self,
        attributes: Option<&NSDictionary>,
        path: Option<&NSString>,
    ) -> bool {
        self.setAttributes_ofItemAtPath_error(attributes, path)
            .is_ok()
    }

    fn fileSystemAttributesAtPath(
        &self,
        path: Option<&NSString>,
    ) -> Option<Retained<NSDictionary>> {
        self.attributesOfFileSystemForPath_error(path).ok()
    }
}

fn number_in<T: Default>(attributes: &NSDictionary, key: &NSString, read: fn(&NSNumber) -> T) -> T {
    attributes
        .objectForKey(Some(key))
        .map(|value| read(&value.cast()))
        .unwrap_or_default()
}

#[methods]
impl NSDictionary {
    fn fileSize(&self) -> u64 {
        number_in(self, &NSFileSize, NSNumber::unsignedLongLongValue)
    }

    fn filePosixPermissions(&self) -> usize {
        number_in(
            self,
            &NSFilePosixPermissions,
            NSNumber::unsignedIntegerValue,
        )
    }

    fn fileSystemNumber(&self) -> isize {
        number_in(self, &NSFileSystemNumber, NSNumber::integerValue)
    }

    fn fileSystemFileNumber(&self) -> usize {
        number_in(
            self,
            &NSFileSystemFileNumber,
            NSNumber::unsignedIntegerValue,
        )
    }

    fn fileExtensionHidden(&self) -> bool {
        number_in(self, &NSFileExtensionHidden, NSNumber::boolValue)
    }

    fn fileHFSCreatorCode(&self) -> u32 {
        number_in(self, &NSFileHFSCreatorCode, NSNumber::unsignedIntValue)
    }

    fn fileHFSTypeCode(&self) -> u32 {
        number_in(self, &NSFileHFSTypeCode, NSNumber::unsignedIntValue)
    }

    fn fileIsImmutable(&self) -> bool {
        number_in(self, &NSFileImmutable, NSNumber::boolValue)
    }

    fn fileIsAppendOnly(&self) -> bool {
        number_in(self, &NSFileAppendOnly, NSNumber::boolValue)
    }

    fn fileType(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileType))
    }

    fn fileModificationDate(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileModificationDate))
    }

    fn fileCreationDate(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileCreationDate))
    }

    fn fileOwnerAccountName(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileOwnerAccountName))
    }

    fn fileGroupOwnerAccountName(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileGroupOwnerAccountName))
    }

    fn fileOwnerAccountID(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileOwnerAccountID))
    }

    fn fileGroupOwnerAccountID(&self) -> Option<Id> {
        self.objectForKey(Some(&NSFileGroupOwnerAccountID))
    }
}
