//! Copying, moving, linking and removing, with a delegate's say on each item.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, FileType, Mode, RenameFlags};
use rustix::io::Errno;

use crate::prelude::*;
use crate::system::extended_attributes as extended;
use crate::system::file_errors::{file_error_with, path_in, path_to};
use crate::system::file_status::FileStatus;
use crate::system::walk::{Visit, Walk, under};

#[protocol(NSObjectProtocol)]
pub trait NSFileManagerDelegate {
    #[optional]
    fn fileManager_shouldCopyItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldCopyItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldMoveItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldMoveItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldLinkItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldLinkItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldRemoveItemAtPath(&self, manager: &NSFileManager, item: &NSString) -> bool;
    #[optional]
    fn fileManager_shouldRemoveItemAtURL(&self, manager: &NSFileManager, item: &NSURL) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_copyingItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_copyingItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_movingItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_movingItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_linkingItemAtPath_toPath(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSString,
        to: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_linkingItemAtURL_toURL(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        from: &NSURL,
        to: &NSURL,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_removingItemAtPath(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        item: &NSString,
    ) -> bool;
    #[optional]
    fn fileManager_shouldProceedAfterError_removingItemAtURL(
        &self,
        manager: &NSFileManager,
        error: &NSError,
        item: &NSURL,
    ) -> bool;
}

/// What the deprecated methods send to their handler.
#[messages]
trait OperationHandler {
    #[optional]
    fn fileManager_willProcessPath(&self, manager: &NSFileManager, path: &NSString);
    #[optional]
    fn fileManager_shouldProceedAfterError(
        &self,
        manager: &NSFileManager,
        info: &NSDictionary,
    ) -> bool;
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Action {
    Copy,
    Move,
    Link,
    Remove,
}

/// Whom an operation asks.
#[derive(Clone, Copy)]
pub(super) enum Adviser<'a> {
    Nobody,
    Delegate(&'a NSFileManager, &'a AnyObject),
    Handler(&'a NSFileManager, &'a AnyObject),
}

/// One action on an item and all that is in it. A removal has no destination.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub action: Action,
    pub adviser: Adviser<'a>,
}

pub(in crate::system) fn rename_without_replacing(from: &Path, to: &Path) -> io::Result<()> {
    match rustix::fs::renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE) {
        // Some file systems lack the flag.
        Err(Errno::INVAL | Errno::NOSYS) if to.symlink_metadata().is_ok() => {
            Err(Errno::EXIST.into())
        }
        Err(Errno::INVAL | Errno::NOSYS) => fs::rename(from, to),
        result => Ok(result?),
    }
}

fn copy_metadata(status: &FileStatus, from: &Path, to: &Path) -> io::Result<()> {
    extended::copy(from, to)?;
    status.give_times_to(to)?;
    status.give_access_to(to)
}

/// Copies anything but a folder. It leaves no partial copy.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let status = FileStatus::of(from)?;
    let filled = match status.kind() {
        FileType::RegularFile => {
            let mut source = File::open(from)?;
            let mut copy = File::options()
                .write(true)
                .create_new(true)
                .mode(0o600)
                .open(to)?;
            io::copy(&mut source, &mut copy).map(drop)
        }
        FileType::Symlink => Ok(std::os::unix::fs::symlink(from.read_link()?, to)?),
        kind => {
            let device = rustix::fs::makedev(status.0.stx_rdev_major, status.0.stx_rdev_minor);
            Ok(rustix::fs::mknodat(
                CWD,
                to,
                kind,
                Mode::RUSR | Mode::WUSR,
                device,
            )?)
        }
    };
    filled
        .and_then(|()| copy_metadata(&status, from, to))
        .inspect_err(|_| _ = fs::remove_file(to))
}

/// Whether copying a folder there would never end.
fn is_inside(place: &Path, folder: &Path) -> bool {
    let parent = std::path::absolute(place)
        .ok()
        .and_then(|place| place.parent()?.canonicalize().ok());
    parent
        .zip(folder.canonicalize().ok())
        .is_some_and(|(parent, folder)| parent.starts_with(folder))
}

/// A final slash would make the kernel follow a link.
fn without_final_slash(path: &Path) -> &Path {
    use std::os::unix::ffi::OsStrExt;
    let mut bytes = path.as_os_str().as_bytes();
    while let [rest @ .., b'/'] = bytes
        && !rest.is_empty()
    {
        bytes = rest;
    }
    Path::new(std::ffi::OsStr::from_bytes(bytes))
}

impl Operation<'_> {
    pub fn unattended(action: Action) -> Self {
        Self {
            action,
            adviser: Adviser::Nobody,
        }
    }

    pub fn run(self, from: &Path, to: &Path) -> Result<()> {
        let (from, to) = (without_final_slash(from), without_final_slash(to));
        if !self.is_allowed(from, to) {
            return Ok(());
        }
        let is_folder = match FileStatus::of(from) {
            Ok(status) => status.is_folder(),
            Err(error) => {
                let access = match self.action {
                    Action::Copy | Action::Link => FileAccess::Read,
                    Action::Move | Action::Remove => FileAccess::Write,
                };
                return self.survive(self.error(access, &error, from, to), from, to);
            }
        };
        match self.action {
            Action::Move => self.move_item(from, to),
            _ if !is_folder => self.check(self.do_file(from, to), from, to),
            // std's way cannot be led astray by a link that appears meanwhile, and has no limit of depth.
            Action::Remove if matches!(self.adviser, Adviser::Nobody) => {
                self.check(fs::remove_dir_all(from), from, to)
            }
            Action::Copy | Action::Link if is_inside(to, from) => {
                self.check(Err(Errno::INVAL.into()), from, to)
            }
            _ => self.do_tree(from, to),
        }
    }

    fn move_item(self, from: &Path, to: &Path) -> Result<()> {
        match rename_without_replacing(from, to) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                if to.symlink_metadata().is_ok() {
                    return self.check(Err(Errno::EXIST.into()), from, to);
                }
                // Nobody is asked, since an item that was not copied would be lost.
                let remove = |path| Self::unattended(Action::Remove).run(path, path);
                let copied = Self::unattended(Action::Copy)
                    .run(from, to)
                    .inspect_err(|error| {
                        if error.code() != NSFileWriteFileExistsError {
                            _ = remove(to);
                        }
                    });
                copied
                    .and_then(|()| remove(from))
                    .or_else(|error| self.survive(error, from, to))
            }
            result => self.check(result, from, to),
        }
    }

    fn do_tree(self, source: &Path, destination: &Path) -> Result<()> {
        if let Err(error) = self.begin_folder(destination) {
            return self.check(Err(error), source, destination);
        }
        let mut walk = Walk::inside(source);
        // The last item that was spared, which keeps the folders above it.
        let mut spared: Option<PathBuf> = None;
        while let Some((item, visit)) = walk.next() {
            let (from, to) = (under(source, &item), under(destination, &item));
            let result = match visit {
                Visit::File | Visit::Folder if !self.is_allowed(&from, &to) => {
                    walk.skip_folder();
                    spared = Some(item);
                    continue;
                }
                Visit::File => self.do_file(&from, &to),
                Visit::Folder => self
                    .begin_folder(&to)
                    .inspect_err(|_| _ = walk.skip_folder()),
                Visit::FolderEnd if self.action != Action::Remove => {
                    FileStatus::of(&from).and_then(|status| copy_metadata(&status, &from, &to))
                }
                Visit::FolderEnd
                    if spared
                        .as_ref()
                        .is_some_and(|spared| spared.starts_with(&item)) =>
                {
                    Ok(())
                }
                Visit::FolderEnd => fs::remove_dir(&from),
                Visit::Unreadable(error) => Err(error),
            };
            self.check(result, &from, &to)?;
        }
        Ok(())
    }

    fn begin_folder(self, to: &Path) -> io::Result<()> {
        match self.action {
            Action::Remove => Ok(()),
            _ => fs::DirBuilder::new().mode(0o700).create(to),
        }
    }

    fn do_file(self, from: &Path, to: &Path) -> io::Result<()> {
        match self.action {
            Action::Remove => fs::remove_file(from),
            Action::Link if !from.is_symlink() => fs::hard_link(from, to),
            _ => copy_file(from, to),
        }
    }

    fn error(
        self,
        access: FileAccess,
        error: &io::Error,
        from: &Path,
        to: &Path,
    ) -> Retained<NSError> {
        let variant = NSArray::of([string!("{:?}", self.action).cast()]);
        let (source, destination) = (NSString::from_path(from), NSString::from_path(to));
        let info: [(&NSString, &AnyObject); 3] = [
            (ns!("NSUserStringVariant"), &variant),
            (ns!("NSSourceFilePathErrorKey"), &source),
            (ns!("NSDestinationFilePath"), &destination),
        ];
        let info = if self.action == Action::Remove {
            &info[..1]
        } else {
            &info
        };
        file_error_with(access.cocoa_code(error), from, error, info)
    }

    fn check(self, result: io::Result<()>, from: &Path, to: &Path) -> Result<()> {
        result.or_else(|error| {
            self.survive(self.error(FileAccess::Write, &error, from, to), from, to)
        })
    }

    /// A delegate that has both forms of a method gets the one with URLs.
    fn is_allowed(self, from: &Path, to: &Path) -> bool {
        let (manager, delegate) = match self.adviser {
            Adviser::Nobody => return true,
            Adviser::Delegate(manager, delegate) => (manager, delegate),
            Adviser::Handler(manager, handler) => {
                handler.fileManager_willProcessPath(manager, &NSString::from_path(from));
                return true;
            }
        };
        let ([from_url, to_url], [from, to]) = (
            &[from, to].map(NSURL::from_path),
            &[from, to].map(NSString::from_path),
        );
        let answer = match self.action {
            Action::Copy => (delegate
                .fileManager_shouldCopyItemAtURL_toURL(manager, from_url, to_url))
            .or_else(|| delegate.fileManager_shouldCopyItemAtPath_toPath(manager, from, to)),
            Action::Move => (delegate
                .fileManager_shouldMoveItemAtURL_toURL(manager, from_url, to_url))
            .or_else(|| delegate.fileManager_shouldMoveItemAtPath_toPath(manager, from, to)),
            Action::Link => (delegate
                .fileManager_shouldLinkItemAtURL_toURL(manager, from_url, to_url))
            .or_else(|| delegate.fileManager_shouldLinkItemAtPath_toPath(manager, from, to)),
            Action::Remove => (delegate.fileManager_shouldRemoveItemAtURL(manager, from_url))
                .or_else(|| delegate.fileManager_shouldRemoveItemAtPath(manager, from)),
        };
        answer.unwrap_or(true)
    }

    /// Fails, unless the adviser says to go on.
    fn survive(self, error: Retained<NSError>, from: &Path, to: &Path) -> Result<()> {
        let answer = match self.adviser {
            Adviser::Nobody => None,
            Adviser::Delegate(manager, delegate) => {
                self.ask_after(&error, manager, delegate, [from, to])
            }
            Adviser::Handler(manager, handler) => {
                let [from, to] = [from, to].map(NSString::from_path);
                let entries = [
                    (ns!("Error"), error.localizedDescription()),
                    (ns!("Path"), from),
                    (ns!("ToPath"), to),
                ];
                let count = if self.action == Action::Remove { 2 } else { 3 };
                let entries = entries
                    .into_iter()
                    .take(count)
                    .map(|(key, value)| (key.to_id(), value.cast()));
                handler.fileManager_shouldProceedAfterError(manager, &NSDictionary::of(entries))
            }
        };
        if answer == Some(true) {
            Ok(())
        } else {
            Err(error)
        }
    }

    fn ask_after(
        self,
        error: &NSError,
        manager: &NSFileManager,
        delegate: &AnyObject,
        paths: [&Path; 2],
    ) -> Option<bool> {
        let ([from_url, to_url], [from, to]) = (
            &paths.map(NSURL::from_path),
            &paths.map(NSString::from_path),
        );
        match self.action {
            Action::Copy => (delegate.fileManager_shouldProceedAfterError_copyingItemAtURL_toURL(
                manager, error, from_url, to_url,
            ))
            .or_else(|| {
                delegate.fileManager_shouldProceedAfterError_copyingItemAtPath_toPath(
                    manager, error, from, to,
                )
            }),
            Action::Move => (delegate.fileManager_shouldProceedAfterError_movingItemAtURL_toURL(
                manager, error, from_url, to_url,
            ))
            .or_else(|| {
                delegate.fileManager_shouldProceedAfterError_movingItemAtPath_toPath(
                    manager, error, from, to,
                )
            }),
            Action::Link => (delegate.fileManager_shouldProceedAfterError_linkingItemAtURL_toURL(
                manager, error, from_url, to_url,
            ))
            .or_else(|| {
                delegate.fileManager_shouldProceedAfterError_linkingItemAtPath_toPath(
                    manager, error, from, to,
                )
            }),
            Action::Remove => (delegate
                .fileManager_shouldProceedAfterError_removingItemAtURL(manager, error, from_url))
            .or_else(|| {
                delegate
                    .fileManager_shouldProceedAfterError_removingItemAtPath(manager, error, from)
            }),
        }
    }
}

impl NSFileManager {
    fn operate(&self, action: Action, from: &Path, to: &Path) -> Result<()> {
        let delegate = self.delegate();
        let adviser = delegate.as_ref().map_or(Adviser::Nobody, |delegate| {
            Adviser::Delegate(self, delegate)
        });
        Operation { action, adviser }.run(from, to)
    }

    fn operate_on_urls(&self, action: Action, from: &NSURL, to: &NSURL) -> Result<()> {
        self.operate(
            action,
            &path_to(FileAccess::Read, Some(from))?,
            &path_to(FileAccess::Write, Some(to))?,
        )
    }

    fn operate_with(
        &self,
        handler: Option<&AnyObject>,
        action: Action,
        from: Option<&NSString>,
        to: Option<&NSString>,
    ) -> bool {
        let adviser = handler.map_or(Adviser::Nobody, |handler| Adviser::Handler(self, handler));
        Operation { action, adviser }
            .run(&path_in(from), &path_in(to))
            .is_ok()
    }
}

#[methods]
impl NSFileManager {
    pub fn copyItemAtPath_toPath_error(&self, from: &NSString, to: &NSString) -> Result<()> {
        self.operate(Action::Copy, &from.to_path(), &to.to_path())
    }

    pub fn moveItemAtPath_toPath_error(&self, from: &NSString, to: &NSString) -> Result<()> {
        self.operate(Action::Move, &from.to_path(), &to.to_path())
    }

    fn linkItemAtPath_toPath_error(&self, from: &NSString, to: &NSString) -> Result<()> {
        self.operate(Action::Link, &from.to_path(), &to.to_path())
    }

    pub fn removeItemAtPath_error(&self, path: Option<&NSString>) -> Result<()> {
        path.map(NSString::to_path)
            .map_or(Ok(()), |path| self.operate(Action::Remove, &path, &path))
    }

    fn copyItemAtURL_toURL_error(&self, from: &NSURL, to: &NSURL) -> Result<()> {
        self.operate_on_urls(Action::Copy, from, to)
    }

    fn moveItemAtURL_toURL_error(&self, from: &NSURL, to: &NSURL) -> Result<()> {
        self.operate_on_urls(Action::Move, from, to)
    }

    fn linkItemAtURL_toURL_error(&self, from: &NSURL, to: &NSURL) -> Result<()> {
        self.operate_on_urls(Action::Link, from, to)
    }

    fn removeItemAtURL_error(&self, url: Option<&NSURL>) -> Result<()> {
        let Some(url) = url else {
            return Ok(());
        };
        let path = url
            .to_path()
            .ok_or_else(|| NSError::cocoa(NSFileNoSuchFileError, &[(&NSURLErrorKey, url)]))?;
        self.operate(Action::Remove, &path, &path)
    }

    fn copyPath_toPath_handler(
        &self,
        from: Option<&NSString>,
        to: Option<&NSString>,
        handler: Option<&AnyObject>,
    ) -> bool {
        self.operate_with(handler, Action::Copy, from, to)
    }

    fn movePath_toPath_handler(
        &self,
        from: Option<&NSString>,
        to: Option<&NSString>,
        handler: Option<&AnyObject>,
    ) -> bool {
        self.operate_with(handler, Action::Move, from, to)
    }

    fn linkPath_toPath_handler(
        &self,
        from: Option<&NSString>,
        to: Option<&NSString>,
        handler: Option<&AnyObject>,
    ) -> bool {
        self.operate_with(handler, Action::Link, from, to)
    }

    fn removeFileAtPath_handler(
        &self,
        path: Option<&NSString>,
        handler: Option<&AnyObject>,
    ) -> bool {
        if let Some(path) =
            path.filter(|path| matches!(path.text().trim_end_matches('/'), "." | ".."))
        {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSFileManager removeFileAtPath:handler:]: attempt to remove '{path}'"
            );
        }
        self.operate_with(handler, Action::Remove, path, path)
    }
}
