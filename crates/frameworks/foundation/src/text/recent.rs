//! A few of ICU's objects, kept because they are slow to make. None is made or used under the lock.

use std::sync::Arc;

use parking_lot::Mutex;

const KEPT: usize = 16;

/// Values by a name and some options, the last used first.
pub struct Recent<Options, T>(Mutex<Vec<(String, Options, Arc<T>)>>);

impl<Options: PartialEq, T> Recent<Options, T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(
        &self,
        name: &str,
        options: Options,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<Arc<T>> {
        let mut entries = self.0.lock();
        if let Some(place) = entries
            .iter()
            .position(|entry| entry.0 == name && entry.1 == options)
        {
            entries[..=place].rotate_right(1);
            return Some(entries[0].2.clone());
        }
        drop(entries);
        let value = Arc::new(make()?);
        let mut entries = self.0.lock();
        entries.truncate(KEPT - 1);
        entries.insert(0, (name.into(), options, value.clone()));
        Some(value)
    }
}
