//! `<dispatch/queue.h>`.

use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use crate::block::{Block, BlockRef, Function};
use crate::cancellable::is_barrier;
use crate::object::{Body, Created, Object};
use crate::queue::{self, Attributes, GLOBAL_OBJECTS, GLOBALS, Queue, Specific};
use crate::time::Time;
use crate::{Job, lock, misuse, monitor};

#[unsafe(export_name = "_dispatch_queue_attr_concurrent")]
static CONCURRENT: Object = Object::permanent(Body::Attributes(Attributes::CONCURRENT));

fn attributes(object: Option<&Object>) -> Attributes {
    match object.map(Object::body) {
        None => Attributes::SERIAL,
        Some(Body::Attributes(attributes)) => *attributes,
        Some(_) => misuse("not a queue attribute"),
    }
}

/// Programs never release attributes, so each combination is made once.
fn intern(wanted: Attributes) -> &'static Object {
    static MADE: Mutex<Vec<&Object>> = Mutex::new(Vec::new());
    let mut made = lock(&MADE);
    let known = made
        .iter()
        .copied()
        .find(|&it| attributes(Some(it)) == wanted);
    known.unwrap_or_else(|| {
        made.push_mut(Box::leak(Box::new(Object::permanent(Body::Attributes(
            wanted,
        )))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_initially_inactive(base: Option<&Object>) -> &Object {
    intern(Attributes {
        inactive: true,
        ..attributes(base)
    })
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_with_qos_class(
    base: Option<&Object>,
    class: u32,
    priority: c_int,
) -> Option<&Object> {
    let known = class == 0 || GLOBALS.iter().any(|global| global.0 == class);
    (known && (-15..=0).contains(&priority)).then(|| {
        intern(Attributes {
            class,
            priority,
            ..attributes(base)
        })
    })
}

/// Every job has a pool of its own, which satisfies each frequency.
#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_with_autorelease_frequency(
    base: Option<&Object>,
) -> &Object {
    intern(attributes(base))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_queue_create_with_target(
    label: *const c_char,
    with: Option<&Object>,
    target: Option<&Object>,
) -> Created {
    let label = if label.is_null() {
        c""
    } else {
        // SAFETY: a label is a C string.
        unsafe { CStr::from_ptr(label) }
    };
    let queue = Queue::create(label, attributes(with), target.map(Object::queue));
    let object = Object::create(Body::Queue(queue.clone()));
    queue.object.store(object.as_ptr(), Relaxed);
    object
}

#[unsafe(export_name = "dispatch_queue_create_with_target$V2")]
unsafe extern "C" fn create_with_target_v2(
    label: *const c_char,
    with: Option<&Object>,
    target: Option<&Object>,
) -> Created {
    // SAFETY: the same contract.
    unsafe { dispatch_queue_create_with_target(label, with, target) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_queue_create(label: *const c_char, with: Option<&Object>) -> Created {
    // SAFETY: the same contract.
    unsafe { dispatch_queue_create_with_target(label, with, None) }
}

/// Takes a quality-of-service class, or one of the older priorities.
#[unsafe(no_mangle)]
extern "C" fn dispatch_get_global_queue(which: isize, flags: usize) -> Option<&'static Object> {
    const OVERCOMMIT: usize = 2;
    let class = match which {
        0 => 0x15,
        2 => 0x19,
        -2 | -128 => 0x11,
        5 | -32768 => 0x09,
        class => class,
    };
    let index = GLOBALS
        .iter()
        .position(|global| global.0 as isize == class)?;
    match flags {
        0 => Some(&GLOBAL_OBJECTS[index]),
        OVERCOMMIT => Some(&GLOBAL_OBJECTS[queue::OVERCOMMITTED]),
        _ => None,
    }
}

/// A queue whose handle the program has already released answers with its nearest target.
#[unsafe(no_mangle)]
extern "C" fn dispatch_get_current_queue() -> *const Object {
    let chain = queue::current().into_iter().flat_map(|queue| queue.chain());
    let mut objects = chain.map(|queue| queue.object.load(Relaxed).cast_const());
    objects
        .find(|object| !object.is_null())
        .unwrap_or(&GLOBAL_OBJECTS[queue::OVERCOMMITTED])
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_label(queue: Option<&Object>) -> *const c_char {
    let queue = queue
        .map(|object| object.queue().clone())
        .or_else(queue::current);
    queue.map_or(GLOBALS[queue::OVERCOMMITTED].1.as_ptr(), |it| {
        it.label.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_qos_class(queue: &Object, priority: Option<&mut c_int>) -> u32 {
    let attributes = queue.queue().attributes;
    if let Some(priority) = priority {
        *priority = attributes.priority;
    }
    attributes.class
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_set_specific(
    queue: &Object,
    key: usize,
    value: usize,
    destructor: Option<Function>,
) {
    let mut specifics = lock(&queue.queue().specifics);
    let old = specifics
        .extract_if(.., |specific| specific.key == key)
        .next();
    if value != 0 {
        specifics.push(Specific {
            key,
            value,
            destructor,
        });
    }
    drop(specifics);
    drop(old);
}

fn specific(queue: &Queue, key: usize) -> Option<usize> {
    let specifics = lock(&queue.specifics);
    Some(specifics.iter().find(|specific| specific.key == key)?.value)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_specific(queue: &Object, key: usize) -> usize {
    specific(queue.queue(), key).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_get_specific(key: usize) -> usize {
    let mut chain = queue::current().into_iter().flat_map(|queue| queue.chain());
    chain.find_map(|queue| specific(&queue, key)).unwrap_or(0)
}

macro_rules! assertions {
    ($($symbol:literal: $held:expr, $complaint:literal;)*) => {$(
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn assert(queue: &Object) {
                let expected: fn(Option<bool>) -> bool = $held;
                if !expected(queue.queue().held()) {
                    misuse(&format!($complaint, queue.queue().label));
                }
            }
        };
    )*};
}

assertions! {
    "dispatch_assert_queue": |held| held.is_some(), "expected to run on queue {:?}";
    "dispatch_assert_queue$V2": |held| held.is_some(), "expected to run on queue {:?}";
    "dispatch_assert_queue_barrier": |held| held == Some(true), "expected to run as a barrier on queue {:?}";
    "dispatch_assert_queue_not": |held| held.is_none(), "expected not to run on queue {:?}";
    "dispatch_assert_queue_not$V2": |held| held.is_none(), "expected not to run on queue {:?}";
}

macro_rules! submissions {
    (async: $($with_block:ident, $with_function:ident, $barrier:literal;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(queue: &Object, block: BlockRef) {
            queue.queue().push(block.copy().into_job(), $barrier || is_barrier(block));
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(queue: &Object, context: usize, function: Function) {
            queue.queue().push(function.into_job(context), $barrier);
        }
    )*};
    (sync: $($with_block:ident, $with_function:ident, $barrier:literal;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(queue: &Object, block: BlockRef) {
            queue.queue().clone().sync($barrier || is_barrier(block), &|| block.call());
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(queue: &Object, context: usize, function: Function) {
            queue.queue().clone().sync($barrier, &|| function.call(context));
        }
    )*};
}

submissions! { async:
    dispatch_async, dispatch_async_f, false;
    dispatch_barrier_async, dispatch_barrier_async_f, true;
}

submissions! { sync:
    dispatch_sync, dispatch_sync_f, false;
    dispatch_barrier_sync, dispatch_barrier_sync_f, true;
    dispatch_async_and_wait, dispatch_async_and_wait_f, false;
    dispatch_barrier_async_and_wait, dispatch_barrier_async_and_wait_f, true;
}

fn after(when: Time, queue: &Object, job: Job) {
    let queue = queue.queue().clone();
    if when == Time::NOW {
        queue.push(job, false);
    } else if let Some(instant) = when.instant() {
        monitor::at(instant, Box::new(move || queue.push(job, false)));
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_after(when: Time, queue: &Object, block: BlockRef) {
    after(when, queue, block.copy().into_job());
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_after_f(when: Time, queue: &Object, context: usize, function: Function) {
    after(when, queue, function.into_job(context));
}

/// A block of one argument and the queue that it runs on, for libSystem's notifications.
pub struct Listener(Arc<Queue>, Arc<Block>);

impl Listener {
    pub fn new(queue: &Object, block: BlockRef) -> Self {
        Self(queue.queue().clone(), Arc::new(block.copy()))
    }

    pub fn tell(&self, argument: usize) {
        let block = self.1.clone();
        let call = move || {
            _ = block
                .get()
                .function()
                .call_with([block.get().context(), argument, 0, 0, 0])
        };
        self.0.push(Box::new(call), false);
    }
}
