//! What the kernel knows of a file, and changing it.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::{
    AtFlags, CWD, FileType, Gid, IFlags, Statx, StatxAttributes, StatxFlags, StatxTimestamp,
    Timespec, Timestamps, UTIME_OMIT, Uid,
};

use super::extended_attributes as extended;
use crate::prelude::*;
use crate::program;

/// Seconds from 1970 to 2001.
const REFERENCE_DATE: i64 = 978_307_200;

/// Linux cannot change a file's birth time, so one that a program sets is kept beside it.
const CREATION_DATE: &str = "objrun.creation-date";

pub struct FileStatus(pub Statx);

impl FileStatus {
    /// Of a symbolic link, it is the link's own.
    pub fn of(path: &Path) -> io::Result<Self> {
        Self::with(path, AtFlags::SYMLINK_NOFOLLOW)
    }

    pub fn of_target(path: &Path) -> io::Result<Self> {
        Self::with(path, AtFlags::empty())
    }

    fn with(path: &Path, flags: AtFlags) -> io::Result<Self> {
        let wanted = StatxFlags::BASIC_STATS | StatxFlags::BTIME;
        Ok(Self(match program::is_made_up(path) {
            true => rustix::fs::statx(
                program::open_to_read(path)?,
                "",
                AtFlags::EMPTY_PATH,
                wanted,
            )?,
            false => rustix::fs::statx(CWD, path, flags, wanted)?,
        }))
    }

    pub fn kind(&self) -> FileType {
        FileType::from_raw_mode(self.0.stx_mode.into())
    }

    pub fn is_folder(&self) -> bool {
        self.kind() == FileType::Directory
    }

    pub fn permissions(&self) -> u32 {
        u32::from(self.0.stx_mode) & 0o7777
    }

    pub fn device(&self) -> i64 {
        program::device_number(self.0.stx_dev_major, self.0.stx_dev_minor)
    }

    /// No other file has this while it exists.
    pub fn identity(&self) -> (i64, u64) {
        (self.device(), self.0.stx_ino)
    }

    pub fn birth(&self) -> Option<StatxTimestamp> {
        (self.0.stx_mask & StatxFlags::BTIME.bits() != 0).then_some(self.0.stx_btime)
    }

    /// As in `stat`, the time of the last change stands in where a file system records no birth.
    pub fn creation_date(&self, path: &Path) -> Retained<NSDate> {
        let chosen = extended::get(path, CREATION_DATE)
            .and_then(|text| str::from_utf8(&text).ok()?.parse().ok());
        chosen.map_or_else(
            || date_of(self.birth().unwrap_or(self.0.stx_ctime)),
            NSDate::at,
        )
    }

    pub fn has(&self, flag: FileFlag) -> bool {
        self.0.stx_attributes.contains(match flag {
            FileFlag::Immutable => StatxAttributes::IMMUTABLE,
            FileFlag::AppendOnly => StatxAttributes::APPEND,
        })
    }

    /// Gives another file this one's permissions, and its owner if that is allowed.
    pub fn give_access_to(&self, path: &Path) -> io::Result<()> {
        let (user, group) = (Uid::from_raw(self.0.stx_uid), Gid::from_raw(self.0.stx_gid));
        let give =
            |user| rustix::fs::chownat(CWD, path, user, Some(group), AtFlags::SYMLINK_NOFOLLOW);
        // A copy must not run with the rights of whoever made it.
        let kept = give(Some(user)).map_or_else(|_| (give(None), 0o1777).1, |()| 0o7777);
        match self.kind() {
            FileType::Symlink => Ok(()),
            _ => match set_permissions(path, self.permissions() & kept) {
                // The file system has no permissions.
                Err(error) if matches!(error.raw_os_error(), Some(libc::EPERM | libc::ENOTSUP)) => {
                    Ok(())
                }
                result => result,
            },
        }
    }

    pub fn give_times_to(&self, path: &Path) -> io::Result<()> {
        let [last_access, last_modification] =
            [self.0.stx_atime, self.0.stx_mtime].map(|time| Timespec {
                tv_sec: time.tv_sec,
                tv_nsec: time.tv_nsec.into(),
            });
        let times = Timestamps {
            last_access,
            last_modification,
        };
        Ok(rustix::fs::utimensat(
            CWD,
            path,
            &times,
            AtFlags::SYMLINK_NOFOLLOW,
        )?)
    }
}

pub fn date_of(time: StatxTimestamp) -> Retained<NSDate> {
    NSDate::at(time.tv_sec.saturating_sub(REFERENCE_DATE) as f64 + f64::from(time.tv_nsec) / 1e9)
}

pub fn set_dates(
    path: &Path,
    accessed: Option<&NSDate>,
    modified: Option<&NSDate>,
) -> io::Result<()> {
    let [last_access, last_modification] = [accessed, modified].map(|date| {
        let Some(seconds) = date.map(NSDate::timeIntervalSinceReferenceDate) else {
            return Timespec {
                tv_sec: 0,
                tv_nsec: UTIME_OMIT,
            };
        };
        Timespec {
            tv_sec: (seconds.floor() as i64).saturating_add(REFERENCE_DATE),
            tv_nsec: (((seconds - seconds.floor()) * 1e9).round() as i64).min(999_999_999),
        }
    });
    let times = Timestamps {
        last_access,
        last_modification,
    };
    Ok(rustix::fs::utimensat(CWD, path, &times, AtFlags::empty())?)
}

pub fn set_creation_date(path: &Path, date: &NSDate) -> io::Result<()> {
    let seconds = date.timeIntervalSinceReferenceDate();
    if FileStatus::of(path)?
        .creation_date(path)
        .timeIntervalSinceReferenceDate()
        == seconds
    {
        return Ok(());
    }
    extended::set(path, CREATION_DATE, Some(seconds.to_string().as_bytes()))
}

pub fn set_permissions(path: &Path, mode: u32) -> io::Result<()> {
    Ok(rustix::fs::chmod(
        path,
        rustix::fs::Mode::from_raw_mode(mode & 0o7777),
    )?)
}

#[derive(Clone, Copy)]
pub enum FileFlag {
    Immutable,
    AppendOnly,
}

impl FileFlag {
    /// Linux lets only root change these.
    pub fn set(self, path: &Path, is_on: bool) -> io::Result<()> {
        let status = FileStatus::of_target(path)?;
        if status.has(self) == is_on {
            return Ok(());
        }
        // Only these have flags, and merely opening a device may act on it.
        if !matches!(status.kind(), FileType::RegularFile | FileType::Directory) {
            return Err(io::Error::from_raw_os_error(libc::ENOTSUP));
        }
        let file = File::open(path)?;
        let mut flags = rustix::fs::ioctl_getflags(&file)?;
        let flag = match self {
            Self::Immutable => IFlags::IMMUTABLE,
            Self::AppendOnly => IFlags::APPEND,
        };
        flags.set(flag, is_on);
        Ok(rustix::fs::ioctl_setflags(&file, flags)?)
    }
}

/// Whether the process may do this to the file, or to a link's target.
pub fn may(access: rustix::fs::Access, path: &Path) -> bool {
    rustix::fs::access(path, access).is_ok()
        || program::is_made_up(path) && rustix::fs::Access::READ_OK.contains(access)
}
