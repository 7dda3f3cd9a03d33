//! libdispatch, as C symbols that both Mach-O and native programs link to.
//!
//! Work flows down a tree: each [`queue`] admits its items in order and hands them to its target,
//! until a root gives them to a thread of a [`pool`] or to the [`main_thread`]. One [`monitor`]
//! thread waits for timers and descriptors. No thread exists before it has work.
//!
//! Locks are taken in the order source or group, then queue or monitor, then pool. None is held while the
//! program's code runs, or while one of its blocks is released.

mod apply;
mod block;
mod cancellable;
mod data;
mod events;
mod group;
pub mod main_thread;
mod monitor;
mod object;
mod once;
mod pool;
mod queue;
mod queue_api;
mod semaphore;
pub mod signals;
mod source;
mod time;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use block::BlockRef;
pub use object::{Object, PERMANENT};
pub use queue_api::Listener;

/// Something to run later, on another thread.
type Job = Box<dyn FnOnce() + Send>;

/// What a wait returns when its time is up.
const TIMED_OUT: isize = 49;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the program for a misuse that Apple's library traps too.
#[cold]
fn misuse(what: &str) -> ! {
    eprintln!("objrun: libdispatch: {what}");
    std::process::abort()
}
