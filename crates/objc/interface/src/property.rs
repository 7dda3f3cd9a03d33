//! The storage behind an atomic property, and what a setter keeps of its argument.

use parking_lot::Mutex;

use crate::{ObjectType, Retained, RootMessages};

/// A value that any thread may get or set. An old value is dropped with no lock held.
#[derive(Default)]
pub struct Property<T>(Mutex<T>);

impl<T> Property<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline]
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.lock().clone()
    }

    #[inline]
    pub fn set(&self, value: T) {
        drop(self.replace(value));
    }

    #[inline]
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.0.lock(), value)
    }
}

impl<T> From<T> for Property<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

pub trait Keep {
    type Kept;

    fn keep(self, copies: bool) -> Self::Kept;
}

impl<T: ObjectType> Keep for &T {
    type Kept = Retained<T>;

    fn keep(self, copies: bool) -> Retained<T> {
        if !copies || T::IS_BLOCK {
            return self.retained();
        }
        // SAFETY: the reference passes on, and only a block's type promises anything.
        unsafe { Retained::from_raw(self.as_any().copy().into_raw()) }
    }
}

impl<T: ObjectType> Keep for Option<&T> {
    type Kept = Option<Retained<T>>;

    fn keep(self, copies: bool) -> Self::Kept {
        self.map(|object| object.keep(copies))
    }
}
