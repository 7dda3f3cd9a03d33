//! The one order in which objrun's locks are taken, and its check.
//!
//! Two threads deadlock when each holds a lock that the other wants. That cannot happen if all of
//! them take locks in one order, which is [`Rank`]. A deadlock also needs bad timing, so tests would
//! rarely show one. A debug build therefore keeps what each thread holds, and stops at the first
//! lock that is taken out of order, even with one thread. A release build keeps and checks nothing.
//!
//! The order binds objrun's code. What a program does under one of these locks, in its own `-retain`
//! or in a signal handler, is beyond it: see [`calling_program`].

#![forbid(unsafe_code)]

mod held;
mod mutex;
mod order;

pub use held::{Held, Ranked, calling_program, in_signal_handler};
pub use mutex::{Guard, Mutex};
pub use order::Rank;
