//! This machine's own files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Bytes;
use super::tree::{Entry, Store, too_many_files};
use crate::limits;

pub struct Disk;

impl Store for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let metadata = fs::symlink_metadata(path).ok()?;
        if metadata.is_symlink() {
            fs::read_link(path).ok().map(Entry::Link)
        } else if metadata.is_dir() {
            Some(Entry::Folder)
        } else {
            let size = metadata.len();
            metadata.is_file().then_some(Entry::File { size })
        }
    }

    fn children(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn files(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for (count, entry) in walkdir::WalkDir::new(folder).into_iter().enumerate() {
            let entry = entry.map_err(|error| io::Error::other(error.to_string()))?;
            if count > limits::FILES {
                return Err(too_many_files());
            }
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    fn head(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        File::open(path)?.take(length).read_to_end(&mut head)?;
        Ok(head)
    }

    fn read(&self, path: &Path) -> io::Result<Bytes> {
        objrun_disk::map(path).map(|file| file.bytes)
    }
}
