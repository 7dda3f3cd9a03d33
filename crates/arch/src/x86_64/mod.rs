//! x86-64, where Darwin and Linux both follow the System V ABI.

pub mod code;
pub mod frames;
pub mod object;
pub mod pages;
pub(crate) mod placement;
pub mod registers;
pub mod system;
pub mod target;
pub mod variadic;
