//! What a class library is told as GCC's modules are read.

use std::ffi::c_void;

use objrun_runtime::Class;
use objrun_runtime::internals::{LoadedObject, ObjcImage, Runtime, Slot};

use crate::metadata::Members;

/// A class library that shares NSObject with the runtime, and is told how its reading goes.
pub trait ClassLibrary {
    /// An image is about to run its first Objective-C. No lock is held.
    fn image_added(object: &LoadedObject, image: &ObjcImage);

    /// What an image must use in place of the symbol of this name, if anything.
    fn replacement(name: &[u8], image: &ObjcImage) -> Option<*const ()>;

    /// Whether an Apple-ABI image is part of the library, and so of no bundle that needs it.
    fn owns(image: &ObjcImage) -> bool;

    /// Offers the members of a class that is called NSObject. Says whether they were taken into
    /// the runtime's; if not, it is some other root class, and takes the name for itself.
    fn merge_root(runtime: &mut Runtime, root: &Members) -> bool;

    /// A class has been entered under its name. Its categories come next.
    fn class_added(runtime: &mut Runtime, class: Class);
}

type LoadCallback = extern "C-unwind" fn(Class, *const c_void);

/// NSBundle sets this to learn which classes a bundle brings.
#[unsafe(no_mangle)]
pub static _objc_load_callback: Slot<Option<LoadCallback>> = Slot::new(None);
