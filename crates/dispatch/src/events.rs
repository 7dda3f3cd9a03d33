//! The kernel's ways of making an event into a readable descriptor.

use std::ffi::{CString, c_int, c_long};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use libc::{EFD_CLOEXEC, EFD_NONBLOCK, pollfd, syscall};

use crate::misuse;

/// # Safety
/// `result` is an error, or a descriptor that a system call has just made.
unsafe fn opened(result: c_long) -> Option<File> {
    // SAFETY: a new descriptor, which nothing else owns.
    (result >= 0).then(|| unsafe { File::from_raw_fd(result as c_int) })
}

/// A counter that is readable while it is not zero.
pub struct Bell(File);

impl Bell {
    pub fn new() -> Self {
        // SAFETY: the call takes two integers and makes a descriptor.
        let file = unsafe { opened(syscall(libc::SYS_eventfd2, 0, EFD_CLOEXEC | EFD_NONBLOCK)) };
        Self(file.unwrap_or_else(|| misuse("no file descriptor is left")))
    }

    pub fn descriptor(&self) -> c_int {
        self.0.as_raw_fd()
    }

    /// Safe in a signal handler.
    pub fn ring(&self) {
        _ = (&self.0).write(&1u64.to_ne_bytes());
    }

    /// How often it has rung since the last call.
    pub fn silence(&self) -> usize {
        let mut count = [0; 8];
        _ = (&self.0).read(&mut count);
        usize::from_ne_bytes(count)
    }
}

pub fn poll(descriptors: &mut [pollfd], timeout: Option<Duration>) {
    // The kernel writes the time left back.
    let mut time = timeout.map(|time| [time.as_secs(), time.subsec_nanos().into()]);
    let time = time
        .as_mut()
        .map_or(std::ptr::null_mut(), |time| time.as_mut_ptr());
    // SAFETY: the array has the length given, and the time is null or laid out as a `timespec`.
    unsafe {
        syscall(
            libc::SYS_ppoll,
            descriptors.as_mut_ptr(),
            descriptors.len(),
            time,
            0usize,
            0usize,
        )
    };
}

pub fn wait_readable(fd: c_int) {
    poll(
        &mut [pollfd {
            fd,
            events: libc::POLLIN,
            revents: 0,
        }],
        None,
    );
}

/// Readable once the process has exited. None if it is already gone.
pub fn process_exit(process: c_int) -> Option<File> {
    // SAFETY: the call takes two integers and makes a descriptor.
    unsafe { opened(syscall(libc::SYS_pidfd_open, process, 0)) }
}

fn borrow(descriptor: c_int) -> ManuallyDrop<File> {
    // SAFETY: the program keeps a source's descriptor open until it is cancelled. We never close it.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

/// How many bytes a readable descriptor has: zero at its end, and one for a waiting connection.
pub fn readable_bytes(descriptor: c_int) -> usize {
    let mut file = borrow(descriptor);
    if let Some(metadata) = file.metadata().ok().filter(std::fs::Metadata::is_file) {
        return metadata
            .len()
            .saturating_sub(file.stream_position().unwrap_or(0)) as usize;
    }
    let mut count: c_int = 1;
    // SAFETY: this request stores one integer.
    unsafe { syscall(libc::SYS_ioctl, descriptor, libc::FIONREAD, &raw mut count) };
    count as usize
}

/// Changes to an open file, as `DISPATCH_VNODE_*` bits.
pub struct FileWatch {
    notifications: File,
    watched: c_int,
    size_and_links: (u64, u64),
}

impl FileWatch {
    pub fn new(watched: c_int) -> Option<Self> {
        use libc::{IN_ATTRIB, IN_CREATE, IN_DELETE, IN_MODIFY, IN_MOVE, IN_MOVE_SELF};
        let path = CString::new(format!("/proc/self/fd/{watched}")).ok()?;
        let events = IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MODIFY | IN_MOVE | IN_MOVE_SELF;
        // SAFETY: the first call makes a descriptor, and the second reads a C string.
        let notifications = unsafe {
            let file = opened(syscall(
                libc::SYS_inotify_init1,
                libc::IN_CLOEXEC | libc::IN_NONBLOCK,
            ))?;
            let watch = syscall(
                libc::SYS_inotify_add_watch,
                file.as_raw_fd(),
                path.as_ptr(),
                events,
            );
            (watch >= 0).then_some(file)?
        };
        Some(Self {
            notifications,
            watched,
            size_and_links: Self::measure(watched),
        })
    }

    fn measure(watched: c_int) -> (u64, u64) {
        let metadata = borrow(watched).metadata();
        metadata.map_or((0, 0), |metadata| (metadata.len(), metadata.nlink()))
    }

    pub fn descriptor(&self) -> c_int {
        self.notifications.as_raw_fd()
    }

    pub fn changes(&mut self) -> usize {
        const DELETE: usize = 1;
        const WRITE: usize = 2;
        const EXTEND: usize = 4;
        const ATTRIBUTES: usize = 8;
        const LINK: usize = 0x10;
        const RENAME: usize = 0x20;
        const HEADER: usize = size_of::<libc::inotify_event>();

        let mut buffer = [0; 4096];
        let length = self.notifications.read(&mut buffer).unwrap_or(0);
        let (size, links) = Self::measure(self.watched);
        let (old_size, old_links) = std::mem::replace(&mut self.size_and_links, (size, links));
        let (mut rest, mut changes) = (&buffer[..length], 0);
        while let Some((header, tail)) = rest.split_first_chunk::<HEADER>() {
            let [event, name_length] =
                [1, 3].map(|word| u32::from_ne_bytes(header.as_chunks().0[word]));
            changes |= match (event & libc::IN_ALL_EVENTS, name_length) {
                (libc::IN_MODIFY, 0) if size > old_size => WRITE | EXTEND,
                (libc::IN_MODIFY, 0) => WRITE,
                (libc::IN_ATTRIB, 0) if links == 0 => DELETE | LINK,
                (libc::IN_ATTRIB, 0) if links != old_links => LINK,
                (libc::IN_ATTRIB, 0) => ATTRIBUTES,
                (libc::IN_MOVE_SELF, _) => RENAME,
                // A folder is written when its entries change, but not when their contents do.
                (libc::IN_MODIFY | libc::IN_ATTRIB | 0, _) => 0,
                _ => WRITE,
            };
            rest = &tail[name_length as usize..];
        }
        changes
    }
}
