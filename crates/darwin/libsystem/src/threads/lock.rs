//! The one-word lock behind `pthread_mutex_t`, `os_unfair_lock` and this library's own state.
//!
//! The word is zero when free. Otherwise it is the owner's even token, plus one if another thread
//! may be asleep on it. Unlike `std`'s locks, it never touches `errno`.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};

use super::futex::{self, Deadline, Sharing};

const SLEEPERS: u32 = 1;
const SPINS: u32 = 50;

/// The token of an owner that need not be recognised.
pub const ANYONE: u32 = 2;

unsafe extern "C" {
    safe static __libc_single_threaded: AtomicU8;
}

/// Whether the process has only ever had one thread.
#[inline]
pub fn single_threaded() -> bool {
    __libc_single_threaded.load(Relaxed) != 0
}

#[repr(transparent)]
#[derive(Default)]
pub struct RawLock(AtomicU32);

impl RawLock {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// The owner's token, or zero.
    pub fn owner(&self) -> u32 {
        self.0.load(Relaxed) & !SLEEPERS
    }

    #[inline]
    pub fn try_lock(&self, token: u32, sharing: Sharing) -> bool {
        // A thread that is alone needs no atomic instruction, which is most of the cost.
        if sharing == Sharing::Private && single_threaded() && self.0.load(Acquire) == 0 {
            self.0.store(token, Relaxed);
            return true;
        }
        self.0.compare_exchange(0, token, Acquire, Relaxed).is_ok()
    }

    #[inline]
    pub fn lock(&self, token: u32, sharing: Sharing) {
        if !self.try_lock(token, sharing) {
            self.contend(token, sharing);
        }
    }

    #[cold]
    fn contend(&self, token: u32, sharing: Sharing) {
        for _ in 0..SPINS {
            match self.0.load(Relaxed) {
                0 if self.try_lock(token, sharing) => return,
                held if held & SLEEPERS != 0 => break,
                _ => std::hint::spin_loop(),
            }
        }
        // Whoever wins here cannot know that it was the last sleeper, so it keeps the mark.
        let claim = |word| if word == 0 { token } else { word } | SLEEPERS;
        while let held @ 1.. = self.0.update(Acquire, Acquire, claim) {
            _ = futex::wait(&self.0, held | SLEEPERS, sharing, Deadline::Never);
        }
    }

    #[inline]
    pub fn unlock(&self, sharing: Sharing) {
        if sharing == Sharing::Private && single_threaded() {
            self.0.store(0, Release);
        } else if self.0.swap(0, Release) & SLEEPERS != 0 {
            futex::wake(&self.0, 1, sharing);
        }
    }
}

/// A value that one thread uses at a time.
pub struct Lock<T> {
    raw: RawLock,
    value: UnsafeCell<T>,
}

// SAFETY: the value is reached only through a `Guard`, of which there is one at a time.
unsafe impl<T: Send> Sync for Lock<T> {}

pub struct Guard<'a, T>(&'a Lock<T>);

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self {
            raw: RawLock::new(),
            value: UnsafeCell::new(value),
        }
    }

    pub fn lock(&self) -> Guard<'_, T> {
        self.raw.lock(ANYONE, Sharing::Private);
        Guard(self)
    }

    /// Starts afresh in the child of a `fork`. The old value may be half changed, and is leaked.
    ///
    /// # Safety
    /// No other thread exists, and this one has no guard.
    pub unsafe fn reset(&self, value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.value.get().write(value) };
        self.raw.0.store(0, Release);
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock, and is borrowed exclusively.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        self.0.raw.unlock(Sharing::Private);
    }
}
