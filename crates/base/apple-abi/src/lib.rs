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

/// Whichever of the two is loaded second says this.
pub const TWO_FOUNDATIONS: &str = "a process can have only one Foundation, and this one needs both \
    objrun's and GNUstep Base. Build all of its Apple-ABI code with `objrun cc --native --gnustep`.";
