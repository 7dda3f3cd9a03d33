//! Maps files from this machine for the planner, which may use no `unsafe` itself.

use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use objrun_image::Bytes;
use objrun_plan::{File, FileId, Stamp};

/// Maps a regular file for reading. No descriptor stays open.
pub fn map(path: &Path) -> io::Result<File> {
    let (file, stamp) = open(path)?;
    // SAFETY: the mapping is private and read-only. As with any loader, the file must not be
    // rewritten in place meanwhile; every read of it is bounds-checked regardless.
    let bytes = unsafe {
        memmap2::MmapOptions::new()
            .len(stamp.size as usize)
            .map_copy_read_only(&file)?
    };
    Ok(File {
        path: fs::canonicalize(path)?,
        bytes: Bytes::from_owner(bytes),
        stamp: Some(stamp),
    })
}

/// Opens a regular file for reading.
pub fn open(path: &Path) -> io::Result<(fs::File, Stamp)> {
    // Opening a FIFO would otherwise wait for a writer.
    let file = fs::File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "a directory, not a Mach-O file",
        ));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    Ok((file, stamp(&metadata)))
}

fn stamp(metadata: &Metadata) -> Stamp {
    Stamp {
        id: FileId {
            device: metadata.dev(),
            inode: metadata.ino(),
        },
        size: metadata.len(),
        mode: metadata.mode(),
        modified: (metadata.mtime(), metadata.mtime_nsec()),
        changed: (metadata.ctime(), metadata.ctime_nsec()),
    }
}
