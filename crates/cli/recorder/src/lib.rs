//! Records which files and variables a build's tools consult, so that the build can be cached.
//!
//! A compiler's own list of dependencies is not enough. It leaves out each header that was looked for
//! and absent, `.incbin`, configuration files, variables, and all that the linker reads. So the
//! driver preloads this crate, built as a small library, into every program of a build. There it
//! stands before the C library's calls that take a path, and appends to the log that [`LOG`] names.
//!
//! A record is an [`Event`], `+` or `-` for whether the file existed, a name and a zero byte. Each is
//! one write, so processes and threads need no lock.
//!
//! It has no dependencies, so that objrun's build script can compile it with `--cfg preloaded`.

#![no_std]

pub mod preloaded;

use core::ffi::CStr;

/// The variable that names the log.
pub const LOG: &CStr = c"OBJRUN_BUILD_LOG";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Event {
    /// Read a file, or asked about it.
    Consulted = b'c',
    /// Read the names in a folder.
    Listed = b'l',
    /// Made, changed or removed a file or a folder.
    Wrote = b'w',
    /// Read a variable.
    Variable = b'v',
    /// Set about running a program.
    Spawned = b'x',
    /// Is that program, and has this library in it.
    Started = b's',
}

impl Event {
    pub fn from_byte(byte: u8) -> Option<Event> {
        use Event::*;
        let all = [Consulted, Listed, Wrote, Variable, Spawned, Started];
        all.into_iter().find(|&event| event as u8 == byte)
    }
}
