//! `<pthread.h>` and Darwin's other threading interfaces.
//!
//! A thread is glibc's, with a Darwin record beside it. Locks are futexes inside Darwin's own
//! structures, so its static initializers need no translation.

mod attributes;
pub mod cancel;
pub mod closing;
mod condition;
mod destructors;
mod exit;
pub mod futex;
mod keys;
mod lifecycle;
pub mod lock;
mod mutex;
mod properties;
mod rwlock;
mod semaphore;
pub mod state;
mod suspend;
pub mod thread;
mod ulock;
mod unfair;

use objrun_exports::Table;

pub use thread::initialize;

pub static TABLES: &[&Table] = &[
    &mutex::EXPORTS,
    &condition::EXPORTS,
    &rwlock::EXPORTS,
    &keys::EXPORTS,
    &lifecycle::EXPORTS,
    &attributes::EXPORTS,
    &properties::EXPORTS,
    &cancel::EXPORTS,
    &suspend::EXPORTS,
    &semaphore::EXPORTS,
    &unfair::EXPORTS,
    &ulock::EXPORTS,
];
