//! Files as an Apple system finds them, on disk or in an archive.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Bytes;
use crate::limits;

pub enum Entry {
    File { size: u64 },
    Folder,
    Link(PathBuf),
}

/// Where files are kept. Paths are absolute and hold no link before their last component.
pub trait Store {
    /// Devices and pipes, which a read could wait on for ever, have no entry.
    fn entry(&self, path: &Path) -> Option<Entry>;

    fn children(&self, folder: &Path) -> Vec<OsString>;

    /// Every file below `folder`, following no links.
    fn files(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// At most `length` bytes from the start of a file.
    fn head(&self, path: &Path, length: u64) -> io::Result<Vec<u8>>;

    fn read(&self, path: &Path) -> io::Result<Bytes>;
}

/// Whether names that differ in letter case are one file, as on a Mac, or two, as on a phone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Ignored,
    Exact,
}

/// A folder's names, by their decomposed lower-case form.
type Spellings = HashMap<String, Vec<OsString>>;

pub struct Tree {
    pub store: Box<dyn Store>,
    spellings: RefCell<HashMap<PathBuf, Spellings>>,
}

impl Tree {
    pub fn new(store: impl Store + 'static) -> Self {
        Self {
            store: Box::new(store),
            spellings: RefCell::default(),
        }
    }

    /// The one true path of the file at `path`, and its size.
    pub fn file(&self, path: &Path, case: Case) -> Option<(PathBuf, u64)> {
        match self.resolve(path, case)? {
            (path, Entry::File { size }) => Some((path, size)),
            _ => None,
        }
    }

    /// Follows links and `..` to a file or folder, spelled as it is stored.
    pub fn resolve(&self, path: &Path, case: Case) -> Option<(PathBuf, Entry)> {
        let mut found = (PathBuf::from("/"), Entry::Folder);
        self.follow(&mut found, path, case, &mut { limits::SYMLINKS })?;
        Some(found)
    }

    fn follow(
        &self,
        at: &mut (PathBuf, Entry),
        path: &Path,
        case: Case,
        links_left: &mut usize,
    ) -> Option<()> {
        if path.as_os_str().len() > limits::PATH_BYTES {
            return None;
        }
        for component in path.components() {
            let (folder, Entry::Folder) = at else {
                return None;
            };
            match component {
                Component::RootDir => *folder = PathBuf::from("/"),
                Component::ParentDir => _ = folder.pop(),
                Component::CurDir | Component::Prefix(_) => {}
                Component::Normal(name) => match self.child(folder, name, case)? {
                    (_, Entry::Link(target)) => {
                        *links_left = links_left.checked_sub(1)?;
                        self.follow(at, &target, case, links_left)?;
                    }
                    child => *at = child,
                },
            }
        }
        Some(())
    }

    /// Apple's file systems never tell composed accents from decomposed ones, and its archivers
    /// write the latter where a property list has the former.
    fn child(&self, folder: &Path, name: &OsStr, case: Case) -> Option<(PathBuf, Entry)> {
        let look_up = |name: &OsStr| {
            let path = folder.join(name);
            self.store.entry(&path).map(|entry| (path, entry))
        };
        look_up(name).or_else(|| {
            let mut spellings = self.spellings.borrow_mut();
            let names = spellings.entry(folder.to_owned()).or_insert_with(|| {
                let mut names = Spellings::new();
                for child in self.store.children(folder) {
                    let key = decomposed(&child).to_lowercase();
                    names.entry(key).or_default().push(child);
                }
                names
            });
            let wanted = decomposed(name);
            let alike = names.get(&wanted.to_lowercase())?.iter();
            let same = alike.filter(|name| case == Case::Ignored || decomposed(name) == wanted);
            look_up(same.min()?)
        })
    }
}

fn decomposed(name: &OsStr) -> String {
    name.to_string_lossy().nfd().collect()
}

pub fn too_many_files() -> io::Error {
    io::Error::other(format!("it holds more than {} files", limits::FILES))
}

/// One spelling for a name, however it was stored, so that reports of one app compare equal.
pub fn composed(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect()
}
