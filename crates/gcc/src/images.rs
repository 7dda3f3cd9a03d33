//! The images that hold GCC's code. They are never unloaded, since their classes cannot be.
//!
//! [`IMAGES`] is under the runtime lock.

use std::ops::Range;
use std::sync::Arc;

use objrun_runtime::image::elf::objects::{LoadedObject, closure, dependencies, loaded_objects};
use objrun_runtime::image::{self, Image, Sections, elf};
use objrun_runtime::state::{self, Locked, Runtime};
use objrun_runtime::{fatal, inform_if, object};

use crate::{Library, crossing, imports, lookup, send, variants};

static IMAGES: Locked<image::Images> = Locked::new(image::Images::new());

/// The code of the first one, which is usually the class library.
pub(crate) fn library_code(runtime: &Runtime) -> Option<Range<usize>> {
    let first = IMAGES.get(runtime).first()?;
    // An image that `objrun cc --native` linked is listed apart, and has code of both kinds.
    (runtime.images.iter()).find(|image| Arc::ptr_eq(image, first))?;
    let mut segments = first.segments.iter();
    let code = segments.find(|segment| segment.protection & libc::PROT_EXEC != 0)?;
    Some(code.addresses.clone())
}

/// The image of GCC's that holds `address`.
pub fn containing(runtime: &Runtime, address: usize) -> Option<&Arc<Image>> {
    image::containing(IMAGES.get(runtime), address)
}

/// Which executable or shared library holds `address`.
pub(crate) fn position_of(objects: &[LoadedObject], address: usize) -> Option<usize> {
    let holds = |segment: &image::Segment| segment.addresses.contains(&address);
    (objects.iter()).position(|object| object.segments().iter().any(holds))
}

/// Readies the image that holds a module, and says whether it is new.
pub(crate) fn add<L: Library>(module: usize) -> bool {
    if containing(&state::lock(), module).is_some() {
        return false;
    }
    let all = loaded_objects();
    let position = position_of(&all, module).expect("a module is part of an image");
    let (object, launched) = (all[position], closure(&dependencies(&all), 0));
    let image = Arc::new(elf::image_of(
        &object,
        launched[position],
        Sections::default(),
    ));
    let path = image.path();
    inform_if!(PRINT_IMAGES, "IMAGES: loading image for {path} (GCC)\n");
    // GCC's header has `object_getClass` in line, as a plain load.
    if !object::require_raw_isa("code built by GCC is loaded") {
        fatal!(
            "{path} was built by GCC, and cannot read the objects that this program has already \
             made. Link the program with it, or set OBJC_DISABLE_NONPOINTER_ISA=YES."
        );
    }
    L::image_added(&object, &image);
    imports::rebind(&object, &image, |name| {
        (L::replacement(name, &image).or_else(|| variants::replacement(name)))
            .or_else(|| send::outpost(name, module))
    });

    let mut runtime = state::lock();
    let is_first = IMAGES.get(&runtime).is_empty();
    // An image that `objrun cc --native` linked is known already.
    if image::containing(&runtime.images, module).is_none() {
        runtime.images.push(image.clone());
    }
    IMAGES.get_mut(&mut runtime).push(image);
    if is_first {
        crate::object::define_classes(&mut runtime);
        drop(runtime);
        lookup::serve_forwarding();
        crossing::watch_for_apple_code::<L>();
    }
    true
}
