//! Waiting for a file handle: on the run loop for a notification, or on a queue for a handler.
//!
//! A handle is kept while anything waits for it. Closing it ends every wait.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Arc;

use parking_lot::Mutex;

use super::read_some;
use crate::concurrency::dispatch::Source;
use crate::prelude::*;

string_constants! {
    NSFileHandleConnectionAcceptedNotification,
    NSFileHandleDataAvailableNotification,
    NSFileHandleReadCompletionNotification,
    NSFileHandleReadToEndOfFileCompletionNotification,
    NSFileHandleNotificationDataItem,
    NSFileHandleNotificationFileHandleItem,
    NSFileHandleNotificationMonitorModes,
}

#[block]
type Handler = fn(&NSFileHandle);

type HandlerSlot = Property<Option<Arc<(Retained<Handler>, Source)>>>;

#[derive(Default)]
pub(super) struct Background {
    /// Each is known by its number.
    waits: Mutex<Vec<(u64, Retained<RunLoopSource>)>>,
    readability: HandlerSlot,
    writeability: HandlerSlot,
}

impl Background {
    pub fn cancel(&self) {
        let waits = std::mem::take(&mut *self.waits.lock());
        waits
            .iter()
            .for_each(|(_, source)| source.invalidate_item());
        self.readability.set(None);
        self.writeability.set(None);
    }

    fn finish(&self, number: u64) {
        let finished = self
            .waits
            .lock()
            .extract_if(.., |wait| wait.0 == number)
            .next();
        finished.inspect(|(_, source)| source.invalidate_item());
    }
}

#[derive(Clone, Copy)]
enum Wait {
    Read,
    ReadToEnd,
    Accept,
    Data,
}

impl Wait {
    fn notification(self) -> &'static NSString {
        match self {
            Self::Read => &NSFileHandleReadCompletionNotification,
            Self::ReadToEnd => &NSFileHandleReadToEndOfFileCompletionNotification,
            Self::Accept => &NSFileHandleConnectionAcceptedNotification,
            Self::Data => &NSFileHandleDataAvailableNotification,
        }
    }

    /// Does what a readable file allows. `WouldBlock` means that there is more to wait for.
    fn proceed(
        self,
        file: &File,
        bytes: &mut Vec<u8>,
    ) -> io::Result<Option<Retained<NSFileHandle>>> {
        match self {
            Self::Data => {}
            Self::Read => *bytes = read_some(file)?,
            Self::ReadToEnd => match read_some(file)? {
                more if more.is_empty() => {}
                more => {
                    bytes.extend(more);
                    return Err(io::ErrorKind::WouldBlock.into());
                }
            },
            // SAFETY: it is asked for no address.
            Self::Accept => match unsafe {
                libc::accept4(
                    file.as_raw_fd(),
                    std::ptr::null_mut(),
                    std::ptr::null_mut(),
                    libc::SOCK_CLOEXEC,
                )
            } {
                connection @ 0.. => return Ok(Some(NSFileHandle::of(connection, true))),
                _ => return Err(io::Error::last_os_error()),
            },
        }
        Ok(None)
    }
}

impl NSFileHandle {
    /// A copy of the descriptor, which stays open until whatever watches it has let go.
    fn own_descriptor(&self, method: &str) -> OwnedFd {
        self.raising(method, File::try_clone).into()
    }

    fn wait_for(&self, wait: Wait, method: &str, modes: Option<&NSArray>) {
        static COUNT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        let number = COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let (handle, file, bytes) = (
            self.retained(),
            File::from(self.own_descriptor(method)),
            Mutex::new(Vec::new()),
        );
        let source = RunLoopSource::watching(file.as_raw_fd(), Readiness::READ, move |_| {
            let outcome = wait.proceed(&file, &mut bytes.lock());
            if !outcome
                .as_ref()
                .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
            {
                handle.ivars().background.finish(number);
                let bytes = std::mem::take(&mut *bytes.lock());
                handle.notify(wait, bytes, outcome);
            }
        });
        self.ivars()
            .background
            .waits
            .lock()
            .push((number, source.clone()));
        let run_loop = NSRunLoop::current();
        match modes {
            Some(modes) => modes
                .iter()
                .for_each(|mode| source.add_to(&run_loop, &mode.cast())),
            None => source.add_to(&run_loop, &NSDefaultRunLoopMode),
        }
    }

    fn notify(
        &self,
        wait: Wait,
        bytes: Vec<u8>,
        outcome: io::Result<Option<Retained<NSFileHandle>>>,
    ) {
        let mut info: Vec<(Id, Id)> = Vec::new();
        if let Wait::Read | Wait::ReadToEnd = wait {
            info.push((
                NSFileHandleNotificationDataItem.to_id(),
                NSData::from_vec(bytes).cast(),
            ));
        }
        match outcome {
            Ok(connection) => info.extend(connection.map(|handle| {
                (
                    NSFileHandleNotificationFileHandleItem.to_id(),
                    handle.cast(),
                )
            })),
            Err(error) => info.push((
                ns!("NSFileHandleError").to_id(),
                NSNumber::of(NSError::posix(&error).code()).cast(),
            )),
        }
        let info = (!info.is_empty()).then(|| NSDictionary::of(info));
        NSNotificationCenter::defaultCenter().postNotificationName_object_userInfo(
            Some(wait.notification()),
            Some(self),
            info.as_deref(),
        );
    }

    fn set_handler(
        &self,
        slot: fn(&Background) -> &HandlerSlot,
        readiness: Readiness,
        method: &str,
        handler: Option<&Handler>,
    ) {
        let watching = handler.map(|handler| {
            let (handle, descriptor) = (self.retained(), self.own_descriptor(method));
            let source = Source::of_descriptor(descriptor, readiness, move || {
                // It may have been taken away since the event.
                if let Some(current) = slot(&handle.ivars().background).get() {
                    autoreleasepool(|| current.0.call(&handle));
                }
            });
            Arc::new((handler.retained(), source))
        });
        slot(&self.ivars().background).set(watching);
    }
}

#[methods]
impl NSFileHandle {
    pub fn readInBackgroundAndNotifyForModes(&self, modes: Option<&NSArray>) {
        self.wait_for(Wait::Read, "readInBackgroundAndNotify", modes);
    }

    pub fn readToEndOfFileInBackgroundAndNotifyForModes(&self, modes: Option<&NSArray>) {
        self.wait_for(
            Wait::ReadToEnd,
            "readToEndOfFileInBackgroundAndNotify",
            modes,
        );
    }

    pub fn acceptConnectionInBackgroundAndNotifyForModes(&self, modes: Option<&NSArray>) {
        self.wait_for(Wait::Accept, "acceptConnectionInBackgroundAndNotify", modes);
    }

    pub fn waitForDataInBackgroundAndNotifyForModes(&self, modes: Option<&NSArray>) {
        self.wait_for(Wait::Data, "waitForDataInBackgroundAndNotify", modes);
    }

    fn readInBackgroundAndNotify(&self) {
        self.readInBackgroundAndNotifyForModes(None);
    }

    fn readToEndOfFileInBackgroundAndNotify(&self) {
        self.readToEndOfFileInBackgroundAndNotifyForModes(None);
    }

    fn acceptConnectionInBackgroundAndNotify(&self) {
        self.acceptConnectionInBackgroundAndNotifyForModes(None);
    }

    fn waitForDataInBackgroundAndNotify(&self) {
        self.waitForDataInBackgroundAndNotifyForModes(None);
    }

    fn readabilityHandler(&self) -> Option<Retained<Handler>> {
        Some(self.ivars().background.readability.get()?.0.clone())
    }

    fn setReadabilityHandler(&self, handler: Option<&Handler>) {
        self.set_handler(
            |all| &all.readability,
            Readiness::READ,
            "setReadabilityHandler:",
            handler,
        );
    }

    fn writeabilityHandler(&self) -> Option<Retained<Handler>> {
        Some(self.ivars().background.writeability.get()?.0.clone())
    }

    fn setWriteabilityHandler(&self, handler: Option<&Handler>) {
        self.set_handler(
            |all| &all.writeability,
            Readiness::WRITE,
            "setWriteabilityHandler:",
            handler,
        );
    }
}
