//! Which descriptors are queues, and what closing or duplicating a descriptor does to them.
//!
//! A signal handler may do either, and may have interrupted `malloc`. So those two only mark what
//! has ended and close its descriptors, and the next `kqueue` or `kevent` frees the memory.

use std::sync::Arc;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::marks::{INVOLVED, Move, OWN};
use super::queue::Queue;
use super::{signals, socket_error};

use crate::prelude::*;
use crate::signal::Blocked;
use crate::threads::lock::Lock;

/// How many duplicates of queues can be made between two calls of `kevent` without allocating.
const SPARE_ENTRIES: usize = 16;

struct Entry {
    /// None once it is closed.
    fd: Option<c_int>,
    queue: Arc<Lock<Queue>>,
}

type Registry = Lock<Vec<Entry>>;

/// Null until the first `kqueue`, so that `close` costs other programs one load.
static REGISTRY: AtomicPtr<Registry> = AtomicPtr::new(std::ptr::null_mut());

fn registry() -> Option<&'static Registry> {
    // SAFETY: the list is leaked when it is made.
    unsafe { REGISTRY.load(Acquire).as_ref() }
}

fn registry_involving(fd: c_int) -> Option<&'static Registry> {
    registry().filter(|_| INVOLVED.get(fd) != Some(false))
}

pub(super) fn involve(fd: c_int) {
    INVOLVED.set(fd, true);
}

fn tidy(entries: &mut Vec<Entry>) {
    entries.retain(|entry| entry.fd.is_some());
    entries.reserve(SPARE_ENTRIES);
}

fn position(entries: &[Entry], fd: c_int) -> Option<usize> {
    entries.iter().position(|entry| entry.fd == Some(fd))
}

pub(super) fn add(fd: c_int, queue: Queue) {
    if registry().is_none() {
        let empty = Box::into_raw(Box::new(Lock::new(Vec::new())));
        // A thread that loses the race leaks an empty list.
        _ = REGISTRY.compare_exchange(std::ptr::null_mut(), empty, AcqRel, Acquire);
    }
    // A host library may have closed an earlier queue with this number.
    OWN.set(fd, false);
    closing(fd);
    let _blocked = Blocked::new(!0);
    let mut entries = registry().expect("the list was just made").lock();
    involve(fd);
    entries.push(Entry {
        fd: Some(fd),
        queue: Arc::new(Lock::new(queue)),
    });
    tidy(&mut entries);
}

/// The caller has blocked all signals.
pub(super) fn find(fd: c_int) -> Option<Arc<Lock<Queue>>> {
    let mut entries = registry()?.lock();
    tidy(&mut entries);
    position(&entries, fd).map(|index| entries[index].queue.clone())
}

/// The child of a `fork` has no queues. It must leave the sets alone: they are its parent's too.
pub fn forget_queues() {
    REGISTRY.store(std::ptr::null_mut(), Relaxed);
    signals::forget_signals();
}

/// Drops the events of a descriptor that is about to be closed, or the queue that it is.
#[inline]
pub fn closing(fd: c_int) {
    #[cold]
    fn forget(registry: &Registry, fd: c_int) {
        let _blocked = Blocked::new(!0);
        let mut entries = registry.lock();
        INVOLVED.set(fd, false);
        socket_error::forget(fd);
        if OWN.get(fd) != Some(false) {
            OWN.set(fd, false);
            let moved = Move::new(fd);
            entries
                .iter()
                .for_each(|entry| entry.queue.lock().follow(&moved));
            signals::follow(&moved);
        }
        if let Some(index) = position(&entries, fd) {
            entries[index].fd = None;
            let queue = &entries[index].queue;
            let is_closed_entry = |it: &&Entry| it.fd.is_none() && Arc::ptr_eq(&it.queue, queue);
            // Any other owner is an open duplicate, or a thread that is inside `kevent`.
            if Arc::strong_count(queue) == entries.iter().filter(is_closed_entry).count() {
                queue.lock().shut();
            }
        }
        for entry in entries.iter().filter(|entry| entry.fd.is_some()) {
            entry.queue.lock().forget_descriptor(fd);
        }
    }
    if let Some(registry) = registry_involving(fd) {
        forget(registry, fd);
    }
}

pub fn duplicated(old: c_int, new: c_int) {
    let Some(registry) = registry_involving(old).filter(|_| old != new) else {
        return;
    };
    let _blocked = Blocked::new(!0);
    let mut entries = registry.lock();
    if let Some(index) = position(&entries, old) {
        let queue = entries[index].queue.clone();
        involve(new);
        entries.push(Entry {
            fd: Some(new),
            queue,
        });
    }
}
