//! Gives a path to a C caller, in its buffer or in a new block.

use crate::prelude::*;

darwin! { usize: PATH_MAX = 1024 }

/// Runs `find`, and gives its path in `buffer` or else in a new block. `find` gives the host's block.
pub fn found_path(buffer: Ptr<u8>, find: impl FnOnce() -> Ptr<u8>) -> Ptr<u8> {
    status(|| {
        // On its way to success glibc may leave `errno` set.
        let found = errno::preserved(|| check(find()))?;
        let stored = match found.text().bytes() {
            path if buffer.is_null() => Ptr::duplicate(path),
            path => store_path(path, buffer),
        };
        found.free_private();
        stored
    })
}

/// Stores a path in the caller's buffer, which has Darwin's `PATH_MAX`: a quarter of the host's.
pub fn store_path(path: &[u8], buffer: Ptr<u8>) -> Result<Ptr<u8>> {
    require(path.len() < PATH_MAX, libc::ENAMETOOLONG)?;
    require(!buffer.is_null(), libc::EFAULT)?;
    buffer.copy_text(path, PATH_MAX);
    Ok(buffer)
}
