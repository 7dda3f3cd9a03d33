//! What a framework is written on: objects, messages and classes, in safe Rust.
//!
//! | To | Use |
//! |---|---|
//! | Borrow an object, own one, or watch one | [`AnyObject`] or [`Instance`], [`Retained`], [`Weak`] |
//! | Send a message | [`Message`] |
//! | Declare a class | [`declare_class!`](crate::declare_class), with [`method`] |
//! | Pass a type of your own | [`Plain`] |
//!
//! Ownership follows ARC: a selector's name says whether its result is retained, and these types
//! act on that. An Objective-C exception unwinds through Rust frames and runs their destructors.
//!
//! ```
//! use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
//!
//! use objrun_runtime::{Instance, Message, NSObject, declare_class, method};
//!
//! #[derive(Default)]
//! struct Counter(AtomicUsize);
//!
//! fn add(this: &Instance<Counter>, amount: usize) -> usize {
//!     this.0.fetch_add(amount, Relaxed) + amount
//! }
//!
//! declare_class!(Counter {
//!     name: c"Counter",
//!     superclass: NSObject,
//!     methods: [method(c"add:", add)],
//! });
//!
//! // SAFETY: that is the type of `-add:`.
//! static ADD: Message<(usize,), usize> = unsafe { Message::new(c"add:") };
//!
//! let counter = Instance::new(Counter(AtomicUsize::new(40)));
//! assert_eq!(ADD.send(counter.as_any(), (2,)), 42);
//! ```
//!
//! Nothing here holds a lock while it calls other code.

mod declare;
mod family;
mod method;
mod references;
mod send;
mod values;

pub use declare::{Declared, Instance, NSObject, expansion, register_classes, twin_named};
pub use method::{Method, method, uncounted};
pub use references::{AnyObject, ClassObject, ObjectType, Retained, Weak, autoreleasepool, throw};
pub use send::Message;
pub(crate) use values::for_each_arity;
pub use values::{Plain, Value};
