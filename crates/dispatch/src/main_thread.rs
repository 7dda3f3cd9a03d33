//! The main queue's way onto the main thread: `dispatch_main`, or a run loop.
//!
//! A run loop watches [`descriptor`] and calls [`drain`] when it is readable. The main queue is
//! serial, so it has at most one batch of jobs waiting here.
//!
//! `READY` is a leaf lock.

use std::ffi::c_int;
use std::sync::{Arc, LazyLock, Mutex};

use crate::events::{Bell, wait_readable};
use crate::object::{Body, Object};
use crate::queue::{Attributes, Queue, Role};
use crate::{Job, lock, misuse};

#[unsafe(export_name = "_dispatch_main_q")]
static OBJECT: Object = Object::permanent(Body::MainQueue);

static READY: Mutex<Option<Job>> = Mutex::new(None);
static BELL: LazyLock<Bell> = LazyLock::new(Bell::new);

pub(crate) fn queue() -> &'static Arc<Queue> {
    static QUEUE: LazyLock<Arc<Queue>> = LazyLock::new(|| {
        let attributes = Attributes {
            class: 0x21,
            ..Attributes::SERIAL
        };
        Queue::root(c"com.apple.main-thread", attributes, Role::Main, &OBJECT)
    });
    &QUEUE
}

pub(crate) fn is_current() -> bool {
    thread_local! {
        // SAFETY: `gettid` has no arguments and cannot fail.
        static IS_MAIN: bool = unsafe { libc::syscall(libc::SYS_gettid) } == i64::from(std::process::id());
    }
    IS_MAIN.with(|&is_main| is_main)
}

pub(crate) fn push(job: Job) {
    *lock(&READY) = Some(job);
    BELL.ring();
}

/// A descriptor that is readable while the main queue has work. Do not read or close it.
#[unsafe(export_name = "_dispatch_get_main_queue_handle_4CF")]
pub extern "C" fn descriptor() -> c_int {
    BELL.descriptor()
}

/// Runs a batch of the main queue's work, on the main thread. Inside such work it does nothing.
#[unsafe(export_name = "_dispatch_main_queue_callback_4CF")]
pub extern "C" fn drain() {
    BELL.silence();
    let ready = lock(&READY).take();
    if let Some(job) = ready {
        job();
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_main() -> ! {
    if !is_current() {
        misuse("dispatch_main must be called on the main thread");
    }
    loop {
        wait_readable(descriptor());
        drain();
    }
}
