//! Dispatch objects, and the calls that apply to all of them.
//!
//! What the program holds is an Objective-C object, so ARC, weak references and collections work
//! on it. It is only a handle: the state behind it is counted separately, and lives on while work
//! is pending. That work may still use a handle that the program has released, so the state keeps
//! the handle's memory.

use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};
use std::sync::{Arc, Mutex};

use objrun_runtime::builtin::{NS_OBJECT, UNCOUNTED, class_ro, metaclass, metaclass_ro};
use objrun_runtime::class::RawClass;
use objrun_runtime::metadata::{ClassRo, MethodList};
use objrun_runtime::object::arc::{objc_release, objc_retain};
use objrun_runtime::object::lifecycle::{
    class_createInstance, objc_destructInstance, object_dispose,
};
use objrun_runtime::protocol::Protocol;
use objrun_runtime::{Class, Id, SelRef, methods};

use crate::block::Function;
use crate::data::Data;
use crate::group::Group;
use crate::queue::{self, Attributes, Queue};
use crate::semaphore::Semaphore;
use crate::source::Source;
use crate::{lock, main_thread, misuse};

macro_rules! classes {
    ($($(#[$doc:meta])* $constant:ident = $name:literal: $superclass:expr, $methods:expr;)*) => {$(
        $(#[$doc])*
        pub const $constant: Class = {
            static RO: ClassRo = class_ro($name, size_of::<Object>(), $methods);
            static META_RO: ClassRo = metaclass_ro($name, MethodList::EMPTY);
            static METACLASS: RawClass = metaclass(&META_RO);
            static CLASS: RawClass = RawClass::new(Some(Class(&METACLASS)), Some($superclass), &RO);
            Class(&CLASS)
        };
    )*};
}

classes! {
    COUNTED = c"OS_dispatch_object": NS_OBJECT, methods! {
        c"dealloc", c"v16@0:8" => dealloc;
        c"conformsToProtocol:", c"c24@0:8@16" => conforms_to_protocol;
    };
    /// For static objects, which ignore retains and releases.
    PERMANENT = c"OS_object": NS_OBJECT, UNCOUNTED;
    /// For those of them that are [`Object`]s.
    STATIC = c"OS_dispatch_static_object": PERMANENT, methods! {
        c"conformsToProtocol:", c"c24@0:8@16" => conforms_to_protocol;
    };
}

#[repr(C)]
pub struct Object {
    /// The runtime's word, which it changes as the object is retained.
    isa: AtomicPtr<RawClass>,
    body: ManuallyDrop<Body>,
}

pub enum Body {
    MainQueue,
    GlobalQueue(usize),
    Attributes(Attributes),
    EmptyData,
    Queue(Arc<Queue>),
    Group(Arc<Group>),
    Semaphore(Box<Semaphore>),
    Source(Arc<Source>),
    Data(Data),
}

/// An object that is returned retained.
pub type Created = NonNull<Object>;

/// The program's own pointer on an object, and what to call with it when the object is gone.
#[derive(Default)]
pub struct Context {
    value: AtomicUsize,
    finalizer: Mutex<Option<Function>>,
    /// The handle, once the program has released it.
    released: AtomicPtr<Object>,
}

impl Context {
    pub fn value(&self) -> usize {
        self.value.load(Acquire)
    }

    pub fn finalize(&self, on: &Arc<Queue>) {
        if let (Some(finalizer), value @ 1..) = (lock(&self.finalizer).take(), self.value()) {
            on.push(finalizer.into_job(value), false);
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.finalize(queue::default_root());
        // SAFETY: the program has released the handle, and no work is left that could use it.
        unsafe { object_dispose(as_id(*self.released.get_mut())) };
    }
}

/// The same object, as the runtime knows it.
///
/// # Safety
/// `object` is null or live.
unsafe fn as_id(object: *const Object) -> Id {
    // SAFETY: the caller's object is live, and starts with an isa.
    unsafe { objrun_runtime::Object::from_ptr(object.cast()) }
}

unsafe extern "C-unwind" fn dealloc(object: *mut Object) {
    // SAFETY: the runtime sends this once. The body's bytes stay in the handle, and are read only
    // while the state that they point to lives, since its `Context` frees the handle.
    unsafe {
        let body = ptr::read(&*(*object).body);
        match (*object).context() {
            Some(context) => {
                objc_destructInstance(as_id(object));
                context.released.store(object, Release);
            }
            None => _ = object_dispose(as_id(object)),
        }
        match body {
            Body::Source(source) => source.cancel(),
            Body::Queue(queue) => queue.object.store(ptr::null_mut(), Release),
            _ => {}
        }
    }
}

/// The headers give each kind of object a protocol, by which programs tell them apart.
extern "C" fn conforms_to_protocol(object: &Object, _: SelRef, protocol: Option<Protocol>) -> bool {
    let Some(protocol) = protocol else {
        return false;
    };
    let kinds: &[&[u8]] = match object.body() {
        Body::MainQueue => &[b"queue", b"queue_serial", b"queue_main"],
        Body::GlobalQueue(_) => &[b"queue", b"queue_global"],
        Body::Queue(queue) if queue.attributes.concurrent => &[b"queue", b"queue_concurrent"],
        Body::Queue(_) => &[b"queue", b"queue_serial"],
        Body::Attributes(_) => &[b"queue_attr"],
        Body::Group(_) => &[b"group"],
        Body::Semaphore(_) => &[b"semaphore"],
        Body::Source(_) => &[b"source"],
        Body::Data(_) | Body::EmptyData => &[b"data"],
    };
    match protocol.name().bytes().strip_prefix(b"OS_dispatch_") {
        Some(kind) => kind == b"object" || kinds.contains(&kind),
        None => NS_OBJECT.adopts(protocol),
    }
}

impl Object {
    /// An object that is never freed. It is valid before any code has run, as ARC needs.
    pub const fn permanent(body: Body) -> Self {
        Self {
            isa: AtomicPtr::new(ptr::from_ref(STATIC.0).cast_mut()),
            body: ManuallyDrop::new(body),
        }
    }

    pub fn create(body: Body) -> Created {
        let instance = class_createInstance(Some(COUNTED), 0);
        let object = instance.and_then(|it| NonNull::new(it.as_ptr().cast::<Self>()));
        let object = object.unwrap_or_else(|| misuse("out of memory"));
        // SAFETY: the class's instances are as large as this structure.
        unsafe { (&raw mut (*object.as_ptr()).body).write(ManuallyDrop::new(body)) };
        object
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    fn as_queue(&self) -> Option<&Arc<Queue>> {
        match self.body() {
            Body::MainQueue => Some(main_thread::queue()),
            Body::GlobalQueue(index) => Some(queue::global(*index)),
            Body::Queue(queue) => Some(queue),
            _ => None,
        }
    }

    pub fn queue(&self) -> &Arc<Queue> {
        self.as_queue().unwrap_or_else(|| misuse("not a queue"))
    }

    fn context(&self) -> Option<&Context> {
        match self.body() {
            Body::Queue(queue) => Some(&queue.context),
            Body::Group(group) => Some(&group.context),
            Body::Semaphore(semaphore) => Some(&semaphore.context),
            Body::Source(source) => Some(&source.context),
            _ => None,
        }
    }

    fn control(&self, change: fn(&mut Suspension)) {
        match self.body() {
            Body::Queue(queue) => queue.control(change),
            Body::Source(source) => source.control(change),
            _ => {}
        }
    }
}

/// The queue that a null target stands for is the default global one.
pub fn target_or_default(target: Option<&Object>) -> &Arc<Queue> {
    target.map_or_else(|| queue::default_root(), Object::queue)
}

/// Whether a queue or source may run.
#[derive(Default)]
pub struct Suspension {
    pub inactive: bool,
    pub depth: usize,
}

impl Suspension {
    pub fn is_running(&self) -> bool {
        !self.inactive && self.depth == 0
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_retain(object: &Object) {
    // SAFETY: a reference is to a live object.
    objc_retain(unsafe { as_id(object) });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dispatch_release(object: *const Object) {
    // SAFETY: the caller gives up one reference to a live object.
    objc_release(unsafe { as_id(object) });
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_get_context(object: &Object) -> usize {
    object.context().map_or(0, Context::value)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_context(object: &Object, value: usize) {
    if let Some(context) = object.context() {
        context.value.store(value, Release);
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_finalizer_f(object: &Object, finalizer: Option<Function>) {
    if let Some(context) = object.context() {
        *lock(&context.finalizer) = finalizer;
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_target_queue(object: &Object, target: Option<&Object>) {
    match object.body() {
        Body::Queue(queue) => queue.retarget(target.map(Object::queue)),
        Body::Source(source) => source.retarget(target_or_default(target)),
        _ => {}
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_suspend(object: &Object) {
    object.control(|suspension| suspension.depth += 1);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_resume(object: &Object) {
    object.control(|suspension| match suspension {
        Suspension { depth: 1.., .. } => suspension.depth -= 1,
        Suspension { inactive: true, .. } => suspension.inactive = false,
        _ => misuse("an object was resumed more often than it was suspended"),
    });
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_activate(object: &Object) {
    object.control(|suspension| suspension.inactive = false);
}

/// A scheduling hint, which Linux gives an ordinary user no way to follow.
#[unsafe(no_mangle)]
extern "C" fn dispatch_set_qos_class_floor(_object: &Object, _class: u32, _priority: i32) {}
