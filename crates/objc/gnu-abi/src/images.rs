//! The images that hold GCC's code. They are never unloaded, since their classes cannot be.
//!
//! [`IMAGES`] is under the runtime lock.

use std::ops::Range;
use std::sync::Arc;

use objrun_runtime::internals::{
    Images, LoadedObject, Locked, ObjcImage, Runtime, Segment, image_containing,
};

static IMAGES: Locked<Images> = Locked::new(Images::new());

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
pub fn containing(runtime: &Runtime, address: usize) -> Option<&Arc<ObjcImage>> {
    image_containing(IMAGES.get(runtime), address)
}

/// Which executable or shared library holds `address`.
pub(crate) fn position_of(objects: &[LoadedObject], address: usize) -> Option<usize> {
    let holds = |segment: &Segment| segment.addresses.contains(&address);
    (objects.iter()).position(|object| object.segments().iter().any(holds))
}

/// Lists the image that holds `module`, and says whether it is the first.
pub(crate) fn insert(runtime: &mut Runtime, image: Arc<ObjcImage>, module: usize) -> bool {
    let is_first = IMAGES.get(runtime).is_empty();
    // An image that `objrun cc --native` linked is known already.
    if image_containing(&runtime.images, module).is_none() {
        runtime.images.push(image.clone());
    }
    IMAGES.get_mut(runtime).push(image);
    is_first
}
