//! For the program that hosts the runtime and stands in for the rest of Darwin.

pub use crate::heap::{free, owns, under_valgrind, usable_size};
pub use crate::launch::start_with_loader;
pub use crate::options::OPTIONS;
