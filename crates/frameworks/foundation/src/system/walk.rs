//! A walk through a tree of files, in order of name. It follows no link, and keeps no folder open.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// The names in a folder, each with whether it is a folder too.
fn entries_in(folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
    let entries = folder.read_dir()?.map(|entry| {
        entry.map(|entry| {
            (
                entry.file_name(),
                entry.file_type().is_ok_and(|kind| kind.is_dir()),
            )
        })
    });
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable();
    Ok(entries)
}

pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    Ok(entries_in(folder)?
        .into_iter()
        .map(|entry| entry.0)
        .collect())
}

/// As `join`, but the root itself gains no slash.
pub fn under(root: &Path, relative: &Path) -> PathBuf {
    if relative.as_os_str().is_empty() {
        root.into()
    } else {
        root.join(relative)
    }
}

pub enum Visit {
    File,
    /// Its contents come next, and then [`Visit::FolderEnd`], unless they are skipped at once.
    Folder,
    FolderEnd,
    /// The folder just visited cannot be listed. It has no end.
    Unreadable(io::Error),
}

#[derive(Default)]
pub struct Walk {
    root: PathBuf,
    /// The folders that have been entered, by relative path, with what remains of each.
    entered: Vec<(PathBuf, std::vec::IntoIter<(OsString, bool)>)>,
    to_enter: Option<PathBuf>,
}

impl Walk {
    /// Visits what is in a folder, and then that folder's end.
    pub fn inside(root: &Path) -> Self {
        Self {
            root: root.into(),
            entered: Vec::new(),
            to_enter: Some(PathBuf::new()),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How far below the root the last item was.
    pub fn depth(&self) -> usize {
        self.entered.len()
    }

    /// Leaves out the contents and the end of the folder just visited, if the last item was one.
    pub fn skip_folder(&mut self) -> Option<PathBuf> {
        self.to_enter
            .take_if(|folder| !folder.as_os_str().is_empty())
    }
}

impl Iterator for Walk {
    /// The path is relative to the root.
    type Item = (PathBuf, Visit);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(folder) = self.to_enter.take() {
            match entries_in(&under(&self.root, &folder)) {
                Ok(entries) => self.entered.push((folder, entries.into_iter())),
                Err(error) => return Some((folder, Visit::Unreadable(error))),
            }
        }
        let (folder, remaining) = self.entered.last_mut()?;
        let Some((name, is_folder)) = remaining.next() else {
            return Some((self.entered.pop()?.0, Visit::FolderEnd));
        };
        let path = folder.join(name);
        self.to_enter = is_folder.then(|| path.clone());
        Some((
            path,
            if is_folder {
                Visit::Folder
            } else {
                Visit::File
            },
        ))
    }
}
