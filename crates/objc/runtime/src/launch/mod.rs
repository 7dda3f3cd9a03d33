//! From `_objc_init` to `main`: start the runtime, read each image, call each `+load`.

mod load_methods;
mod native_images_lock;
mod read_images;

use std::ffi::c_void;
use std::ptr::null;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

pub(crate) use load_methods::Loadables;
pub(crate) use native_images_lock::NativeImagesLock;

use crate::class::{Class, Flags, category, swift};
pub use crate::image::macho::NotifyRegister;
use crate::image::{ObjcImage, macho};
use crate::state::{self, Runtime};
use crate::support::slot::Slot;
use crate::{builtin, exceptions, fork, heap, inform_if, message, options, protocol, thread};

/// The argument that `_objc_init` cannot take, being Apple's function.
static NOTIFY_REGISTER: Slot<Option<NotifyRegister>> = Slot::new(None);

/// Starts the runtime in a Mach-O process, whose images come from the loader that has `register`.
#[inline(always)]
pub fn start_with_loader(register: NotifyRegister) {
    NOTIFY_REGISTER.set(Some(register));
    _objc_init();
}

/// Starts the runtime and asks the loader for its images. libSystem's initializer calls this.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C-unwind" fn _objc_init() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let _span = objrun_trace::span("runtime", || "_objc_init".into());
        options::environ_init();
        thread::tls_init();
        heap::heap_init();
        static_init(&mut state::lock_while_starting());
        fork::fork_init();
        exceptions::exception_init();
        message::cache_init();
        RUNNING.set(1);
    });
    if let Some(register) = NOTIFY_REGISTER.replace(None) {
        // Before it returns, the loader calls `map_images` for everything that is already bound.
        // SAFETY: the callbacks have the signatures that the loader expects.
        unsafe { register(macho::mapped, macho::initializing, macho::unmapping) };
    }
}

static RUNNING: Slot<usize> = Slot::new(0);

/// Starts the runtime for a caller that has no libSystem to do it: native code, or Rust.
#[inline]
pub fn start() {
    if RUNNING.get() == 0 {
        _objc_init();
    }
}

/// Enters the runtime's own classes, which stay unrealized until they are used, like any others.
fn static_init(runtime: &mut Runtime) {
    builtin::NS_OBJECT_PROTOCOL.register();
    runtime.add_own_classes(builtin::CLASSES);
}

/// Reads a batch of images that are bound but not initialized. Clients come first in it.
pub fn map_images(batch: Vec<ObjcImage>) {
    let _span = objrun_trace::span("runtime", || "map_images".into());
    inform_if!(
        PRINT_IMAGES,
        "IMAGES: processing {} newly-mapped images...\n",
        batch.len()
    );
    let images: Vec<_> = batch.into_iter().rev().map(Arc::new).collect();
    for image in &images {
        inform_if!(
            PRINT_IMAGES,
            "IMAGES: loading image for {}{}{}\n",
            image.path(),
            if image.is_bundle { " (bundle)" } else { "" },
            if image.categories_have_class_properties {
                " (has class properties)"
            } else {
                ""
            },
        );
    }
    if images.iter().any(|image| image.is_bundle) {
        message::refs::BUNDLES_EXIST.store(true, Relaxed);
    }
    let mut runtime = state::lock();
    for image in &images {
        runtime.images.push(image.clone());
    }
    read_images::read_images(&mut runtime, &images);
    let observers = runtime.image_observers.clone();
    drop(runtime);
    for observer in observers {
        images.iter().for_each(|image| observer.tell(image));
    }
}

/// Calls an image's `+load` methods. Its dependencies are initialized; its constructors come next.
pub fn load_images(header: usize) {
    let _span = objrun_trace::span("runtime", || "load_images".into());
    let mut runtime = state::lock();
    if !std::mem::replace(&mut runtime.did_initial_attach_categories, true) {
        load_all_categories(&mut runtime);
    }
    let image = runtime.images.with_header(header).cloned();
    drop(runtime);
    if let Some(image) = image {
        swift::complete_non_lazy(&image);
        load_methods::prepare_load_methods(&mut state::lock(), &image);
    }
    load_methods::call_load_methods();
}

fn load_all_categories(runtime: &mut Runtime) {
    for image in runtime.images.clone() {
        category::load_categories(runtime, &image);
    }
}

/// Forgets an image that is about to be unmapped.
///
/// # Safety
/// Nothing uses the image's classes again.
pub unsafe fn unmap_image(header: usize) {
    let runtime = &mut *state::lock();
    let Some(image) = runtime.images.remove(header) else {
        return;
    };
    inform_if!(
        PRINT_IMAGES,
        "IMAGES: unloading image for {}{}\n",
        image.path(),
        if image.is_bundle { " (bundle)" } else { "" }
    );

    runtime.loadables.discard(&image);
    runtime.unattached_categories.discard(&image);
    image
        .sections
        .protocols
        .iter()
        .for_each(|&each| protocol::NAMES.lock().data().remove(each));

    let classes = runtime.remove_classes_of(&image);
    let halves = classes.iter().flat_map(|&class| [class.metaclass(), class]);
    let realized: Vec<Class> = halves.filter(|half| half.has(Flags::REALIZED)).collect();
    realized
        .iter()
        .for_each(|half| half.unlink_from_superclass(runtime));
    for half in realized {
        for orphan in &half.members(runtime).subclasses {
            crate::warn_if!(
                DEBUG_UNLOAD,
                "UNLOAD: class {orphan} outlives its superclass {half}, from {}",
                image.path()
            );
        }
        // SAFETY: the caller's promise.
        unsafe { half.free_rw(runtime) };
    }
}

/// In the child of `fork`.
pub(crate) fn forget_other_threads() {
    native_images_lock::forget_other_threads();
    state::lock().loadables.forget_other_threads();
}

type HeaderObserver = extern "C-unwind" fn(header: *const c_void);
type SectionsObserver = extern "C-unwind" fn(header: *const c_void, sections: *const c_void);

#[derive(Clone, Copy)]
pub(crate) enum ImageObserver {
    Header(HeaderObserver),
    Sections(SectionsObserver),
}

impl ImageObserver {
    fn tell(self, image: &ObjcImage) {
        objrun_locks::calling_program(|| match self {
            Self::Header(function) => function(image.header as _),
            // dyld's index of an image's sections is only a short cut, and null may stand for it.
            Self::Sections(function) => function(image.header as _, null()),
        })
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_addLoadImageFunc(function: Option<HeaderObserver>) {
    add_observer(function.map(ImageObserver::Header));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_addLoadImageFunc2(function: Option<SectionsObserver>) {
    add_observer(function.map(ImageObserver::Sections));
}

/// Tells `observer` of each image that has been read, and of each one that is read later.
fn add_observer(observer: Option<ImageObserver>) {
    let Some(observer) = observer else { return };
    let mut runtime = state::lock();
    runtime.image_observers.push(observer);
    let images = runtime.images.clone();
    drop(runtime);
    images.iter().for_each(|image| observer.tell(image));
}
