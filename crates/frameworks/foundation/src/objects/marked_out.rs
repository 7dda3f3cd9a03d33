//! Parameters that Apple declares `out`. Bridges to other languages learn their direction from that.

use objrun_interface::Value;

use crate::prelude::*;

/// An [`Out`] whose type encoding says so.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct MarkedOut<T: Value<Raw = T>>(*mut T);

plain!(MarkedOut<isize> = "o^q", MarkedOut<u64> = "o^Q");

impl<T: Value<Raw = T>> MarkedOut<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    pub fn set(&self, value: T) {
        if self.is_wanted() {
            // SAFETY: one comes only from a method's caller, who gives a variable.
            unsafe { self.0.write(value) };
        }
    }
}
