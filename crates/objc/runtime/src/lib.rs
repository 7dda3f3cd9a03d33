//! The Objective-C runtime: Apple's ABI and behaviour, for Mach-O and native programs.
//!
//! | Who | Uses |
//! |---|---|
//! | Dispatch and libSystem | This page's types, starting at [`declare_class!`]; at need, [`ffi`] and [`encoding`] |
//! | The program that stands in for Darwin | [`host`] |
//! | A reader of another compiler's metadata | [`internals`] |
//!
//! # Inside
//!
//! To follow a launch, start at `launch`. To follow a message, start at `arch/x86_64/send.rs`.
//!
//! | Module | Holds |
//! |---|---|
//! | `image`, `metadata` | What the compiler and linker wrote |
//! | `launch` | `_objc_init`, `map_images`, `read_images`, `load_images` |
//! | `class`, `protocol`, `selector` | The class model |
//! | `message` | Dispatch, caches, resolution and forwarding |
//! | `object`, `heap`, `blocks` | Allocation, counts, pools, weak references and the rest of ARC |
//! | `exceptions` | `@throw` and `@catch` |
//! | `builtin` | NSObject |
//! | `reflect` | The rest of `<objc/runtime.h>` |
//! | `declare` | Classes for the libraries that come with the runtime |
//! | `supplier` | How a framework supplies a missing class, method or invocation |
//! | `debugger` | What debuggers and heap tools read and call |
//! | `tables` | `NXHashTable` and `NXMapTable` |
//!
//! The C functions take handles, such as [`Class`] and [`Object`], whose validity is the caller's
//! promise. Rust code cannot make an invalid one without `unsafe`, so most of them are safe
//! functions. [`objrun_locks::Rank`] lists every lock, in the order in which they are taken.

mod arch;
mod blocks;
mod builtin;
mod class;
mod debugger;
mod declare;
pub mod encoding;
mod exceptions;
pub mod ffi;
mod fork;
mod heap;
pub mod host;
mod image;
pub mod internals;
#[cfg(debug_assertions)]
mod invariants;
mod launch;
mod message;
mod metadata;
mod names;
mod object;
#[doc(hidden)]
pub mod options;
mod protocol;
mod reflect;
#[doc(hidden)]
pub mod report;
mod selector;
mod state;
mod supplier;
mod support;
mod tables;
mod thread;

pub use self::class::Class;
pub use self::declare::*;
pub use self::message::Imp;
pub use self::object::pool::autoreleasepool;
pub use self::object::{Id, Object};
pub use self::protocol::Protocol;
pub use self::selector::{Sel, SelRef};
pub use self::supplier::{InvocationMaker, Missing, Supplier};
pub use self::support::ffi::Text;
