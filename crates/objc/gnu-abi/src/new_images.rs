//! What is done to an image before its code runs: one of GCC's, or an Apple-ABI one that joins them.
//!
//! No lock is held on entry.

use std::ffi::c_void;
use std::sync::Arc;

use objrun_runtime::ffi::objc_addLoadImageFunc;
use objrun_runtime::internals::{
    Sections, dependencies, dependency_closure, image_containing, image_of, loaded_objects,
    lock_runtime, require_raw_isa,
};
use objrun_runtime::{fatal, inform_if};

use crate::library::{_objc_load_callback, ClassLibrary};
use crate::{images, imports, lookup, near_copies, thunks, variants};

/// Readies the image that holds a module, and says whether it is new.
pub(crate) fn add<L: ClassLibrary>(module: usize) -> bool {
    if images::containing(&lock_runtime(), module).is_some() {
        return false;
    }
    let all = loaded_objects();
    let position = images::position_of(&all, module).expect("a module is part of an image");
    let (object, launched) = (all[position], dependency_closure(&dependencies(&all), 0));
    let image = Arc::new(image_of(&object, launched[position], Sections::default()));
    let path = image.path();
    inform_if!(PRINT_IMAGES, "IMAGES: loading image for {path} (GCC)\n");
    // GCC's header has `object_getClass` in line, as a plain load.
    if !require_raw_isa("code built by GCC is loaded") {
        fatal!(
            "{path} was built by GCC, and cannot read the objects that this program has already \
             made. Link the program with it, or set OBJC_DISABLE_NONPOINTER_ISA=YES."
        );
    }
    L::image_added(&object, &image);
    imports::rebind(&object, &image, |name| {
        (L::replacement(name, &image).or_else(|| variants::replacement(name)))
            .or_else(|| near_copies::replacement(name, module))
    });

    let mut runtime = lock_runtime();
    if images::insert(&mut runtime, image, module) {
        crate::object::define_classes(&mut runtime);
        drop(runtime);
        lookup::serve_forwarding();
        objc_addLoadImageFunc(Some(image_read::<L>));
    }
    true
}

extern "C-unwind" fn image_read<L: ClassLibrary>(header: *const c_void) {
    let runtime = lock_runtime();
    let Some(image) = image_containing(&runtime.images, header.addr()).cloned() else {
        return;
    };
    if images::containing(&runtime, header.addr()).is_some() {
        return;
    }
    let classes: Vec<_> = runtime.classes_of(&image).collect();
    drop(runtime);
    thunks::expect_apple_code();
    let objects = loaded_objects();
    if let Some(position) = images::position_of(&objects, header.addr()) {
        imports::rebind(&objects[position], &image, |name| {
            L::replacement(name, &image)
        });
    }
    if let Some(callback) = (_objc_load_callback.get()).filter(|_| !L::owns(&image)) {
        (classes.into_iter()).for_each(|class| callback(class, std::ptr::null()));
    }
}
