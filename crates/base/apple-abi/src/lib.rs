//! The rules of Apple's ABI that several crates must agree on, though none may depend on another:
//! the Mach-O reader and planner, the runtime, libSystem, Foundation and the compiler driver.

#![forbid(unsafe_code)]

pub mod errors;
pub mod files;
pub mod image_order;
pub mod method_list;
pub mod signals;
pub mod translate;
pub mod version;
