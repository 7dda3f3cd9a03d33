//! Threads, run loops, operations and notifications.

pub mod dispatch;
mod moment;
mod notification;
mod notification_center;
mod notification_queue;
mod operation_queue;
mod run_loop;
mod thread;
mod timer;

use std::ffi::CStr;

pub use dispatch::NSQualityOfService;
pub(crate) use moment::Moment;
pub use notification::*;
pub use notification_center::*;
pub use notification_queue::*;
pub use operation_queue::*;
pub use run_loop::*;
pub use thread::*;
pub use timer::*;

/// `@finally`: it runs when it is dropped, whether or not by an exception.
struct Finally<F: FnMut()>(F);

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
