//! Parameters that Apple declares `out`. Bridges to other languages learn their direction from that.

use std::ops::Deref;

use objrun_interface::Value;

use crate::prelude::*;

/// An [`Out`] whose type encoding says so. It must not be kept past the call.
#[repr(transparent)]
pub struct MarkedOut<T: Value + 'static>(Out<'static, T>);

plain!(
    MarkedOut<isize> = "o^q",
    MarkedOut<u64> = "o^Q",
    MarkedOut<f64> = "o^d",
    MarkedOut<Retained<NSDate>> = "o^@",
);

impl<T: Value> Clone for MarkedOut<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Value> Copy for MarkedOut<T> {}

impl<T: Value> Deref for MarkedOut<T> {
    type Target = Out<'static, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
