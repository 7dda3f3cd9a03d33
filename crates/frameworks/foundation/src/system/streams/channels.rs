//! Where a stream's bytes come from or go. A channel sends no message to an object of the program's.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use crate::prelude::*;

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::from_raw_os_error(libc::EBADF))
}

/// A value of one of a stream's properties.
pub enum Setting {
    Offset(u64),
    Appends(bool),
    Closes(bool),
    Bytes(Vec<u8>),
}

pub trait Channel: Send + 'static {
    fn open(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn close(&mut self) {}

    fn read(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        unsupported()
    }

    fn write(&mut self, _bytes: &[u8]) -> io::Result<usize> {
        unsupported()
    }

    /// Whether it knows, before a call finds out, that no more bytes can pass.
    fn is_exhausted(&self) -> bool {
        false
    }

    /// What is left to read, if that is in memory and stays there.
    fn remainder(&self) -> Option<&[u8]> {
        None
    }

    /// Passes over part of the remainder.
    fn consume(&mut self, _length: usize) {}

    /// What to wait for, unless it is always ready.
    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    fn setting(&self, _key: &str) -> Option<Setting> {
        None
    }

    fn apply(&mut self, _setting: Setting) -> bool {
        false
    }
}

pub const OFFSET_KEY: &str = "kCFStreamPropertyFileCurrentOffset";
pub const APPENDS_KEY: &str = "kCFStreamPropertyAppendToFile";
const WRITTEN_KEY: &str = "kCFStreamPropertyDataWritten";

pub struct DataSource {
    /// It is immutable, so the bytes stay where they are.
    _data: Retained<NSData>,
    rest: &'static [u8],
}

impl DataSource {
    pub fn of(data: Retained<NSData>) -> Self {
        // SAFETY: this keeps the data, and lends the bytes only for its own life.
        let rest = unsafe { &*std::ptr::from_ref(data.as_bytes()) };
        Self { _data: data, rest }
    }
}

impl Channel for DataSource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }

    fn is_exhausted(&self) -> bool {
        self.rest.is_empty()
    }

    fn remainder(&self) -> Option<&[u8]> {
        Some(self.rest)
    }

    fn consume(&mut self, length: usize) {
        self.rest = &self.rest[length..];
    }
}

#[derive(Default)]
pub struct MemorySink(Vec<u8>);

impl Channel for MemorySink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .try_reserve(bytes.len())
            .map_err(|_| io::Error::from_raw_os_error(libc::ENOMEM))?;
        self.0.write(bytes)
    }

    fn setting(&self, key: &str) -> Option<Setting> {
        (key == WRITTEN_KEY).then(|| Setting::Bytes(self.0.clone()))
    }
}

/// The part of a program's buffer that has not been filled.
pub struct BufferSink {
    next: *mut u8,
    room: usize,
}

// SAFETY: the program has given the buffer over to the stream.
unsafe impl Send for BufferSink {}

impl BufferSink {
    /// # Safety
    /// The buffer is null or has that much room, for as long as this is written to.
    pub unsafe fn at(buffer: *mut u8, capacity: usize) -> Self {
        Self {
            next: buffer,
            room: if buffer.is_null() { 0 } else { capacity },
        }
    }
}

impl Channel for BufferSink {
    /// As on a Mac, what does not fit whole is an error.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self
            .room
            .checked_sub(bytes.len())
            .ok_or(io::Error::from_raw_os_error(libc::ENOMEM))?;
        // SAFETY: there was that much room.
        unsafe {
            self.next.copy_from(bytes.as_ptr(), bytes.len());
            self.next = self.next.add(bytes.len());
        }
        Ok(bytes.len())
    }

    fn is_exhausted(&self) -> bool {
        self.room == 0
    }
}

#[derive(Default)]
pub struct FileChannel {
    path: PathBuf,
    writes: bool,
    appends: bool,
    /// Where to start, if that was set before the opening.
    start: Option<u64>,
    file: Option<File>,
    may_block: bool,
}

impl FileChannel {
    pub fn reading(path: PathBuf) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn writing(path: PathBuf, appends: bool) -> Self {
        Self {
            path,
            writes: true,
            appends,
            ..Self::default()
        }
    }
}

impl Channel for FileChannel {
    fn open(&mut self) -> io::Result<()> {
        let keeps = self.appends || self.start.is_some();
        let mut file = match self.writes {
            true => File::options()
                .write(true)
                .create(true)
                .append(self.appends)
                .truncate(!keeps)
                .open(&self.path)?,
            false => crate::program::open_to_read(&self.path)?,
        };
        self.may_block = !file.metadata()?.is_file();
        let start = self
            .start
            .map(SeekFrom::Start)
            .or((self.appends && !self.may_block).then_some(SeekFrom::End(0)));
        start.map(|start| file.seek(start)).transpose()?;
        self.file = Some(file);
        Ok(())
    }

    fn close(&mut self) {
        self.file = None;
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file
            .as_ref()
            .map_or_else(unsupported, |mut file| file.read(buffer))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .as_ref()
            .map_or_else(unsupported, |mut file| file.write(bytes))
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.file
            .as_ref()
            .filter(|_| self.may_block)
            .map(File::as_fd)
    }

    fn setting(&self, key: &str) -> Option<Setting> {
        match (key, self.file.as_ref()) {
            (OFFSET_KEY, Some(mut file)) => file.stream_position().ok().map(Setting::Offset),
            (OFFSET_KEY, None) => self.start.map(Setting::Offset),
            (APPENDS_KEY, _) if self.writes => Some(Setting::Appends(self.appends)),
            _ => None,
        }
    }

    fn apply(&mut self, setting: Setting) -> bool {
        match (setting, self.file.as_ref()) {
            (Setting::Offset(offset), Some(mut file)) => {
                return file.seek(SeekFrom::Start(offset)).is_ok();
            }
            (Setting::Offset(offset), None) => self.start = Some(offset),
            (Setting::Appends(appends), None) if self.writes => self.appends = appends,
            _ => return false,
        }
        true
    }
}
