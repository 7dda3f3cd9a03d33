//! `<dispatch/queue.h>` and `<dispatch/workloop.h>`.

use std::ffi::{CStr, c_char, c_int};
use std::sync::Arc;

use objrun_locks::{Mutex, Rank};

use super::block::{job_of, options_of};
use super::object::{Body, Created, Object, checked_class};
use crate::apply::apply;
use crate::base::block::{Block, BlockRef, Function};
use crate::base::job::Job;
use crate::base::qos::Qos;
use crate::base::thread::{OWN_SIGNALS, processors};
use crate::base::time::Time;
use crate::base::{dialect, fatal};
use crate::main_thread;
use crate::queue::{Attributes, Options, Queue};

#[unsafe(export_name = "_dispatch_queue_attr_concurrent")]
static CONCURRENT: Object = Object::permanent(Body::Attributes(Attributes::CONCURRENT));

fn attributes(object: Option<&Object>) -> Attributes {
    match object.map(Object::body) {
        None => Attributes::SERIAL,
        Some(Body::Attributes(attributes)) => *attributes,
        Some(_) => fatal("not a queue attribute"),
    }
}

/// Programs never release attributes, so each combination is made once.
fn intern(wanted: Attributes) -> &'static Object {
    static MADE: Mutex<Vec<&Object>> = Mutex::new(Rank::Leaf, Vec::new());
    let mut made = MADE.lock();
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
    relative_priority: c_int,
) -> Option<&Object> {
    let class = checked_class(class, relative_priority)?;
    Some(intern(Attributes {
        class,
        relative_priority,
        ..attributes(base)
    }))
}

/// Every job has a pool of its own, which satisfies each frequency.
#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_with_autorelease_frequency(
    base: Option<&Object>,
) -> &Object {
    intern(attributes(base))
}

/// # Safety
/// `label` is null or a C string, which outlives the result.
unsafe fn label_or_empty<'a>(label: *const c_char) -> &'a CStr {
    if label.is_null() {
        c""
    } else {
        // SAFETY: the caller's promise.
        unsafe { CStr::from_ptr(label) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_queue_create_with_target(
    label: *const c_char,
    with: Option<&Object>,
    target: Option<&Object>,
) -> Created {
    // SAFETY: a label is null or a C string.
    let queue = Queue::new(
        unsafe { label_or_empty(label) },
        attributes(with),
        target.map(Object::queue),
    );
    Object::create(Body::Queue(queue))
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

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_workloop_create(label: *const c_char) -> Created {
    // SAFETY: a label is null or a C string.
    Object::create(Body::Queue(Queue::new_workloop(
        unsafe { label_or_empty(label) },
        false,
    )))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_workloop_create_inactive(label: *const c_char) -> Created {
    // SAFETY: a label is null or a C string.
    Object::create(Body::Queue(Queue::new_workloop(
        unsafe { label_or_empty(label) },
        true,
    )))
}

/// Every job has a pool of its own, which satisfies each frequency.
#[unsafe(no_mangle)]
extern "C" fn dispatch_workloop_set_autorelease_frequency(workloop: &Object) {
    if !workloop.queue().is_workloop() || !workloop.queue().is_inactive() {
        fatal("dispatch_workloop_set_autorelease_frequency needs an inactive workloop");
    }
}

/// A private call, which programs older than concurrent queues use to make one.
#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_set_width(queue: &Object, width: isize) {
    // The negative widths are ways of counting processors.
    queue
        .queue()
        .set_width(width.try_into().unwrap_or_else(|_| processors()));
}

/// Takes a class of service, or one of the older priorities.
#[unsafe(no_mangle)]
extern "C" fn dispatch_get_global_queue(which: isize, flags: usize) -> Option<&'static Object> {
    const OVERCOMMIT: usize = 2;
    let class = match which {
        0 => Qos::Default,
        2 => Qos::UserInitiated,
        -2 | -128 => Qos::Utility,
        5 | -32768 => Qos::Background,
        class => Qos::from_number(class.try_into().ok()?)?,
    };
    (flags & !OVERCOMMIT == 0).then(|| Object::global_queue(class, flags == OVERCOMMIT))
}

/// A thread that is in no queue's work counts as being on this one.
fn current_or_default() -> Arc<Queue> {
    Queue::current().unwrap_or_else(|| Queue::global_with(Qos::Default, true).clone())
}

/// A queue that has no handle answers with its nearest target.
#[unsafe(no_mangle)]
extern "C" fn dispatch_get_current_queue() -> *const Object {
    let handle = current_or_default()
        .chain()
        .find_map(|queue| Object::of_queue(&queue));
    handle.expect("a chain ends at a queue with a static handle")
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_label(queue: Option<&Object>) -> *const c_char {
    queue
        .map_or_else(current_or_default, |object| object.queue().clone())
        .label()
        .as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_qos_class(
    queue: &Object,
    relative_priority: Option<&mut c_int>,
) -> u32 {
    let attributes = queue.queue().attributes();
    if let Some(relative_priority) = relative_priority {
        *relative_priority = attributes.class.map_or(0, |_| attributes.relative_priority);
    }
    attributes.class.map_or(0, Qos::number)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_set_specific(
    queue: &Object,
    key: usize,
    value: usize,
    destructor: Option<Function>,
) {
    let destructor = destructor.map(|function| Job::function(function, value));
    queue.queue().set_specific(key, value, destructor);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_get_specific(queue: &Object, key: usize) -> usize {
    queue.queue().specific(key).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_get_specific(key: usize) -> usize {
    let mut chain = Queue::current().into_iter().flat_map(|queue| queue.chain());
    chain.find_map(|queue| queue.specific(key)).unwrap_or(0)
}

macro_rules! assertions {
    ($($symbol:literal: $held:expr, $complaint:literal;)*) => {$(
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn assert(queue: &Object) {
                let expected: fn(Option<bool>) -> bool = $held;
                if !expected(queue.queue().held()) {
                    fatal(format_args!($complaint, queue.queue().label()));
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

/// A reference of its own, since the work may release the queue.
fn queue_to_wait_for(object: &Object, allows_workloop: bool) -> Arc<Queue> {
    if object.queue().is_workloop() && !allows_workloop {
        fatal("dispatch_sync cannot be used on a workloop: use dispatch_async_and_wait");
    }
    object.queue().clone()
}

macro_rules! submissions {
    (async: $($with_block:ident, $with_function:ident, barrier: $barrier:literal;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(queue: &Object, block: BlockRef) {
            let mut options = options_of(block);
            options.barrier |= $barrier;
            queue.queue().submit_with(job_of(block), options);
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(queue: &Object, context: usize, function: Function) {
            let options = Options { barrier: $barrier, ..Options::default() };
            queue.queue().submit_with(Job::function(function, context), options);
        }
    )*};
    (sync: $($with_block:ident, $with_function:ident, barrier: $barrier:literal, workloop: $workloop:literal;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(queue: &Object, block: BlockRef) {
            let barrier = options_of(block).barrier | $barrier;
            queue_to_wait_for(queue, $workloop).sync(barrier, || block.call());
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(queue: &Object, context: usize, function: Function) {
            queue_to_wait_for(queue, $workloop).sync($barrier, || function.call(context));
        }
    )*};
}

submissions! { async:
    dispatch_async, dispatch_async_f, barrier: false;
    dispatch_barrier_async, dispatch_barrier_async_f, barrier: true;
}

submissions! { sync:
    dispatch_sync, dispatch_sync_f, barrier: false, workloop: false;
    dispatch_barrier_sync, dispatch_barrier_sync_f, barrier: true, workloop: false;
    dispatch_async_and_wait, dispatch_async_and_wait_f, barrier: false, workloop: true;
    dispatch_barrier_async_and_wait, dispatch_barrier_async_and_wait_f, barrier: true, workloop: true;
}

fn after(when: Time, queue: &Object, job: Job, options: Options) {
    if when == Time::NOW {
        queue.queue().submit_with(job, options);
    } else if let Some(deadline) = when.deadline() {
        queue.queue().submit_at(deadline, job, options).detach();
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_after(when: Time, queue: &Object, block: BlockRef) {
    after(when, queue, job_of(block), options_of(block));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_after_f(when: Time, queue: &Object, context: usize, function: Function) {
    after(
        when,
        queue,
        Job::function(function, context),
        Options::default(),
    );
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_apply_f(
    count: usize,
    queue: Option<&Object>,
    context: usize,
    function: Function,
) {
    let queue = queue.map(|object| object.queue().clone());
    apply(count, queue.as_ref(), &|index| {
        _ = function.call_with([context, index, 0, 0, 0])
    });
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_apply(count: usize, queue: Option<&Object>, block: BlockRef) {
    dispatch_apply_f(count, queue, block.context(), block.function());
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_main() -> ! {
    main_thread::run()
}

/// The native header's `qos_class_self`.
#[unsafe(no_mangle)]
extern "C" fn _dispatch_qos_class_self() -> u32 {
    let of_thread = || Queue::current()?.class();
    Qos::current()
        .or_else(of_thread)
        .unwrap_or(Qos::Default)
        .number()
}

/// For a run loop written in C. It is -1 if no descriptor is free.
#[unsafe(no_mangle)]
extern "C" fn _dispatch_get_main_queue_handle_4CF() -> c_int {
    main_thread::descriptor().unwrap_or(-1)
}

#[unsafe(no_mangle)]
extern "C" fn _dispatch_main_queue_callback_4CF() {
    main_thread::drain();
}

/// A worker can always be sent a signal, and keeps its mask from one job to the next.
#[unsafe(no_mangle)]
extern "C" fn dispatch_allow_send_signals(signal: c_int) -> c_int {
    let can_be_blocked = |host: &c_int| {
        ![0, libc::SIGKILL, libc::SIGSTOP].contains(host) && !OWN_SIGNALS.contains(host)
    };
    if (dialect::get().host_signal)(signal)
        .as_ref()
        .is_some_and(can_be_blocked)
    {
        return 0;
    }
    // SAFETY: the thread's `errno` is always there.
    unsafe { *libc::__errno_location() = libc::EINVAL };
    -1
}

/// A block of one argument and the queue that it runs on, for libSystem's notifications.
pub struct Listener(Arc<Queue>, Arc<Block>);

impl Listener {
    pub fn new(queue: &Object, block: BlockRef) -> Self {
        Self(queue.queue().clone(), Arc::new(block.copy()))
    }

    pub fn tell(&self, argument: usize) {
        let block = self.1.clone();
        self.0
            .submit(move || _ = block.get().call_with([argument, 0, 0, 0]));
    }
}
