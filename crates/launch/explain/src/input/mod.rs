//! From the path that a user gives to the image that is launched and the images that lie beside it.

mod archive;
mod bundle;
mod disk;
mod info;
mod tree;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use objrun_image::{Bytes, is_mach_o};

pub use self::bundle::has_extension;
pub use self::tree::Case;
use self::tree::{Entry, Store, Tree};
use crate::error::{Error, Result};
use crate::limits;

/// Which build to explain, where the input has several.
#[derive(Clone, Default)]
pub struct Choice {
    pub arch: Option<objrun_image::Arch>,
    pub platform: Option<String>,
}

/// The files that a report may draw on.
pub struct Source {
    pub tree: Tree,
    /// The archive that the tree is read from, for messages.
    archive: Option<String>,
    /// Several launches can share a file, and an archive's is unpacked only once.
    contents: RefCell<HashMap<PathBuf, Bytes>>,
}

impl Source {
    fn new(store: impl Store + 'static, archive: Option<String>) -> Self {
        Self {
            tree: Tree::new(store),
            archive,
            contents: RefCell::default(),
        }
    }

    pub fn error(&self, path: &Path, cause: impl Display) -> Error {
        match (&self.archive, path.strip_prefix("/")) {
            (Some(archive), Ok(member)) if member.as_os_str().is_empty() => {
                Error::new(archive, cause)
            }
            (Some(archive), Ok(member)) => {
                Error::new(format!("{archive}: {}", member.display()), cause)
            }
            _ => Error::new(path.display(), cause),
        }
    }

    fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        (self.tree.store.head(path, length)).map_err(|error| self.error(path, error))
    }

    pub fn read(&self, path: &Path) -> Result<Bytes> {
        let mut contents = self.contents.borrow_mut();
        if !contents.contains_key(path) {
            let bytes = self
                .tree
                .store
                .read(path)
                .map_err(|error| self.error(path, error))?;
            contents.insert(path.to_owned(), bytes);
        }
        Ok(contents[path].clone())
    }

    /// The Mach-O files below `folder`, in order of path.
    fn images_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut images = Vec::new();
        for path in (self.tree.store.files(folder)).map_err(|error| self.error(folder, error))? {
            let is_code = !path
                .iter()
                .skip(folder.iter().count())
                .any(bundle::is_litter);
            if is_code && is_mach_o(&self.head(&path, 8)?) {
                images.push(path);
            }
            if images.len() > limits::IMAGES {
                let cause = format!("it holds more than {} Mach-O files", limits::IMAGES);
                return Err(self.error(folder, cause));
            }
        }
        images.sort();
        Ok(images)
    }
}

pub struct Input {
    pub source: Source,
    pub name: String,
    /// What the report's paths are relative to: the bundle, or the file's folder.
    pub base: PathBuf,
    pub main: PathBuf,
    /// Every Mach-O file in the bundle, which may not include `main`.
    pub images: Vec<PathBuf>,
    pub is_bundle: bool,
    pub notes: Vec<String>,
}

impl Input {
    pub fn open(given: &Path, choice: &Choice) -> Result<Self> {
        let fail = |cause: &dyn Display| Error::new(given.display(), cause);
        let path = given.canonicalize().map_err(|error| fail(&error))?;
        let source = Source::new(disk::Disk, None);
        match source.tree.store.entry(&path) {
            Some(Entry::Folder) => bundle::open(source, &path, choice),
            Some(Entry::File { .. }) if source.head(&path, 2)? == archive::MAGIC => {
                let file = File::open(&path).map_err(|error| fail(&error))?;
                Self::from_archive(given.display().to_string(), BufReader::new(file), choice)
            }
            Some(Entry::File { .. }) => Ok(Self {
                source,
                name: file_name(&path),
                base: path.parent().unwrap_or(&path).to_owned(),
                main: path,
                images: Vec::new(),
                is_bundle: false,
                notes: Vec::new(),
            }),
            _ => Err(fail(&"not a regular file or a folder")),
        }
    }

    pub fn from_archive(
        name: String,
        reader: impl Read + Seek + 'static,
        choice: &Choice,
    ) -> Result<Self> {
        let archive = archive::Archive::new(reader).map_err(|error| Error::new(&name, error))?;
        bundle::open(Source::new(archive, Some(name)), Path::new("/"), choice)
    }

    /// A path as the report gives it.
    pub fn relative(&self, path: &Path) -> String {
        let relative = pathdiff::diff_paths(path, &self.base);
        tree::composed(relative.as_deref().unwrap_or(path).as_os_str())
    }
}

fn file_name(path: &Path) -> String {
    tree::composed(path.file_name().unwrap_or_default())
}
