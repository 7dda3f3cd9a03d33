//! What every layer uses.

pub mod block;
pub mod context;
pub mod dialect;
pub mod futex;
pub mod job;
pub mod per_process;
pub mod qos;
pub mod sys;
pub mod thread;
pub mod time;

use std::fmt::Display;
use std::io::Write;

/// Tells of a failure for which the call that caused it has no result.
#[cold]
pub fn report(what: impl Display) {
    _ = writeln!(std::io::stderr(), "objrun: libdispatch: {what}");
}

/// Stops the program, for a misuse that Apple's library traps too or when no work can go on.
#[cold]
pub fn fatal(what: impl Display) -> ! {
    report(what);
    std::process::abort()
}
