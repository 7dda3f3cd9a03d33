//! `fork` and its handlers.
//!
//! As on a Mac, the program's handlers come first and last. Inside them the loader takes its lock,
//! and inside that glibc runs the handlers of the runtime and of this library. glibc cannot be left
//! to do all three: some versions lock their list throughout, and `dlclose` needs that list.
//!
//! The program's list only grows, and has no lock.

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::prelude::*;

type Handler = Option<extern "C" fn()>;

struct Handlers {
    before: Handler,
    parent: Handler,
    child: Handler,
    older: AtomicPtr<Handlers>,
}

static NEWEST: AtomicPtr<Handlers> = AtomicPtr::new(std::ptr::null_mut());

extern "C" fn pthread_atfork(before: Handler, parent: Handler, child: Handler) -> c_int {
    let new: &Handlers = Box::leak(Box::new(Handlers {
        before,
        parent,
        child,
        older: AtomicPtr::default(),
    }));
    NEWEST.update(Release, Relaxed, |older| {
        new.older.store(older, Relaxed);
        std::ptr::from_ref(new).cast_mut()
    });
    0
}

/// Since macOS 12 `vfork` is this too.
pub extern "C" fn fork() -> c_int {
    status(|| fork_within(&NEWEST))
}

fn fork_within(list: &AtomicPtr<Handlers>) -> Result<c_int> {
    // SAFETY: an entry is whole before it is listed, and is never freed.
    let Some(handlers) = (unsafe { list.load(Acquire).as_ref() }) else {
        return fork_with_loader_locked();
    };
    handlers.before.inspect(|handler| handler());
    let result = fork_within(&handlers.older);
    let after = match result {
        Ok(0) => handlers.child,
        _ => handlers.parent,
    };
    after.inspect(|handler| handler());
    result
}

fn fork_with_loader_locked() -> Result<c_int> {
    let mut result = Err(UNSUPPORTED);
    let mut fork = || {
        result = crate::fork_lock::POSITIONS.with(|| check(linked!(fork() -> c_int)));
        matches!(result, Ok(0))
    };
    match crate::launch::get().map(|launch| launch.around_fork) {
        Some(hook) => hook(&mut fork),
        None => _ = fork(),
    }
    if let Ok(0) = result {
        crate::stdio::slot::reset_locks();
        crate::event::forget_queues();
        crate::signal::mask::discard_held(!0);
        // SAFETY: the child has one thread.
        unsafe { crate::apple::mailbox::forget_all() };
    }
    result
}

exports! {
    own: [fork, pthread_atfork],
    named: ["vfork" => fork],
}
