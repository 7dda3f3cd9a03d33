//! Moves images through their states, and tells the observers.
//!
//! The loader knows nothing of Objective-C. The runtime is just an observer that registers late,
//! from libSystem's initializer, and wants to hear twice: of a whole batch once it is bound, so that
//! classes can refer to each other, and of each image just before its constructors, to run `+load`.
//!
//! Observers are part of the process snapshot. Each is caught up when it registers. They are called
//! under the load lock, which is what keeps two threads' `+load` methods apart. Only state handlers
//! are ever called without it: for an image whose constructors the launch has run, and at exit.

use objrun_plan::ImageId;

use crate::error::Result;
use crate::image::Loaded;
use crate::lock::LoadLock;
use crate::observers::{
    ObjcCallbacks, ObjcImageCallback, OnAdd, StateHandler, call_handler, tell_added,
};
use crate::process::Process;
use crate::state::State;
use crate::statistics::{Phase, time};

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
        debug_assert!(
            image.has_reached(match state {
                State::Initialized => State::DependentsInitialized,
                _ => State::Bound,
            }),
            "{} has skipped a state before {state:?}",
            image.name()
        );
        // Only the launch's constructors end without the lock.
        debug_assert!(state == State::Initialized || LoadLock::is_held());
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
        debug_assert!(LoadLock::is_held());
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
        crate::at_exit::at_exit(at_exit, handler as usize as u64, 0);
    }
}
