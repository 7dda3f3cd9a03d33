//! The callbacks that a program or the runtime may register, to hear of images.

use std::ffi::{CStr, c_char};

use crate::error::{Error, Result};
use crate::image::Loaded;
use crate::state::State;

/// The Objective-C runtime's `map_images`, `load_images` and `unmap_image`.
#[derive(Clone, Copy)]
pub struct ObjcCallbacks {
    pub mapped: unsafe extern "C-unwind" fn(u32, *const *const c_char, *const *const ()),
    pub init: ObjcImageCallback,
    pub unmapped: ObjcImageCallback,
}

pub type ObjcImageCallback = unsafe extern "C-unwind" fn(*const c_char, *const ());

/// Takes an image's header and slide.
pub type ImageCallback = extern "C-unwind" fn(u64, u64);

/// Takes an image's header and path, and whether it can be unloaded.
pub type LoadCallback = extern "C-unwind" fn(u64, *const c_char, bool);

/// Takes a count, and that many headers and paths.
pub type BulkLoadCallback = extern "C-unwind" fn(u32, *const u64, *const *const c_char);

/// One who is told of images once they are bound.
#[derive(Clone, Copy)]
pub enum OnAdd {
    Image(ImageCallback),
    Load(LoadCallback),
    Bulk(BulkLoadCallback),
}

/// May refuse images that are being mapped, by returning the reason.
pub type StateHandler = extern "C-unwind" fn(u32, u32, *const ImageInfo) -> *const c_char;

/// `dyld_image_info`.
#[repr(C)]
pub struct ImageInfo {
    header: u64,
    path: *const c_char,
    modified: i64,
}

#[derive(Clone, Default)]
pub struct Observers {
    pub objc: Vec<ObjcCallbacks>,
    pub on_add: Vec<OnAdd>,
    pub on_remove: Vec<ImageCallback>,
    /// Each with its state, and whether it takes whole batches.
    pub handlers: Vec<(State, bool, StateHandler)>,
}

impl Observers {
    pub fn tell_handlers(&self, images: &[&Loaded], state: State, batch: bool) -> Result<()> {
        let handlers = self
            .handlers
            .iter()
            .filter(|handler| (handler.0, handler.1) == (state, batch));
        handlers
            .into_iter()
            .try_for_each(|handler| call_handler(handler.2, images, state))
    }
}

pub fn call_handler(handler: StateHandler, images: &[&Loaded], state: State) -> Result<()> {
    let info = |image: &&Loaded| ImageInfo {
        header: image.header,
        path: image.path.as_ptr(),
        modified: image.modified(),
    };
    let infos: Vec<_> = images.iter().map(info).collect();
    let refusal = if infos.is_empty() {
        std::ptr::null()
    } else {
        handler(state as u32, infos.len() as u32, infos.as_ptr())
    };
    if refusal.is_null() || state > State::DependentsMapped {
        return Ok(());
    }
    // SAFETY: a handler returns null or a C string.
    Err(Error::Other(
        unsafe { CStr::from_ptr(refusal) }.to_string_lossy().into(),
    ))
}

pub fn tell_added(callbacks: &[OnAdd], images: &[&Loaded]) {
    for image in images {
        for callback in callbacks {
            match callback {
                OnAdd::Image(callback) => callback(image.header, image.slide),
                OnAdd::Load(callback) => {
                    callback(image.header, image.path.as_ptr(), !image.is_pinned())
                }
                OnAdd::Bulk(_) => {}
            }
        }
    }
    for callback in callbacks.iter().filter(|_| !images.is_empty()) {
        if let OnAdd::Bulk(callback) = callback {
            let (headers, paths): (Vec<_>, Vec<_>) = (images.iter())
                .map(|image| (image.header, image.path.as_ptr()))
                .unzip();
            callback(images.len() as u32, headers.as_ptr(), paths.as_ptr());
        }
    }
}
