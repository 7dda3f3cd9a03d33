//! NSPurgeableData. Linux tells of no pressure on memory, so its bytes go only when it is told to
//! discard them, as an NSCache does.

use parking_lot::Mutex;

use super::mutable::NSConcreteMutableData;
use crate::prelude::*;

#[class(NSConcreteMutableData, NSDiscardableContent)]
pub struct NSPurgeableData {
    /// How many accesses are open, or `None` once the bytes are gone. It starts with its maker's.
    #[default(Mutex::new(Some(1)))]
    accesses: Mutex<Option<usize>>,
}

#[methods]
impl NSPurgeableData {
    fn beginContentAccess(&self) -> bool {
        (self.ivars().accesses.lock().as_mut())
            .map(|count| *count += 1)
            .is_some()
    }

    fn endContentAccess(&self) {
        let was_open = match &mut *self.ivars().accesses.lock() {
            Some(count @ 1..) => {
                *count -= 1;
                true
            }
            _ => false,
        };
        if !was_open {
            raise!(
                NSGenericException,
                "*** -[{} endContentAccess]: called too many times.",
                self.class()
            );
        }
    }

    fn discardContentIfPossible(&self) {
        let mut accesses = self.ivars().accesses.lock();
        if accesses.take_if(|count| *count == 0).is_some() {
            self.change(std::mem::take);
        }
    }

    fn isContentDiscarded(&self) -> bool {
        self.ivars().accesses.lock().is_none()
    }
}
