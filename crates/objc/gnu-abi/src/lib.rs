//! Stands in for GCC's Objective-C runtime, as a thin reader over the one class model.
//!
//! | Module | Holds |
//! |---|---|
//! | [`metadata`], [`module`], `library` | What GCC wrote, its reading, and what a class library hears of that |
//! | `arch`, `near_copies`, [`lookup`] | `objc_msg_lookup`, its copies, and what it does on a miss |
//! | `classes`, [`selectors`] | Classes by name, and typed selectors |
//! | [`thunks`], `route` | Calls between GCC's code and Apple-ABI code |
//! | [`imports`], [`variants`] | Functions that both runtimes have, with different meanings |
//! | [`images`], `new_images`, [`preload`] | The files that hold GCC's code, and how a program comes by ours |
//! | [`encoding`], `threads`, `memory`, `object` | The rest of GCC's public headers |
//!
//! GCC's exceptions are the runtime's own. This crate has no lock but the runtime's.

mod arch;
mod classes;
pub mod encoding;
pub mod images;
pub mod imports;
mod library;
pub mod lookup;
mod memory;
pub mod metadata;
pub mod module;
mod near_copies;
mod new_images;
mod object;
pub mod preload;
mod route;
pub mod selectors;
mod threads;
pub mod thunks;
pub mod variants;

pub use library::ClassLibrary;
pub use metadata::Members;
