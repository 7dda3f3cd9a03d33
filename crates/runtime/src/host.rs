//! For the program that hosts the runtime and stands in for the rest of Darwin.

pub use crate::heap::{free, owns, under_valgrind, usable_size};
pub use crate::launch::{_objc_init, set_notify_register};
pub use crate::options::OPTIONS;
