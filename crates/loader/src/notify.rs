//! The seven states of an image, and those who are told of them.
//!
//! Observers are part of the process snapshot. Each is caught up when it registers, and is called
//! with no lock held but the load lock.

use std::ffi::{CStr, c_char};

use objrun_plan::ImageId;

use crate::error::{Error, Result};
use crate::image::{Body, Loaded};
use crate::process::{LoadLock, Process};
use crate::statistics::{Phase, time};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum State {
    Mapped = 10,
    DependentsMapped = 20,
    Rebased = 30,
    Bound = 40,
    DependentsInitialized = 45,
    Initialized = 50,
    Terminated = 60,
}

impl State {
    pub const ALL: [State; 7] = [
        State::Mapped,
        State::DependentsMapped,
        State::Rebased,
        State::Bound,
        State::DependentsInitialized,
        State::Initialized,
        State::Terminated,
    ];
}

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
    pub on_add: Vec<ImageCallback>,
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

fn call_handler(handler: StateHandler, images: &[&Loaded], state: State) -> Result<()> {
    let info = |image: &&Loaded| {
        let stamp = if let Body::File(file, _) = &image.body {
            file.file.stamp
        } else {
            None
        };
        ImageInfo {
            header: image.header,
            path: image.path.as_ptr(),
            modified: stamp.map_or(0, |stamp| stamp.modified.0),
        }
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

impl ObjcCallbacks {
    fn map_images(&self, batch: &[&Loaded]) {
        let _timer = time(Phase::Objc, || "map_images notification".into());
        let images = batch.iter().filter(|image| image.has_objc());
        let (paths, headers): (Vec<_>, Vec<_>) = images
            .map(|image| (image.path.as_ptr(), image.header as *const ()))
            .unzip();
        if !paths.is_empty() {
            // SAFETY: the two arrays describe this many bound images.
            unsafe { (self.mapped)(paths.len() as u32, paths.as_ptr(), headers.as_ptr()) };
        }
    }
}

impl Loaded {
    /// The `CFSTR`s of a C image are objects too, which Foundation has to convert.
    fn has_objc(&self) -> bool {
        self.image()
            .is_some_and(|image| image.has_objc() || image.section("__cfstring").is_some())
    }

    fn tell_objc(&self, callback: ObjcImageCallback) {
        if self.has_objc() {
            // The runtime holds a lock of its own around `+load`, which may call `dlopen`.
            let _lock = LoadLock::acquire();
            // SAFETY: the image is mapped, and was in a batch given to the same observer.
            unsafe { callback(self.path.as_ptr(), self.header as *const ()) };
        }
    }
}

impl Process {
    /// Moves one image to `state`, from `DependentsInitialized` on. False if it was there already.
    pub(crate) fn notify(&self, image: &Loaded, state: State) -> bool {
        if !image.enter(state) {
            return false;
        }
        let _span = objrun_trace::span("state", || format!("{state:?} {}", image.name()));
        let _ = self.observers.tell_handlers(&[image], state, false);
        if state == State::DependentsInitialized {
            self.observers
                .objc
                .iter()
                .for_each(|objc| image.tell_objc(objc.init));
        }
        true
    }

    /// Moves the images from `first` on to `state`, and announces them together.
    pub(crate) fn notify_batch(&self, first: ImageId, state: State) -> Result<()> {
        let in_load_order = || self.images.iter().filter(|image| image.id >= first);
        for image in in_load_order().filter(|image| image.enter(state)) {
            let _span = objrun_trace::span("state", || format!("{state:?} {}", image.name()));
            if state != State::DependentsMapped {
                self.observers.tell_handlers(&[image], state, false)?;
            }
        }
        if self.observers.handlers.is_empty()
            && (state != State::Bound
                || self.observers.objc.is_empty() && self.observers.on_add.is_empty())
        {
            return Ok(());
        }
        let batch = self.each(self.plan.batch_order(first));
        self.observers.tell_handlers(&batch, state, true)?;
        if state == State::Bound {
            self.observers
                .objc
                .iter()
                .for_each(|objc| objc.map_images(&batch));
            for image in in_load_order() {
                self.observers
                    .on_add
                    .iter()
                    .for_each(|callback| callback(image.header, image.slide));
            }
        }
        Ok(())
    }

    /// Announces an image that is about to be unmapped.
    pub(crate) fn notify_removal(&self, image: &Loaded) {
        self.notify(image, State::Terminated);
        self.observers
            .on_remove
            .iter()
            .for_each(|callback| callback(image.header, image.slide));
        self.observers
            .objc
            .iter()
            .for_each(|objc| image.tell_objc(objc.unmapped));
    }

    /// The images that have reached `state`, clients first.
    fn reached(&self, state: State) -> Vec<&Loaded> {
        let mut images = self.each(self.plan.batch_order(ImageId::ROOT));
        images.retain(|image| image.has_reached(state));
        images
    }
}

/// Catches up: one `mapped` call for all bound images, then `init` for each initialized one.
pub fn register_objc(callbacks: ObjcCallbacks) {
    let lock = LoadLock::acquire();
    let process = lock.update(|process| process.observers.objc.push(callbacks));
    callbacks.map_images(&process.reached(State::Bound));
    for image in process
        .images
        .iter()
        .filter(|image| image.has_reached(State::Initialized))
    {
        image.tell_objc(callbacks.init);
    }
}

pub fn register_on_add(callback: ImageCallback) {
    let lock = LoadLock::acquire();
    let process = lock.update(|process| process.observers.on_add.push(callback));
    process
        .images
        .iter()
        .for_each(|image| callback(image.header, image.slide));
}

pub fn register_handler(state: State, batch: bool, handler: StateHandler) {
    let lock = LoadLock::acquire();
    let process = lock.update(|process| process.observers.handlers.push((state, batch, handler)));
    let images = process.reached(state);
    for images in images.chunks(if batch { usize::MAX } else { 1 }) {
        // It is too late to refuse these.
        let _ = call_handler(handler, images, state);
    }
    if batch && state == State::Terminated {
        extern "C-unwind" fn at_exit(handler: u64) {
            // SAFETY: this is the handler that was registered below.
            let handler = unsafe { std::mem::transmute::<u64, StateHandler>(handler) };
            let _ = call_handler(
                handler,
                &crate::process::current().reached(State::Initialized),
                State::Terminated,
            );
        }
        crate::initialize::at_exit(at_exit, handler as usize as u64, 0);
    }
}
