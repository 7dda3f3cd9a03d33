//! NSRecursiveLock.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::lock::{BareMutex, describe_lock};
use super::thread_identity;
use crate::prelude::*;

#[class(NSObject, NSLocking)]
pub struct NSRecursiveLock {
    mutex: BareMutex,
    /// Only the holder writes these two. The owner is zero while there is none.
    owner: AtomicUsize,
    depth: AtomicUsize,
    #[property(copy)]
    name: Property<Option<Retained<NSString>>>,
}

impl NSRecursiveLock {
    #[inline]
    fn enter(&self, lock: impl FnOnce(&BareMutex) -> bool) -> bool {
        let (this, thread) = (self.ivars(), thread_identity());
        let has_lock = this.owner.load(Relaxed) == thread || lock(&this.mutex);
        if has_lock {
            this.owner.store(thread, Relaxed);
            this.depth.store(this.depth.load(Relaxed) + 1, Relaxed);
        }
        has_lock
    }
}

#[methods]
impl NSRecursiveLock {
    fn lock(&self) {
        self.enter(|mutex| {
            mutex.lock();
            true
        });
    }

    fn tryLock(&self) -> bool {
        self.enter(BareMutex::try_lock)
    }

    fn lockBeforeDate(&self, limit: Option<&NSDate>) -> bool {
        self.enter(|mutex| mutex.lock_before(limit))
    }

    /// It does nothing on a thread that does not hold the lock.
    fn unlock(&self) {
        let this = self.ivars();
        if this.owner.load(Relaxed) != thread_identity() {
            return;
        }
        let depth = this.depth.load(Relaxed) - 1;
        this.depth.store(depth, Relaxed);
        if depth == 0 {
            this.owner.store(0, Relaxed);
            this.mutex.unlock();
        }
    }

    fn description(&self) -> Retained<NSString> {
        let state = format!("recursion count = {}, ", self.ivars().depth.load(Relaxed));
        describe_lock(self, &state, self.name())
    }
}
