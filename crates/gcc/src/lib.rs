//! Stands in for GCC's Objective-C runtime, as a thin reader over the one class model.
//!
//! | Module | Holds |
//! |---|---|
//! | [`metadata`], [`module`] | What GCC wrote, and its reading |
//! | `send`, [`lookup`] | `objc_msg_lookup`, what it does on a miss, and classes by name |
//! | [`selectors`] | Typed selectors |
//! | [`crossing`] | Calls between GCC's code and Apple-ABI code |
//! | [`imports`], [`variants`] | Functions that both runtimes have, with different meanings |
//! | [`images`], [`preload`] | The files that hold GCC's code, and how a program comes by ours |
//! | [`encoding`], `threads`, `memory`, `object` | The rest of GCC's public headers |
//!
//! GCC's exceptions are the runtime's own. This crate has no lock but the runtime's.

pub mod crossing;
pub mod encoding;
pub mod images;
pub mod imports;
pub mod lookup;
mod memory;
pub mod metadata;
pub mod module;
mod object;
pub mod preload;
pub mod selectors;
mod send;
mod threads;
pub mod variants;

use objrun_runtime::Class;
use objrun_runtime::image::Image;
use objrun_runtime::image::elf::objects::LoadedObject;
use objrun_runtime::metadata::{MethodList, ProtocolList};
use objrun_runtime::state::Runtime;

/// A class library that shares NSObject with the runtime, and is told how its reading goes.
pub trait Library {
    /// An image is about to run its first Objective-C. No lock is held.
    fn image_added(object: &LoadedObject, image: &Image);

    /// What an image must use in place of the symbol of this name, if anything.
    fn replacement(name: &[u8], image: &Image) -> Option<*const ()>;

    /// Whether an Apple-ABI image is part of the library, and so of no bundle that needs it.
    fn owns(image: &Image) -> bool;

    /// Offers the members of a class that is called NSObject. Says whether they were taken into
    /// the runtime's; if not, it is some other root class, and takes the name for itself.
    fn merge_root(runtime: &mut Runtime, root: &Members) -> bool;

    /// A class has been entered under its name. Its categories come next.
    fn class_added(runtime: &mut Runtime, class: Class);
}

/// What a class brings, in the runtime's own form.
pub struct Members {
    pub instance_methods: MethodList,
    pub class_methods: MethodList,
    pub protocols: ProtocolList,
}
