//! Where ICU's objects wait between uses.
//!
//! They are slow to open and not thread-safe, while a formatter is quick to make and may be shared.
//! So a formatter holds only a description of what it needs, and borrows an object that fits from a
//! pool. No lock is held while the object is opened or used.

use std::sync::Arc;

use objrun_icu::Result;
use parking_lot::Mutex;

/// The most recently used come last.
pub struct Pool<Key, T>(Mutex<Vec<(Key, T)>>);

const CAPACITY: usize = 64;

impl<Key: PartialEq, T> Pool<Key, T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn with<R>(
        &self,
        key: Key,
        open: impl FnOnce(&Key) -> Result<T>,
        work: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let mut object = self.take(&key).map_or_else(|| open(&key), Ok)?;
        let result = work(&mut object);
        let mut idle = self.0.lock();
        if idle.len() == CAPACITY {
            idle.remove(0);
        }
        idle.push((key, object));
        result
    }

    fn take(&self, key: &Key) -> Option<T> {
        let mut idle = self.0.lock();
        let place = idle.iter().rposition(|(other, _)| other == key)?;
        Some(idle.remove(place).1)
    }
}

/// Such a description, which any thread may read or change. It holds no object.
#[derive(Default)]
pub struct Shared<T>(Mutex<Arc<T>>);

impl<T: Clone> Shared<T> {
    pub fn get(&self) -> Arc<T> {
        self.0.lock().clone()
    }

    /// The change must send no message.
    pub fn change(&self, change: impl FnOnce(&mut T)) {
        change(Arc::make_mut(&mut self.0.lock()));
    }
}
