//! `instrumentObjcMessageSends`: a line in `/tmp/msgSends-PID` for each message that is sent.
//!
//! Lines are written under the runtime lock.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::class::Class;
use crate::class::methods::Method;
use crate::support::ffi::Bool;
use crate::{inform, state};

static ON: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub(super) fn is_on() -> bool {
    ON.load(Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn instrumentObjcMessageSends(on: Bool) {
    let runtime = state::lock();
    if !ON.swap(on.get(), Relaxed) && on.get() {
        runtime.flush_all_caches();
    }
}

#[cold]
pub(super) fn write(class: Class, method: &Method) {
    let path = format!("/tmp/msgSends-{}", std::process::id());
    let line = format!(
        "{} {class} {} {}\n",
        class.sign(),
        method.owner,
        method.name
    );
    if let Err(error) = append(&path, &line) {
        ON.store(false, Relaxed);
        inform!("cannot log messages to {path}: {error}");
    }
}

/// It opens the file each time, since the program may close or reuse any descriptor.
fn append(path: &str, line: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.append(true).create(true).mode(0o600);
    let mut file = options
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)?;
    // Anyone can foresee the name, and put something there first.
    let found = file.metadata()?;
    // SAFETY: geteuid has no preconditions.
    if !found.is_file() || found.nlink() != 1 || found.uid() != unsafe { libc::geteuid() } {
        return Err(io::Error::other("it is not a plain file of this user's"));
    }
    file.write_all(line.as_bytes())
}
