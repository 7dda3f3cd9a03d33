//! NSError.

mod names;

pub use self::names::*;
use crate::prelude::*;

#[class(NSObject)]
pub struct NSError;

impl objrun_interface::ErrorObject for NSError {
    fn unknown() -> Retained<Self> {
        Self::new()
    }
}
