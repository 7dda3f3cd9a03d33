//! The Objective-C runtime: Apple's ABI and behaviour, for Mach-O and native programs.
//!
//! To follow a launch, start at [`launch`]. To follow a message, start at `arch/x86_64/send.rs`.
//!
//! | Module | Holds |
//! |---|---|
//! | [`image`], [`metadata`] | What the compiler and linker wrote |
//! | [`launch`] | `_objc_init`, `map_images`, `read_images`, `load_images` |
//! | [`class`], [`protocol`], [`selector`] | The class model |
//! | [`message`] | Dispatch, caches, resolution and forwarding |
//! | [`object`], [`heap`], [`blocks`] | Allocation, counts, pools, weak references and the rest of ARC |
//! | [`exceptions`] | `@throw` and `@catch` |
//! | [`builtin`] | NSObject |
//! | [`reflect`] | The rest of `<objc/runtime.h>` |
//! | `supplier` | How a framework supplies a missing class, method or invocation |
//! | `debugger` | What debuggers and heap tools read and call |
//! | `tables` | `NXHashTable` and `NXMapTable` |
//!
//! The C functions take handles, such as [`Class`] and [`Object`], whose validity is the caller's
//! promise. Rust code cannot make an invalid one without `unsafe`, so most of them are safe
//! functions. [`objrun_locks::Rank`] lists every lock, in the order in which they are taken.

mod arch;
pub mod blocks;
pub mod builtin;
pub mod class;
mod debugger;
pub mod encoding;
pub mod exceptions;
pub mod ffi;
mod fork;
mod framework;
pub mod heap;
pub mod host;
pub mod image;
#[cfg(debug_assertions)]
mod invariants;
pub mod launch;
pub mod message;
pub mod metadata;
mod names;
pub mod object;
pub mod options;
pub mod protocol;
pub mod reflect;
pub mod report;
pub mod selector;
pub mod state;
mod supplier;
pub mod support;
mod tables;
pub mod thread;

pub use self::class::Class;
pub use self::framework::*;
pub use self::message::Imp;
pub use self::object::{Id, Object};
pub use self::protocol::Protocol;
pub use self::selector::{Sel, SelRef};
pub use self::supplier::{InvocationMaker, Missing, Supplier};
pub use self::support::ffi::Text;
