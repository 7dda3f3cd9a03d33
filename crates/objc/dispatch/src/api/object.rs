//! `<dispatch/object.h>`: the handles that programs hold, and the calls that apply to all of them.
//!
//! A handle is an Objective-C object, so ARC, weak references and collections work on it. The state
//! behind it keeps its memory: see [`Context`].

use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::AtomicPtr;

use objrun_runtime::ffi::{
    class_createInstance, objc_destructInstance, objc_release, objc_retain, object_dispose,
};
use objrun_runtime::{Class, Declared, Id};

use super::classes::{Counted, DataObject, EmptyData, Static};
use crate::base::block::Function;
use crate::base::context::Context;
use crate::base::fatal;
use crate::base::qos::Qos;
use crate::data::Data;
use crate::group::Group;
use crate::io::Channel;
use crate::queue::{Attributes, Queue, Role, Suspension, Targeted};
use crate::semaphore::Semaphore;
use crate::source::Source;

/// A `dispatch_object_t`.
#[repr(C)]
pub struct Object {
    /// The runtime's word, which it changes as the object is retained.
    isa: AtomicPtr<()>,
    body: ManuallyDrop<Body>,
}

/// A plain tag is the quickest to check.
#[repr(u8)]
pub(super) enum Body {
    MainQueue,
    GlobalQueue(Qos, bool),
    Attributes(Attributes),
    Queue(Arc<Queue>),
    Group(Arc<Group>),
    Semaphore(Box<Semaphore>),
    /// With the handle and the mask that it was made with.
    Source(Arc<Source>, usize, usize),
    Channel(Arc<Channel>),
    Data(Data),
}

/// An object that is returned retained.
pub type Created = NonNull<Object>;

#[unsafe(export_name = "_dispatch_main_q")]
static MAIN_QUEUE: Object = Object::permanent(Body::MainQueue);

#[unsafe(export_name = "_dispatch_data_empty")]
static EMPTY_DATA: Object = Object::of_class(EmptyData::CLASS, Body::Data(Data::EMPTY));

static GLOBAL_QUEUES: [[Object; 2]; 5] = {
    const fn pair(class: Qos) -> [Object; 2] {
        [
            Object::permanent(Body::GlobalQueue(class, false)),
            Object::permanent(Body::GlobalQueue(class, true)),
        ]
    }
    let [a, b, c, d, e] = Qos::ALL;
    [pair(a), pair(b), pair(c), pair(d), pair(e)]
};

/// The same object, as the runtime knows it.
///
/// # Safety
/// `object` is null or live.
unsafe fn as_id(object: *const Object) -> Id {
    // SAFETY: the caller's object is live, and starts with an isa.
    unsafe { objrun_runtime::Object::from_ptr(object.cast()) }
}

pub(super) unsafe extern "C-unwind" fn dealloc(object: *mut Object) {
    // SAFETY: the runtime sends this once. The body's bytes stay in the handle, and are read only
    // while the state that they point to lives, since its `Context` frees the handle.
    unsafe {
        let body = ptr::read(&*(*object).body);
        match (*object).context() {
            Some(context) => {
                context.note_release();
                objc_destructInstance(as_id(object));
            }
            None => _ = object_dispose(as_id(object)),
        }
        if let Body::Source(source, ..) = body {
            source.abandon();
        }
    }
}

impl Object {
    const fn of_class(class: Class, body: Body) -> Self {
        Self {
            isa: AtomicPtr::new(class.as_ptr()),
            body: ManuallyDrop::new(body),
        }
    }

    /// An object that is never freed. It is valid before any code has run, as ARC needs.
    pub(super) const fn permanent(body: Body) -> Self {
        Self::of_class(Static::CLASS, body)
    }

    /// The body's state must have no handle yet.
    pub(super) fn create(body: Body) -> Created {
        let class = if matches!(body, Body::Data(_)) {
            DataObject::CLASS
        } else {
            Counted::CLASS
        };
        let object = class_createInstance(Some(class), size_of::<Body>())
            .and_then(|it| NonNull::new(it.as_ptr().cast::<Self>()));
        let object = object.unwrap_or_else(|| fatal("out of memory"));
        // SAFETY: the instance is as large as this structure, and `dealloc` leaves one
        // that has a context for the context to free.
        unsafe {
            (&raw mut (*object.as_ptr()).body).write(ManuallyDrop::new(body));
            object
                .as_ref()
                .context()
                .inspect(|context| context.adopt(object.as_ptr().cast()));
        }
        object
    }

    pub fn from_data(data: Data) -> Created {
        match data.is_empty() {
            true => NonNull::from(&EMPTY_DATA),
            false => Self::create(Body::Data(data)),
        }
    }

    /// Calls `work` with a data object, or null, that is released afterwards.
    pub(super) fn lending_data<T>(data: Option<Data>, work: impl FnOnce(usize) -> T) -> T {
        let object = data.map_or(ptr::null_mut(), |data| Self::from_data(data).as_ptr());
        let result = work(object.expose_provenance());
        // SAFETY: the reference that `from_data` gave.
        unsafe { dispatch_release(object) };
        result
    }

    pub fn global_queue(class: Qos, overcommits: bool) -> &'static Self {
        &GLOBAL_QUEUES[class as usize][usize::from(overcommits)]
    }

    /// A queue's handle, unless Rust made the queue or the program has released it.
    pub fn of_queue(queue: &Queue) -> Option<*const Self> {
        match queue.role {
            Role::Main => Some(&raw const MAIN_QUEUE),
            Role::Global { class, overcommits } => Some(Self::global_queue(class, overcommits)),
            Role::Created | Role::Workloop => queue.context.handle().map(<*const ()>::cast),
        }
    }

    pub(super) fn retained(&self) -> Created {
        dispatch_retain(self);
        NonNull::from(self)
    }

    pub(super) fn body(&self) -> &Body {
        &self.body
    }

    /// The names of its protocols, from the most general.
    pub(super) fn kinds(&self) -> &'static [&'static str] {
        match self.body() {
            Body::MainQueue => &[
                "queue",
                "queue_serial_executor",
                "queue_serial",
                "queue_main",
            ],
            Body::GlobalQueue(..) => &["queue", "queue_global"],
            Body::Queue(queue) if queue.is_workloop() => {
                &["queue", "queue_serial_executor", "workloop"]
            }
            Body::Queue(queue) if queue.attributes().concurrent => &["queue", "queue_concurrent"],
            Body::Queue(_) => &["queue", "queue_serial_executor", "queue_serial"],
            Body::Attributes(_) => &["queue_attr"],
            Body::Group(_) => &["group"],
            Body::Semaphore(_) => &["semaphore"],
            Body::Source(..) => &["source"],
            Body::Channel(_) => &["io"],
            Body::Data(_) => &["data"],
        }
    }

    pub fn as_queue(&self) -> Option<&Arc<Queue>> {
        match self.body() {
            Body::MainQueue => Some(Queue::main()),
            &Body::GlobalQueue(class, overcommits) => Some(Queue::global_with(class, overcommits)),
            Body::Queue(queue) => Some(queue),
            _ => None,
        }
    }

    /// Stops the program if it is anything else.
    pub fn queue(&self) -> &Arc<Queue> {
        self.as_queue().unwrap_or_else(|| fatal("not a queue"))
    }

    /// Stops the program if it is anything else.
    pub fn data(&self) -> &Data {
        match self.body() {
            Body::Data(data) => data,
            _ => fatal("not a data object"),
        }
    }

    fn targeted(&self) -> Option<&Targeted> {
        match self.body() {
            Body::Group(group) => Some(&group.object),
            Body::Semaphore(semaphore) => Some(&semaphore.object),
            Body::Source(source, ..) => Some(&source.object),
            Body::Channel(channel) => Some(&channel.object),
            _ => None,
        }
    }

    fn context(&self) -> Option<&Context> {
        match self.body() {
            Body::Queue(queue) => Some(&queue.context),
            _ => self.targeted().map(|targeted| &targeted.context),
        }
    }

    /// It takes a reference of its own, since the work that it lets run may release the object.
    fn control(&self, change: fn(&mut Suspension), for_channel: fn(&Channel)) {
        match self.body() {
            Body::Queue(queue) => queue.clone().control(change),
            Body::Source(source, ..) => source.clone().control(change),
            Body::Channel(channel) => for_channel(&channel.clone()),
            _ => {}
        }
    }
}

/// Where the header gives a queue's default, it is the default global queue.
pub(super) fn queue_or_default(queue: Option<&Object>) -> &Arc<Queue> {
    queue.map_or_else(|| Queue::global(Qos::Default), Object::queue)
}

/// A class and relative priority from the program. None if either is out of range.
pub(super) fn checked_class(class: u32, relative_priority: i32) -> Option<Option<Qos>> {
    let known = Qos::from_number(class);
    ((known.is_some() || class == 0) && (-15..=0).contains(&relative_priority)).then_some(known)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_retain(object: &Object) {
    // SAFETY: a reference is to a live object.
    objc_retain(unsafe { as_id(object) });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_release(object: *const Object) {
    // SAFETY: the caller gives up one reference to a live object.
    objc_release(unsafe { as_id(object) });
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_get_context(object: &Object) -> usize {
    object.context().map_or(0, Context::value)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_context(object: &Object, value: usize) {
    object.context().inspect(|context| context.set_value(value));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_finalizer_f(object: &Object, finalizer: Option<Function>) {
    object
        .context()
        .inspect(|context| context.set_finalizer(finalizer));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_target_queue(object: &Object, target: Option<&Object>) {
    let target = target.map(Object::queue);
    match object.body() {
        Body::Queue(queue) if queue.is_workloop() => fatal("a workloop cannot have a target"),
        Body::Queue(queue) => queue.set_target(target),
        _ => {
            _ = object
                .targeted()
                .inspect(|targeted| targeted.set_target(target))
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_suspend(object: &Object) {
    object.control(Suspension::suspend, Channel::suspend);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_resume(object: &Object) {
    object.control(Suspension::resume, Channel::resume);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_activate(object: &Object) {
    object.control(Suspension::activate, |_| {});
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_set_qos_class_floor(object: &Object, class: u32, relative_priority: i32) {
    match (object.body(), checked_class(class, relative_priority)) {
        (_, None) => fatal("dispatch_set_qos_class_floor was given an invalid class or priority"),
        (Body::Queue(queue), Some(floor)) if queue.is_inactive() => queue.set_floor(floor),
        (Body::Source(source, ..), Some(floor)) if source.is_inactive() => source.set_floor(floor),
        _ => fatal("dispatch_set_qos_class_floor needs an inactive queue, workloop or source"),
    }
}
