//! The queues whose work a thread is inside.

use std::cell::Cell;
use std::sync::Arc;
use std::{iter, ptr};

use super::{Queue, Role};
use crate::base::job::Job;
use crate::{main_thread, pool};

struct Frame<'a> {
    queue: &'a Arc<Queue>,
    exclusive: bool,
    outer: *const Frame<'a>,
}

thread_local! {
    static INNERMOST: Cell<*const Frame<'static>> = const { Cell::new(ptr::null()) };
}

/// The first answer of `inspect` for the thread's frames, innermost first.
fn search<T>(inspect: impl FnMut(&Frame) -> Option<T>) -> Option<T> {
    // SAFETY: a frame is linked only while the call that owns it is on this thread's stack.
    let follow = |frame: *const Frame<'static>| unsafe { frame.as_ref() };
    iter::successors(follow(INNERMOST.get()), |frame| follow(frame.outer)).find_map(inspect)
}

impl Queue {
    /// The queue whose work is running. The main thread is otherwise on the main queue.
    pub fn current() -> Option<Arc<Self>> {
        let running = search(|frame| Some(frame.queue.clone()));
        running.or_else(|| main_thread::is_current().then(|| Self::main().clone()))
    }

    /// Runs `work` as this queue's.
    pub(crate) fn frame(self: &Arc<Self>, exclusive: bool, work: impl FnOnce()) {
        let outer = INNERMOST.get();
        let frame = Frame {
            queue: self,
            exclusive,
            outer: outer.cast(),
        };
        INNERMOST.set((&raw const frame).cast());
        work();
        INNERMOST.set(outer);
    }

    /// If the thread is inside this queue's work, whether it has the queue to itself.
    pub fn held(self: &Arc<Self>) -> Option<bool> {
        let framed = search(|frame| Arc::ptr_eq(frame.queue, self).then_some(frame.exclusive));
        framed.or_else(|| match self.role {
            Role::Main => main_thread::is_current().then_some(true),
            // A synchronous caller does not enter the global queue at the end of the chain.
            Role::Global { .. } => search(|frame| {
                frame
                    .queue
                    .chain()
                    .any(|it| Arc::ptr_eq(&it, self))
                    .then_some(false)
            }),
            _ => None,
        })
    }

    pub(super) fn is_inside_workloop() -> bool {
        search(|frame| frame.queue.is_workloop().then_some(())).is_some()
    }
}

impl pool::Runner for Arc<Queue> {
    fn run(&self, job: Job) {
        self.frame(false, || job.run_in_pool());
    }
}
