//! A file's extended attributes, under the names that a Mach-O program's `getxattr` takes.

use std::io;
use std::path::Path;

use objrun_apple_abi::files::ATTRIBUTE_PREFIX;
use rustix::fs::{XattrFlags, lgetxattr, llistxattr, lremovexattr, lsetxattr};
use rustix::io::Errno;

fn host_name(name: impl AsRef<[u8]>) -> Vec<u8> {
    [ATTRIBUTE_PREFIX, name.as_ref()].concat()
}

/// Most values are short, and none is longer than the kernel's limit.
fn read(call: impl Fn(&mut [u8]) -> rustix::io::Result<usize>) -> Option<Vec<u8>> {
    const LONGEST: usize = 65536;
    let into = |room: &mut [u8]| call(room).map(|length| room[..length].to_vec());
    match into(&mut [0; 256]) {
        Err(Errno::RANGE) => into(&mut vec![0; LONGEST]).ok(),
        result => result.ok(),
    }
}

pub fn get(path: &Path, name: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let name = host_name(name);
    read(|room| lgetxattr(path, &name[..], room))
}

/// `None` removes it.
pub fn set(path: &Path, name: impl AsRef<[u8]>, value: Option<&[u8]>) -> io::Result<()> {
    let name = host_name(name);
    match value {
        Some(value) => Ok(lsetxattr(path, name, value, XattrFlags::empty())?),
        None => match lremovexattr(path, name) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
            result => Ok(result?),
        },
    }
}

pub fn all(path: &Path) -> Vec<(Vec<u8>, Vec<u8>)> {
    let list = read(|room| llistxattr(path, room)).unwrap_or_default();
    let names = list
        .split(|&byte| byte == 0)
        .filter_map(|name| name.strip_prefix(ATTRIBUTE_PREFIX));
    names
        .filter_map(|name| Some((name.into(), get(path, name)?)))
        .collect()
}

/// Gives `to` those that it lacks, unless its file system has none.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    all(from).iter().try_for_each(|(name, value)| {
        match lsetxattr(to, host_name(name), value, XattrFlags::CREATE) {
            Err(Errno::EXIST | Errno::NOTSUP) => Ok(()),
            result => Ok(result?),
        }
    })
}

/// Some bits of the big-endian record in which a Mac keeps what Finder knows of a file.
#[derive(Clone, Copy)]
pub struct FinderField {
    offset: usize,
    mask: u32,
}

impl FinderField {
    pub const TYPE: Self = Self {
        offset: 0,
        mask: !0,
    };
    pub const CREATOR: Self = Self {
        offset: 4,
        mask: !0,
    };
    pub const LABEL: Self = Self::flags(0x000e);
    pub const HIDES_EXTENSION: Self = Self::flags(0x0010);
    pub const IS_PACKAGE: Self = Self::flags(0x2000);
    pub const IS_INVISIBLE: Self = Self::flags(0x4000);
    pub const IS_ALIAS: Self = Self::flags(0x8000);

    const RECORD: &str = "com.apple.FinderInfo";

    const fn flags(mask: u32) -> Self {
        Self {
            offset: 8,
            mask: mask << 16,
        }
    }

    fn record(path: &Path) -> [[u8; 4]; 8] {
        let bytes = get(path, Self::RECORD).unwrap_or_default();
        bytes.as_chunks().0.try_into().unwrap_or_default()
    }

    pub fn get(self, path: &Path) -> u32 {
        (u32::from_be_bytes(Self::record(path)[self.offset / 4]) & self.mask)
            >> self.mask.trailing_zeros()
    }

    pub fn is_set(self, path: &Path) -> bool {
        self.get(path) != 0
    }

    pub fn set(self, path: &Path, value: u32) -> io::Result<()> {
        path.symlink_metadata()?;
        let old = Self::record(path);
        let mut new = old;
        let word = &mut new[self.offset / 4];
        *word = (u32::from_be_bytes(*word) & !self.mask
            | value << self.mask.trailing_zeros() & self.mask)
            .to_be_bytes();
        match new.as_flattened() {
            _ if new == old => Ok(()),
            bytes => set(
                path,
                Self::RECORD,
                bytes.iter().any(|&byte| byte != 0).then_some(bytes),
            ),
        }
    }
}
