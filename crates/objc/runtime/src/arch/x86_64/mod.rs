//! x86-64.

pub mod barrier;
pub mod entries;
pub mod handoff;
pub mod send;
pub mod text;
pub mod thread;
pub mod trampoline;
pub mod valgrind;
