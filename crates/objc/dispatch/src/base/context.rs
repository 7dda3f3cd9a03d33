//! What a C program attaches to a queue, group, semaphore, source or channel.
//!
//! The program holds a handle: an Objective-C object. The state behind it is counted separately, and
//! lives on while work is pending. That work may still use a handle that the program has released,
//! so the state keeps the handle's memory, here.

use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use objrun_locks::Mutex;
use objrun_runtime::ffi::object_dispose;

use super::block::Function;
use super::job::Job;

#[derive(Default)]
pub struct Context {
    value: AtomicUsize,
    finalizer: Mutex<Option<Function>>,
    /// Null for state that Rust made.
    handle: AtomicPtr<()>,
    is_released: AtomicBool,
}

impl Context {
    pub fn value(&self) -> usize {
        self.value.load(Acquire)
    }

    pub fn set_value(&self, value: usize) {
        self.value.store(value, Release);
    }

    pub fn set_finalizer(&self, finalizer: Option<Function>) {
        *self.finalizer.lock() = finalizer;
    }

    /// What the owner must submit to its target when it is dropped.
    pub fn take_finalizer(&self) -> Option<Job> {
        let (finalizer, value) = (self.finalizer.lock().take()?, self.value());
        (value != 0).then(|| Job::function(finalizer, value))
    }

    /// The handle, while the program holds it.
    pub fn handle(&self) -> Option<*const ()> {
        let handle = self.handle.load(Acquire).cast_const();
        (!handle.is_null() && !self.is_released.load(Acquire)).then_some(handle)
    }

    pub fn note_release(&self) {
        self.is_released.store(true, Release);
    }

    /// # Safety
    /// `handle` is an object that keeps this context until its `dealloc`, which must not free it.
    pub unsafe fn adopt(&self, handle: *mut ()) {
        self.handle.store(handle, Release);
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the program has released the handle, and no work is left that could use it.
        unsafe {
            object_dispose(objrun_runtime::Object::from_ptr(
                self.handle.get_mut().cast(),
            ))
        };
    }
}
