//! Asynchronous reading and writing.
//!
//! A [`Channel`] holds a policy and a share of an open file. Its operations pass the file's gate,
//! where barriers hold them, and then wait in a lane, which performs them in order a chunk at a time.
//! Gates and lanes are serial queues.

mod channel;
mod descriptor;
mod file;
mod lane;
mod operation;
mod single;

pub use channel::{Access, Channel, Cleanup};
pub use descriptor::Path;
pub use operation::{Delivery, Handler};
pub use single::{read, write};
