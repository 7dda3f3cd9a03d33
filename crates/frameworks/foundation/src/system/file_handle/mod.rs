//! NSFileHandle. Each operation asks `-fileDescriptor`, and holds no lock while it waits.

mod background;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd, RawFd};
use std::path::Path;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicI32};

pub use background::*;

use super::file_errors::{OfFile, path_in, path_to};
use crate::prelude::*;
use crate::program;

string_constants!(NSFileHandleOperationException);

const CLOSED: RawFd = -1;
/// What a pipe holds.
const CHUNK: usize = 1 << 16;

#[class(NSObject)]
pub struct NSFileHandle {
    #[default(AtomicI32::new(CLOSED))]
    descriptor: AtomicI32,
    closes_at_end: AtomicBool,
    background: Background,
}

/// Reads once, and so waits only if there is nothing.
fn read_some(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; CHUNK];
    loop {
        match file.read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            length => return Ok(bytes[..length?].into()),
        }
    }
}

fn read_up_to(file: &File, length: usize) -> io::Result<Retained<NSData>> {
    let mut bytes = Vec::with_capacity(length.min(CHUNK));
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(NSData::from_vec(bytes))
}

fn truncate(mut file: &File, length: u64) -> io::Result<()> {
    rustix::fs::ftruncate(file, length)?;
    file.seek(SeekFrom::Start(length)).map(drop)
}

/// A pipe or a terminal has nothing to write out, which on a Mac is no error.
fn synchronize(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| {
        if error.raw_os_error() == Some(libc::EINVAL) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

fn cocoa_error(access: FileAccess, error: &io::Error) -> Retained<NSError> {
    NSError::cocoa(
        access.cocoa_code(error),
        &[(&NSUnderlyingErrorKey, &NSError::posix(error))],
    )
}

impl NSFileHandle {
    pub fn of(descriptor: RawFd, closes_at_end: bool) -> Retained<Self> {
        Self::with(NSFileHandleIvars {
            descriptor: descriptor.into(),
            closes_at_end: closes_at_end.into(),
            ..Default::default()
        })
    }

    fn opening(class: Class, path: &Path, reads: bool, writes: bool) -> io::Result<Retained<Self>> {
        let file = match writes {
            true => File::options().read(reads).write(true).open(path)?,
            false => program::open_to_read(path)?,
        };
        Ok(class
            .alloc::<Self>()
            .initWithFileDescriptor_closeOnDealloc(file.into_raw_fd(), true))
    }

    fn with_file<T>(&self, body: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        match self.fileDescriptor() {
            // SAFETY: the program keeps it open meanwhile, and it is not closed here.
            descriptor @ 0.. => body(&ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })),
            _ if self.downcast::<NullFileHandle>().is_some() => {
                let empty = rustix::fs::memfd_create("null", rustix::fs::MemfdFlags::CLOEXEC)?;
                body(&empty.into())
            }
            _ => Err(io::Error::from_raw_os_error(libc::EBADF)),
        }
    }

    fn failing<T>(
        &self,
        access: FileAccess,
        body: impl FnOnce(&File) -> io::Result<T>,
    ) -> Result<T> {
        self.with_file(body)
            .map_err(|error| cocoa_error(access, &error))
    }

    fn raising<T>(&self, method: &str, body: impl FnOnce(&File) -> io::Result<T>) -> T {
        self.with_file(body).unwrap_or_else(|error| {
            let reason = program::error_text(NSError::posix(&error).code() as i32);
            raise!(
                NSFileHandleOperationException,
                "*** -[NSConcreteFileHandle {method}]: {reason}"
            )
        })
    }

    fn close(&self) -> io::Result<()> {
        self.ivars().background.cancel();
        let descriptor = self.ivars().descriptor.swap(CLOSED, AcqRel);
        // SAFETY: the handle has just given the descriptor up.
        match descriptor < 0 || unsafe { libc::close(descriptor) } == 0 {
            true => Ok(()),
            false => Err(io::Error::last_os_error()),
        }
    }
}

#[methods]
impl NSFileHandle {
    pub fn initWithFileDescriptor_closeOnDealloc(
        &self,
        descriptor: RawFd,
        closes: bool,
    ) -> Retained<Self> {
        self.ivars().descriptor.store(descriptor, Release);
        self.ivars().closes_at_end.store(closes, Release);
        self.retained()
    }

    fn initWithFileDescriptor(&self, descriptor: RawFd) -> Retained<Self> {
        self.initWithFileDescriptor_closeOnDealloc(descriptor, false)
    }

    fn dealloc(&self) {
        if self.ivars().closes_at_end.load(Acquire) {
            _ = self.close();
        }
    }

    fn fileHandleForReadingAtPath(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        Self::opening(class, &path_in(path), true, false).ok()
    }

    fn fileHandleForWritingAtPath(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        Self::opening(class, &path_in(path), false, true).ok()
    }

    fn fileHandleForUpdatingAtPath(
        class: Class,
        path: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        Self::opening(class, &path_in(path), true, true).ok()
    }

    /// As on a Mac, its errors are those of writing.
    fn fileHandleForReadingFromURL_error(
        class: Class,
        url: Option<&NSURL>,
    ) -> Result<Retained<Self>> {
        let path = path_to(FileAccess::Read, url)?;
        Self::opening(class, &path, true, false).writing(&path)
    }

    fn fileHandleForWritingToURL_error(
        class: Class,
        url: Option<&NSURL>,
    ) -> Result<Retained<Self>> {
        let path = path_to(FileAccess::Write, url)?;
        Self::opening(class, &path, false, true).writing(&path)
    }

    fn fileHandleForUpdatingURL_error(class: Class, url: Option<&NSURL>) -> Result<Retained<Self>> {
        let path = path_to(FileAccess::Write, url)?;
        Self::opening(class, &path, true, true).writing(&path)
    }

    pub fn fileHandleWithStandardInput() -> &'static NSFileHandle {
        shared!(NSFileHandle = NSFileHandle::of(libc::STDIN_FILENO, false))
    }

    pub fn fileHandleWithStandardOutput() -> &'static NSFileHandle {
        shared!(NSFileHandle = NSFileHandle::of(libc::STDOUT_FILENO, false))
    }

    pub fn fileHandleWithStandardError() -> &'static NSFileHandle {
        shared!(NSFileHandle = NSFileHandle::of(libc::STDERR_FILENO, false))
    }

    pub fn fileHandleWithNullDevice() -> &'static NSFileHandle {
        shared!(NSFileHandle = NullFileHandle::new().cast())
    }

    pub fn fileDescriptor(&self) -> RawFd {
        self.ivars().descriptor.load(Acquire)
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}

#[methods]
impl NSFileHandle {
    fn readDataToEndOfFileAndReturnError(&self) -> Result<Retained<NSData>> {
        self.failing(FileAccess::Read, |file| read_up_to(file, usize::MAX))
    }

    fn readDataUpToLength_error(&self, length: usize) -> Result<Retained<NSData>> {
        self.failing(FileAccess::Read, |file| read_up_to(file, length))
    }

    fn writeData_error(&self, data: Option<&NSData>) -> Result<()> {
        self.failing(FileAccess::Write, |mut file| {
            file.write_all(data.map_or(&[], NSData::as_bytes))
        })
    }

    fn getOffset_error(&self, offset: MarkedOut<u64>) -> Result<()> {
        self.failing(FileAccess::Read, |mut file| file.stream_position())
            .map(|found| offset.set(found))
    }

    fn seekToEndReturningOffset_error(&self, offset: MarkedOut<u64>) -> Result<()> {
        self.failing(FileAccess::Read, |mut file| file.seek(SeekFrom::End(0)))
            .map(|found| offset.set(found))
    }

    fn seekToOffset_error(&self, offset: u64) -> Result<()> {
        self.failing(FileAccess::Read, |mut file| {
            file.seek(SeekFrom::Start(offset))
        })
        .map(drop)
    }

    fn truncateAtOffset_error(&self, offset: u64) -> Result<()> {
        self.failing(FileAccess::Write, |file| truncate(file, offset))
    }

    fn synchronizeAndReturnError(&self) -> Result<()> {
        self.failing(FileAccess::Write, synchronize)
    }

    pub fn closeAndReturnError(&self) -> Result<()> {
        self.close()
            .map_err(|error| cocoa_error(FileAccess::Write, &error))
    }

    /// The rest of a file, or what a channel has now.
    fn availableData(&self) -> Retained<NSData> {
        self.raising("availableData", |file| match file.metadata()?.is_file() {
            true => read_up_to(file, usize::MAX),
            false => read_some(file).map(NSData::from_vec),
        })
    }

    fn readDataToEndOfFile(&self) -> Retained<NSData> {
        self.readDataOfLength(usize::MAX)
    }

    pub fn readDataOfLength(&self, length: usize) -> Retained<NSData> {
        self.raising("readDataOfLength:", |file| read_up_to(file, length))
    }

    pub fn writeData(&self, data: Option<&NSData>) {
        self.raising("writeData:", |mut file| {
            file.write_all(data.map_or(&[], NSData::as_bytes))
        });
    }

    fn offsetInFile(&self) -> u64 {
        self.raising("offsetInFile", |mut file| file.stream_position())
    }

    fn seekToEndOfFile(&self) -> u64 {
        self.raising("seekToEndOfFile", |mut file| file.seek(SeekFrom::End(0)))
    }

    fn seekToFileOffset(&self, offset: u64) {
        self.raising("seekToFileOffset:", |mut file| {
            file.seek(SeekFrom::Start(offset))
        });
    }

    fn truncateFileAtOffset(&self, offset: u64) {
        self.raising("truncateFileAtOffset:", |file| truncate(file, offset));
    }

    fn synchronizeFile(&self) {
        self.raising("synchronizeFile", synchronize);
    }

    fn closeFile(&self) {
        _ = self.closeAndReturnError();
    }
}

/// It has no descriptor. Each operation is given an empty file, which is then forgotten.
#[class(NSFileHandle, name = "_NSNullFileHandle")]
struct NullFileHandle;
