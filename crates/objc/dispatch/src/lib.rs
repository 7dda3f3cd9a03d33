//! libdispatch: a Rust library, and over it the C symbols that Mach-O and native programs link to.
//!
//! Work flows down a tree: each [`Queue`] admits its items in order and hands them to its target,
//! until a root gives them to a worker or to the [`main_thread`]. No thread or descriptor exists
//! before it is needed.
//!
//! Each layer uses only those below it.
//!
//! | Layer | Its job |
//! |---|---|
//! | `api` | The C calls, and the Objective-C [`Object`]s that programs hold |
//! | [`source`], [`io`] | Events and input and output, delivered on queues |
//! | [`Group`], [`Semaphore`], [`Data`], [`apply`] | Waiting, shared bytes and parallel loops |
//! | `queue` | Order, exclusion and classes of service |
//! | `pool`, [`main_thread`] | The threads that run jobs |
//! | [`events`] | What the kernel reports. libSystem's kqueue shares it. |
//! | `base` | System calls, time, threads, blocks and jobs |
//!
//! Locks are taken from the top layer down. None is held while the program's code runs, or while
//! one of its blocks is released.

mod api;
mod apply;
mod arch;
mod base;
mod data;
pub mod events;
mod group;
pub mod io;
pub mod main_thread;
mod pool;
mod queue;
mod semaphore;
pub mod source;

pub use api::classes::{DataObject, Permanent};
pub use api::debug::debug;
pub use api::object::{Created, Object};
pub use api::queue::Listener;
pub use apply::apply;
pub use base::block::{Block, BlockRef};
pub use base::dialect::{self, Dialect};
pub use base::job::Job;
pub use base::qos::Qos;
pub use base::time::{Clock, Deadline, Time};
pub use data::Data;
pub use events::signals;
pub use group::Group;
pub use pool::MOST_THREADS;
pub use queue::{Attributes, Options, Queue};
pub use semaphore::Semaphore;
