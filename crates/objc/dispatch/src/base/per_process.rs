//! State that the child of a `fork` starts afresh, since it has none of its parent's threads and
//! must leave its parent's epoll set and watches alone.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64};

static FORKS: AtomicU32 = AtomicU32::new(0);

/// A value that is made on first use in each process, and never freed.
pub struct PerProcess<T: Sync + 'static> {
    /// With the count of forks at which it was made.
    value: AtomicPtr<(u32, T)>,
    make: fn() -> T,
}

impl<T: Sync> PerProcess<T> {
    pub const fn new(make: fn() -> T) -> Self {
        let value = AtomicPtr::new(std::ptr::null_mut());
        Self { value, make }
    }

    #[inline]
    pub fn get(&self) -> &'static T {
        let present = self.value.load(Acquire);
        // SAFETY: the pointer is null or a box that was leaked.
        match unsafe { present.as_ref() } {
            Some((forks, value)) if *forks == FORKS.load(Relaxed) => value,
            _ => self.replace(present),
        }
    }

    #[cold]
    fn replace(&self, old: *mut (u32, T)) -> &'static T {
        count_forks();
        let new = Box::into_raw(Box::new((FORKS.load(Relaxed), (self.make)())));
        if self
            .value
            .compare_exchange(old, new, AcqRel, Acquire)
            .is_err()
        {
            // SAFETY: another thread's value is in use, so nothing has seen this box.
            drop(unsafe { Box::from_raw(new) });
        }
        self.get()
    }
}

fn count_forks() {
    static COUNTING: AtomicBool = AtomicBool::new(false);
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }
    if !COUNTING.swap(true, Relaxed) {
        // SAFETY: the handler only changes an atomic.
        unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
    }
}

/// A number that names a request. It is never used again, so a parent's names nothing in a child.
pub fn unique_number() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}
