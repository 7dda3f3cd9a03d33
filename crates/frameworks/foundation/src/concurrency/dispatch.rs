//! libdispatch, by its C functions.

use std::ffi::c_void;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use objrun_interface::expansion::RawId;

use crate::prelude::*;

type Work = unsafe extern "C-unwind" fn(*mut c_void);

unsafe extern "C-unwind" {
    static _dispatch_main_q: AnyObject;
    static _dispatch_source_type_mach_recv: u8;
    static _dispatch_source_type_read: u8;
    static _dispatch_source_type_write: u8;

    safe fn dispatch_get_global_queue(class: isize, flags: usize) -> &'static AnyObject;
    safe fn dispatch_group_create() -> RawId;
    safe fn _dispatch_qos_class_self() -> u32;
    safe fn _dispatch_get_main_queue_handle_4CF() -> RawFd;
    fn _dispatch_main_queue_callback_4CF(unused: *const c_void);
    fn dispatch_async_f(queue: RawId, context: *mut c_void, work: Work);
    fn dispatch_apply_f(
        count: usize,
        queue: RawId,
        context: *const c_void,
        work: unsafe extern "C-unwind" fn(*const c_void, usize),
    );
    fn dispatch_group_async(group: RawId, queue: RawId, job: RawId);
    fn dispatch_group_wait(group: RawId, deadline: u64) -> isize;
    fn dispatch_source_create(kind: *const u8, handle: usize, mask: usize, queue: RawId) -> RawId;
    fn dispatch_source_set_event_handler(source: RawId, handler: RawId);
    fn dispatch_source_set_cancel_handler(source: RawId, handler: RawId);
    fn dispatch_source_cancel(source: RawId);
    fn dispatch_activate(object: RawId);
}

enumeration! {
    pub struct NSQualityOfService: isize {
        const USER_INTERACTIVE = 0x21;
        const USER_INITIATED = 0x19;
        const UTILITY = 0x11;
        const BACKGROUND = 0x09;
        const DEFAULT = -1;
    }
}

impl NSQualityOfService {
    /// That of the calling thread, or of the job that it runs.
    pub fn current() -> Self {
        Self(_dispatch_qos_class_self() as isize).known()
    }

    /// Any value without a name is the default.
    pub fn known(self) -> Self {
        match self {
            Self::USER_INTERACTIVE | Self::USER_INITIATED | Self::UTILITY | Self::BACKGROUND => {
                self
            }
            _ => Self::DEFAULT,
        }
    }

    /// Its `qos_class_t`.
    pub fn class(self) -> u32 {
        const QOS_CLASS_DEFAULT: u32 = 0x15;
        u32::try_from(self.known().0).unwrap_or(QOS_CLASS_DEFAULT)
    }
}

/// A `dispatch_queue_t`.
#[derive(Clone, Copy)]
pub struct Queue<'a>(&'a AnyObject);

impl<'a> Queue<'a> {
    /// One that the program has passed as a queue.
    pub fn of(queue: &'a AnyObject) -> Self {
        Self(queue)
    }

    pub fn main() -> Self {
        // SAFETY: libdispatch defines it as an object.
        Self(unsafe { &_dispatch_main_q })
    }

    pub fn global(quality: NSQualityOfService) -> Self {
        Self(dispatch_get_global_queue(quality.class() as isize, 0))
    }

    pub fn as_object(self) -> &'a AnyObject {
        self.0
    }

    /// `dispatch_async`.
    pub fn spawn<F: FnOnce() + Send + 'static>(self, job: F) {
        unsafe extern "C-unwind" fn work<F: FnOnce()>(job: *mut c_void) {
            // SAFETY: it is the box made below, and runs once.
            (unsafe { Box::from_raw(job.cast::<F>()) })();
        }
        let job = Box::into_raw(Box::new(job)).cast();
        // SAFETY: it is a queue, and `work` takes that box.
        unsafe { dispatch_async_f(RawId::of(self.0), job, work::<F>) };
    }
}

/// Calls `body` with each index below `count`, on several threads, and waits for them.
pub fn apply<F: Fn(usize) + Sync>(count: usize, body: F) {
    unsafe extern "C-unwind" fn work<F: Fn(usize)>(body: *const c_void, index: usize) {
        // SAFETY: it is the closure below, which outlives the calls.
        (unsafe { &*body.cast::<F>() })(index);
    }
    // SAFETY: nil is `DISPATCH_APPLY_AUTO`, and `work` takes that closure.
    unsafe { dispatch_apply_f(count, RawId::NIL, (&raw const body).cast(), work::<F>) };
}

/// Runs the first job here and the rest on workers, and waits for them. They may wait for each other.
pub fn run_together(jobs: &[Retained<Job>]) {
    const FOREVER: u64 = !0;
    let [first, rest @ ..] = jobs else { return };
    if rest.is_empty() {
        return first.call();
    }
    let queue = RawId::of(Queue::global(NSQualityOfService::current()).0);
    // SAFETY: the group is new, and the rest are a queue and blocks.
    unsafe {
        let group = Id::from_raw(dispatch_group_create());
        for job in rest {
            dispatch_group_async(RawId::of(&*group), queue, RawId::of(&**job));
        }
        first.call();
        dispatch_group_wait(RawId::of(&*group), FOREVER);
    }
}

/// A dispatch source, which is cancelled when this is dropped.
pub struct Source(Id);

impl Source {
    /// Calls `handler` on a worker while a descriptor can be read, or else written. It is closed last.
    pub fn of_descriptor(
        descriptor: OwnedFd,
        readiness: Readiness,
        handler: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (number, descriptor) = (descriptor.as_raw_fd(), Property::new(Some(descriptor)));
        let (handler, close) = (Job::new(handler), Job::new(move || descriptor.set(None)));
        let kind = match readiness {
            Readiness::READ => &raw const _dispatch_source_type_read,
            _ => &raw const _dispatch_source_type_write,
        };
        // SAFETY: the kind takes any open descriptor, and the result is a new source.
        unsafe {
            let source = dispatch_source_create(kind, number as usize, 0, RawId::NIL);
            dispatch_source_set_event_handler(source, RawId::of(&*handler));
            dispatch_source_set_cancel_handler(source, RawId::of(&*close));
            dispatch_activate(source);
            Self(Id::from_raw(source))
        }
    }

    /// Calls `handler` on a worker while a Mach port has messages. `None` if there is no such port.
    pub fn of_port(port: u32, handler: &Job) -> Option<Self> {
        // SAFETY: the kind takes a port, and the result is nil or a new source.
        unsafe {
            let kind = &raw const _dispatch_source_type_mach_recv;
            let source = dispatch_source_create(kind, port as usize, 0, RawId::NIL);
            (source != RawId::NIL).then(|| {
                dispatch_source_set_event_handler(source, RawId::of(handler));
                dispatch_activate(source);
                Self(Id::from_raw(source))
            })
        }
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        // SAFETY: it is a source.
        unsafe { dispatch_source_cancel(RawId::of(&*self.0)) };
    }
}

/// What is readable while the main queue has work. `None` if no descriptor is free.
pub(super) fn main_queue_descriptor() -> Option<RawFd> {
    Some(_dispatch_get_main_queue_handle_4CF()).filter(|&descriptor| descriptor >= 0)
}

/// Only the main thread may call this.
pub(super) fn drain_main_queue() {
    // SAFETY: the argument is not used.
    unsafe { _dispatch_main_queue_callback_4CF(std::ptr::null()) };
}
