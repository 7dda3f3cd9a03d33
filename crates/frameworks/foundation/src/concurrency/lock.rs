//! NSLock, and the mutex under it and its kin.

use parking_lot::lock_api::{RawMutex as _, RawMutexTimed};
use parking_lot::{Condvar, Mutex};

use super::Moment;
use crate::prelude::*;

#[protocol]
pub trait NSLocking {
    fn lock(&self);
    fn unlock(&self);
}

/// A mutex that one call locks and another unlocks. It guards only the program's data.
#[derive(Default)]
pub(super) struct BareMutex(Mutex<()>);

impl BareMutex {
    #[inline]
    fn raw(&self) -> &parking_lot::RawMutex {
        // SAFETY: it guards nothing of ours, and no guard outlasts a call here.
        unsafe { self.0.raw() }
    }

    #[inline]
    pub fn lock(&self) {
        self.raw().lock();
    }

    #[inline]
    pub fn try_lock(&self) -> bool {
        self.raw().try_lock()
    }

    pub fn lock_before(&self, limit: Option<&NSDate>) -> bool {
        self.try_lock() || self.raw().try_lock_for(Moment::of(limit).remaining())
    }

    /// It does nothing to one that is not locked.
    #[inline]
    pub fn unlock(&self) {
        if self.0.is_locked() {
            // SAFETY: it is locked.
            unsafe { self.raw().unlock() };
        }
    }

    /// Unlocks it for the wait, and says whether the condition was signalled in time.
    pub fn wait(&self, condition: &Condvar, limit: Moment) -> bool {
        if !self.0.is_locked() {
            self.lock();
        }
        // SAFETY: it is locked, and the guard is not dropped.
        let mut guard = std::mem::ManuallyDrop::new(unsafe { self.0.make_guard_unchecked() });
        limit.wait(condition, &mut guard)
    }
}

/// The description of any kind of lock. `state` comes before its name.
pub(super) fn describe_lock(
    lock: &AnyObject,
    state: &str,
    name: Option<Retained<NSString>>,
) -> Retained<NSString> {
    let name = name.map_or("nil".into(), |name| format!("'{name}'"));
    string!("<{}: {lock:p}>{{{state}name = {name}}}", lock.class())
}

#[class(NSObject, NSLocking)]
pub struct NSLock {
    mutex: BareMutex,
    #[property(copy)]
    name: Property<Option<Retained<NSString>>>,
}

#[methods]
impl NSLock {
    fn lock(&self) {
        self.ivars().mutex.lock();
    }

    fn unlock(&self) {
        self.ivars().mutex.unlock();
    }

    fn tryLock(&self) -> bool {
        self.ivars().mutex.try_lock()
    }

    fn lockBeforeDate(&self, limit: Option<&NSDate>) -> bool {
        self.ivars().mutex.lock_before(limit)
    }

    fn description(&self) -> Retained<NSString> {
        describe_lock(self, "", self.name())
    }
}
