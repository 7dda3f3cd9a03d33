//! The seven states of an image, and those who are told of them.
//!
//! Observers are part of the process snapshot. Each is caught up when it registers. They are called
//! under the load lock, which is what keeps two threads' `+load` methods apart. Only state handlers
//! are ever called without it: for an image whose constructors the launch has run, and at exit.

use std::ffi::{CStr, c_char};

use objrun_plan::ImageId;

use crate::error::{Error, Result};
use crate::image::Loaded;
use crate::lock::LoadLock;
use crate::process::Process;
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

fn call_handler(handler: StateHandler, images: &[&Loaded], state: State) -> Result<()> {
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

fn tell_added(callbacks: &[OnAdd], images: &[&Loaded]) {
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

    /// Moves the images, which are in load order, to `state`, and announces them together.
    pub(crate) fn notify_batch(&self, batch: &[ImageId], state: State) -> Result<()> {
        for image in self.each(batch).into_iter().filter(|it| it.enter(state)) {
            let _span = objrun_trace::span("state", || format!("{state:?} {}", image.name()));
            if state != State::DependentsMapped {
                self.observers.tell_handlers(&[image], state, false)?;
            }
        }
        if self.observers.handlers.is_empty() {
            return Ok(());
        }
        let batch = self.each(&self.plan.batch_order(batch));
        self.observers.tell_handlers(&batch, state, true)
    }

    /// Announces images that `dlopen` has bound, or whose delay it has ended.
    pub(crate) fn notify_added(&self, batch: &[ImageId]) {
        // It is too late to refuse them.
        let _ = self.notify_batch(batch, State::Bound);
        let clients_first = self.each(&self.plan.batch_order(batch));
        for objc in self.observers.objc.iter().filter(|_| !batch.is_empty()) {
            objc.map_images(&clients_first);
        }
        let images = self.each(batch);
        images.iter().for_each(|it| it.protect_constant_data());
        tell_added(&self.observers.on_add, &images);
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
        let mut images = self.each(&self.plan.batch_order(&self.plan.active()));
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
        .images()
        .filter(|image| image.has_reached(State::Initialized))
    {
        image.tell_objc(callbacks.init);
    }
}

pub fn register_on_add(callback: OnAdd) {
    let lock = LoadLock::acquire();
    let process = lock.update(|process| process.observers.on_add.push(callback));
    tell_added(&[callback], &process.each(&process.plan.active()));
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
