//! Keeps the runtime usable in the child of a threaded process.
//!
//! Before `fork` the forking thread takes every lock, so that the child's copy of each structure
//! is whole. It takes them in the order of [`objrun_locks::Rank`], as everyone does.
//! The lock over native images, `+initialize` and `@synchronized` are held while program code runs, so they
//! cannot be waited for; the child forgets the other threads' claims on them instead.

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

use crate::class::{initialize, registry};
use crate::message::trampoline;
use crate::object::{accessor, association, count, monitor, weak_table};
use crate::support::sync::single_threaded;
use crate::{heap, launch, protocol, selector, state};

thread_local! {
    // Empty outside `fork`, so it needs no destructor.
    static HELD: ManuallyDrop<RefCell<Vec<Box<dyn Any>>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

pub(crate) fn fork_init() {
    // SAFETY: the handlers live as long as the process.
    unsafe { libc::pthread_atfork(Some(prepare), Some(release), Some(resume_in_child)) };
}

extern "C" fn prepare() {
    if single_threaded() {
        return;
    }
    let guards: Vec<Box<dyn Any>> = vec![
        Box::new(accessor::STRUCT_LOCKS.lock_all()),
        Box::new(accessor::OBJECT_LOCKS.lock_all()),
        Box::new(association::TABLES.lock_all()),
        Box::new(weak_table::TABLES.lock_all()),
        Box::new(initialize::IN_PROGRESS.lock()),
        Box::new(state::lock()),
        Box::new(trampoline::POOL.lock()),
        Box::new(monitor::TABLES.lock_all()),
        Box::new(registry::NAMES.lock()),
        Box::new(protocol::NAMES.lock()),
        Box::new(selector::TABLE.lock()),
        Box::new(count::SPILLS.lock_all()),
        Box::new(count::SIDE_WORDS.lock_all()),
        Box::new(heap::lock_all()),
    ];
    HELD.with(|held| held.replace(guards));
}

extern "C" fn release() {
    HELD.with(|held| drop(held.take()));
}

extern "C" fn resume_in_child() {
    if single_threaded() && HELD.with(|held| held.borrow().is_empty()) {
        return;
    }
    release();
    heap::forget_other_threads();
    monitor::forget_other_threads();
    launch::forget_other_threads();
    initialize::forget_other_threads();
}
