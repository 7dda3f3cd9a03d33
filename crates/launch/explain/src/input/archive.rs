//! A zip archive, such as an `.ipa`, read in place.
//!
//! Nothing is extracted to disk, and the archive is the root of its own tree, so no name or link
//! in it can reach another file. Only images and property lists are unpacked, within one budget.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Seek};
use std::ops::Bound;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::Bytes;
use super::tree::{Entry, Store, too_many_files};
use crate::limits;

pub const MAGIC: &[u8] = b"PK";

pub struct Archive<R> {
    zip: RefCell<ZipArchive<R>>,
    /// Files and links. Folders are implied, since many archivers leave them out.
    members: BTreeMap<PathBuf, Member>,
    unpack_limit: u64,
    unpacked: Cell<u64>,
}

struct Member {
    index: usize,
    size: u64,
    is_link: bool,
}

impl<R: Read + Seek> Archive<R> {
    pub fn new(mut reader: R) -> io::Result<Self> {
        let size = reader.seek(io::SeekFrom::End(0))?;
        let zip = ZipArchive::new(reader)
            .map_err(|error| io::Error::other(format!("damaged or cut short: {error}")))?;
        if zip.len() > limits::FILES {
            return Err(too_many_files());
        }
        let mut members = BTreeMap::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            if let Some(path) = member_path(entry.name_raw()).filter(|_| !entry.is_dir()) {
                let (size, is_link) = (entry.size(), entry.is_symlink());
                members.insert(
                    path,
                    Member {
                        index,
                        size,
                        is_link,
                    },
                );
            }
        }
        Ok(Self {
            zip: RefCell::new(zip),
            members,
            unpack_limit: limits::unpacked_bytes(size),
            unpacked: Cell::new(0),
        })
    }

    /// Paths order by component, so all that lies in a folder directly follows it.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Member)> {
        (self
            .members
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded)))
        .take_while(move |(path, _)| path.starts_with(folder))
    }

    fn member(&self, path: &Path) -> io::Result<&Member> {
        self.members.get(path).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The name is taken as bytes, because Apple's archivers write UTF-8 without saying so. One that
/// climbs out of the archive, or that no Apple system could store, belongs to no bundle.
fn member_path(name: &[u8]) -> Option<PathBuf> {
    if name.len() > limits::PATH_BYTES {
        return None;
    }
    let separator = if name.contains(&b'/') { b'/' } else { b'\\' };
    let mut path = PathBuf::from("/");
    for component in name.split(|&byte| byte == separator) {
        match component {
            b"" | b"." => {}
            b".." => return None,
            _ => path.push(OsStr::from_bytes(component)),
        }
    }
    path.parent().is_some().then_some(path)
}

impl<R: Read + Seek> Store for Archive<R> {
    fn entry(&self, path: &Path) -> Option<Entry> {
        match self.members.get(path) {
            _ if self.below(path).next().is_some() => Some(Entry::Folder),
            Some(Member { is_link: true, .. }) => {
                let target = self.head(path, limits::PATH_BYTES as u64 + 1).ok()?;
                Some(Entry::Link(OsString::from_vec(target).into()))
            }
            member => member.map(|member| Entry::File { size: member.size }),
        }
    }

    fn children(&self, folder: &Path) -> Vec<OsString> {
        let depth = folder.iter().count();
        let mut names: Vec<_> = (self.below(folder))
            .filter_map(|(path, _)| path.iter().nth(depth))
            .collect();
        names.dedup();
        names.into_iter().map(OsStr::to_owned).collect()
    }

    fn files(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let files = self.below(folder).filter(|(_, member)| !member.is_link);
        Ok(files.map(|(path, _)| path.clone()).collect())
    }

    fn head(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        let mut zip = self.zip.borrow_mut();
        let contents = zip.by_index(self.member(path)?.index)?;
        contents.take(length).read_to_end(&mut head)?;
        Ok(head)
    }

    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let size = self.member(path)?.size;
        self.unpacked.set(self.unpacked.get().saturating_add(size));
        if self.unpacked.get() > self.unpack_limit {
            let limit = self.unpack_limit >> 20;
            return Err(io::Error::other(format!(
                "the archive's images unpack to more than {limit} MiB, the limit for its size"
            )));
        }
        // Asking for one byte more reaches the end, where the checksum is compared.
        let contents = self.head(path, size + 1)?;
        if contents.len() as u64 != size {
            return Err(io::Error::other("its size is not what the archive records"));
        }
        Ok(contents.into())
    }
}
