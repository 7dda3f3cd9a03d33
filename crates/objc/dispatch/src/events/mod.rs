//! What the kernel reports: deadlines, ready descriptors, changed files, ended processes and signals.
//!
//! Each kind is watched once for the whole process, by a thread that starts on first use. A callback
//! runs on that thread, so it must only pass work on. Dropping a request withdraws it, though its
//! callback may already be about to run.
//!
//! Locks are taken in the order [`files`] or [`process`], [`poller`], [`timer`], `private`.

pub mod files;
pub mod measure;
mod native_signals;
pub mod poller;
mod private;
pub mod process;
mod signal_counts;
pub mod signals;
pub mod timer;

pub use private::Private;
