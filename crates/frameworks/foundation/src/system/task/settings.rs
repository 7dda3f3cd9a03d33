//! What a task is told before its launch, and the starting of a child by that.

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use rustix::fs::Access;
use rustix::process::Pid;

use crate::prelude::*;
use crate::program::Spawn;
use crate::system::file_status::may;

#[derive(Clone, Default)]
pub struct Settings {
    pub path: Option<Retained<NSString>>,
    pub arguments: Option<Retained<NSArray>>,
    pub environment: Option<Retained<NSDictionary>>,
    pub folder: Option<Retained<NSString>>,
    /// Each is a file handle or a pipe.
    pub standard: [Option<Id>; 3],
}

pub enum LaunchFailure {
    NoProgram(PathBuf),
    NoFolder(PathBuf),
    System(io::Error),
}

impl<E: Into<io::Error>> From<E> for LaunchFailure {
    fn from(error: E) -> Self {
        Self::System(error.into())
    }
}

fn c_string(text: impl Into<std::ffi::OsString>) -> io::Result<CString> {
    CString::new(text.into().into_vec()).map_err(|_| io::Error::from_raw_os_error(libc::EINVAL))
}

fn string_in(object: &AnyObject) -> PathBuf {
    match object.as_kind::<NSString>() {
        Some(string) => string.to_path(),
        None => raise!(
            NSInvalidArgumentException,
            "*** -[NSConcreteTask launch]: {object} is not a string"
        ),
    }
}

/// The handle that becomes one of the child's standard descriptors.
fn child_end(channel: &AnyObject, number: usize) -> Retained<NSFileHandle> {
    match channel.as_kind::<NSPipe>() {
        Some(pipe) if number == 0 => pipe.fileHandleForReading(),
        Some(pipe) => pipe.fileHandleForWriting(),
        None => channel.to_id().cast(),
    }
}

impl Settings {
    /// A copy above 2, so that putting one in place cannot overwrite another.
    fn descriptor(&self, number: usize) -> io::Result<Option<OwnedFd>> {
        // SAFETY: the kernel checks the number.
        let copy = |raw| rustix::io::fcntl_dupfd_cloexec(unsafe { BorrowedFd::borrow_raw(raw) }, 3);
        let Some(channel) = &self.standard[number] else {
            return Ok(copy(number as i32).ok());
        };
        let handle = child_end(channel, number);
        Ok(Some(match handle.fileDescriptor() {
            raw @ 0.. => copy(raw)?,
            _ if handle.is(&NSFileHandle::fileHandleWithNullDevice()) => {
                rustix::io::fcntl_dupfd_cloexec(
                    File::options().read(true).write(true).open("/dev/null")?,
                    3,
                )?
            }
            _ => return Err(io::Error::from_raw_os_error(libc::EBADF)),
        }))
    }

    pub fn start(&self, path: &NSString) -> Result<Pid, LaunchFailure> {
        let path = path.stringByExpandingTildeInPath().to_path();
        if !may(Access::EXEC_OK, &path) || path.is_dir() {
            return Err(LaunchFailure::NoProgram(path));
        }
        let folder = self
            .folder
            .as_ref()
            .map(|folder| folder.stringByExpandingTildeInPath().to_path());
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(LaunchFailure::NoFolder(folder.clone()));
        }
        let arguments = self
            .arguments
            .iter()
            .flat_map(|arguments| arguments.iter())
            .map(|each| string_in(&each));
        let arguments = [std::path::absolute(path)?]
            .into_iter()
            .chain(arguments)
            .map(c_string);
        let variables = self
            .environment
            .clone()
            .unwrap_or_else(|| NSProcessInfo::processInfo().environment());
        let variables = variables.iter().map(|(name, value)| {
            c_string(
                [name, value]
                    .map(|part| string_in(&part).into_os_string())
                    .join("=".as_ref()),
            )
        });
        let child = Spawn {
            arguments: &arguments.collect::<io::Result<Vec<_>>>()?,
            environment: &variables.collect::<io::Result<Vec<_>>>()?,
            folder: folder.map(c_string).transpose()?.as_deref(),
            standard: &[
                self.descriptor(0)?,
                self.descriptor(1)?,
                self.descriptor(2)?,
            ],
        }
        .start()?;
        Ok(Pid::from_raw(child).ok_or(io::ErrorKind::Other)?)
    }

    /// So that a reader sees the end when the child closes its own.
    pub fn close_child_ends(&self) {
        for (number, channel) in self.standard.iter().enumerate() {
            if let Some(pipe) = channel
                .as_ref()
                .filter(|channel| channel.isKindOfClass(NSPipe::CLASS))
            {
                _ = child_end(pipe, number).closeAndReturnError();
            }
        }
    }
}
