//! Whether the process has the layer: the library through which Apple-ABI code links Foundation.

use std::sync::OnceLock;

use objrun_runtime::internals::{LoadedObject, ObjcImage, Slot, loaded_objects};

/// An address in the layer, or zero.
static PLACE: Slot<usize> = Slot::new(0);

pub fn is(image: &ObjcImage) -> bool {
    image.contains(PLACE.get())
}

/// Whether the program expects Apple's Foundation, where that differs from Base.
pub fn is_loaded() -> bool {
    PLACE.get() != 0
}

pub fn note_place(address: usize) {
    PLACE.set(address);
}

/// Base's `+[NSObject initialize]` ignores `SIGPIPE`, and a Mac's does not. This is what came before.
static SIGPIPE: OnceLock<libc::sigaction> = OnceLock::new();

/// Whether the layer is being loaded along with Base. If it comes later, the program is one of
/// GNUstep's own, and counts on what Base does.
pub fn is_coming() -> bool {
    let is_layer = |object: &LoadedObject| {
        object
            .definition(c"__CFConstantStringClassReference")
            .is_some()
    };
    loaded_objects().iter().any(is_layer)
}

pub fn note_sigpipe() {
    // SAFETY: this only reads the disposition, into a structure for which zeros are valid.
    SIGPIPE.get_or_init(|| unsafe {
        let mut before = std::mem::zeroed();
        libc::sigaction(libc::SIGPIPE, std::ptr::null(), &mut before);
        before
    });
}

pub fn restore_sigpipe() {
    if let Some(before) = SIGPIPE.get() {
        // SAFETY: the disposition is one that the process had.
        unsafe { libc::sigaction(libc::SIGPIPE, before, std::ptr::null_mut()) };
    }
}
