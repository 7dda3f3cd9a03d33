//! A pointer-sized cell that C code, assembly and several threads may all use.

use std::marker::PhantomData;
use std::mem::transmute_copy;

use super::sync::AtomicPtr;
use super::sync::Ordering::{AcqRel, Acquire, Release};

/// An atomic cell for a handle such as `Option<Class>`. Reads acquire and writes release.
#[repr(transparent)]
pub struct Slot<T: Copy>(AtomicPtr<()>, PhantomData<fn(T) -> T>);

const fn convert<From: Copy, To: Copy>(value: From) -> To {
    const { assert!(size_of::<From>() == size_of::<To>()) };
    // SAFETY: the sizes match, and a slot turns back into `T` only words that were made from one.
    unsafe { transmute_copy(&value) }
}

impl<T: Copy> Slot<T> {
    pub const fn new(value: T) -> Self {
        Self(AtomicPtr::new(convert(value)), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        convert(self.0.load(Acquire))
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        self.0.store(convert(value), Release);
    }

    #[inline(always)]
    pub fn replace(&self, value: T) -> T {
        convert(self.0.swap(convert(value), AcqRel))
    }

    /// Stores `new` if the slot holds `old`, and says whether it did.
    #[inline(always)]
    pub fn set_if(&self, old: T, new: T) -> bool {
        self.0
            .compare_exchange(convert(old), convert(new), AcqRel, Acquire)
            .is_ok()
    }

    #[inline]
    pub fn address(&self) -> usize {
        self.0.as_ptr() as usize
    }
}
