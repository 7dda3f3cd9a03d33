//! Threads, run loops, operations and notifications.

mod block_operation;
mod condition;
mod condition_lock;
pub mod dispatch;
mod invocation_operation;
mod lifetimes;
mod lock;
mod mach_port;
mod moment;
mod notification;
mod notification_center;
mod notification_queue;
mod operation;
mod operation_queue;
mod port;
mod port_message;
mod progress;
mod recursive_lock;
mod run_loop;
mod thread;
mod timer;
mod undo_manager;

use std::ffi::CStr;

pub use block_operation::*;
pub use condition::*;
pub use condition_lock::*;
pub use dispatch::NSQualityOfService;
pub use invocation_operation::*;
use lifetimes::{Unowned, release_without_recursion};
pub use lock::*;
pub use mach_port::*;
pub(crate) use moment::Moment;
pub use notification::*;
pub use notification_center::*;
pub use notification_queue::*;
pub use operation::*;
pub use operation_queue::*;
pub use port::*;
pub use port_message::*;
pub use progress::*;
pub use recursive_lock::*;
pub use run_loop::*;
pub use thread::*;
pub use timer::*;
pub use undo_manager::*;

use crate::prelude::{AnyObject, KeyValueObserving, NSString};

/// Tells an object's observers that `change` alters these keys.
fn changing<R>(object: &AnyObject, keys: &[&NSString], change: impl FnOnce() -> R) -> R {
    keys.iter()
        .for_each(|key| object.willChangeValueForKey(Some(key)));
    let result = change();
    keys.iter()
        .rev()
        .for_each(|key| object.didChangeValueForKey(Some(key)));
    result
}

/// A number that no other living thread has.
fn thread_identity() -> usize {
    // SAFETY: it has no precondition.
    unsafe { libc::pthread_self() as usize }
}

/// `@finally`: it runs when it is dropped, whether or not by an exception.
pub(crate) struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// One of libSystem's functions, if the program is Mach-O.
///
/// # Safety
/// `F` is a pointer to a function of its type.
pub(crate) unsafe fn darwin_function<F: Copy>(name: &CStr) -> Option<F> {
    // SAFETY: the caller's promise.
    crate::program::darwin_symbol(name).map(|code| unsafe { std::mem::transmute_copy(&code) })
}
