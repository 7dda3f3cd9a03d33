//! Whether the process has the layer: the library through which Apple-ABI code links Base.

use objrun_runtime::internals::{ObjcImage, Slot};

/// An address in the layer, or zero.
static PLACE: Slot<usize> = Slot::new(0);

pub fn is(image: &ObjcImage) -> bool {
    image.contains(PLACE.get())
}

pub fn note_place(address: usize) {
    PLACE.set(address);
}
