//! The cell in which a collection keeps what may change.
//!
//! A `RefCell` would make readers write. Here a borrow lasts for one closure, which must not release
//! an object or send it any message but `retain`. So the program never runs while there is one.

use std::cell::{Cell, UnsafeCell};

#[derive(Default)]
pub struct Contents<T> {
    value: UnsafeCell<T>,
    mutations: Cell<usize>,
}

impl<T> Contents<T> {
    pub const fn new(value: T) -> Self {
        Self {
            value: UnsafeCell::new(value),
            mutations: Cell::new(0),
        }
    }

    #[inline(always)]
    pub fn read<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        // SAFETY: by the module's rule nothing on this thread writes meanwhile, and by the program's
        // promise nothing on another does.
        look(unsafe { &*self.value.get() })
    }

    /// What is removed must be returned, to be dropped afterwards.
    #[inline(always)]
    pub fn write<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        self.mutations.set(self.mutations.get().wrapping_add(1));
        // SAFETY: as in `read`, and nothing reads either.
        change(unsafe { &mut *self.value.get() })
    }

    pub fn set(&self, value: T) {
        drop(self.write(|old| std::mem::replace(old, value)));
    }

    /// A number that every `write` changes, for an enumeration to watch.
    #[inline(always)]
    pub fn mutations(&self) -> &Cell<usize> {
        &self.mutations
    }
}
