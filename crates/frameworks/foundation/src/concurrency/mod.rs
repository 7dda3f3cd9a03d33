//! Threads, run loops, operations and notifications.

mod notification;
mod notification_center;
mod operation_queue;
mod run_loop;
mod thread;

pub use notification::*;
pub use notification_center::*;
pub use operation_queue::*;
pub use run_loop::*;
pub use thread::*;
