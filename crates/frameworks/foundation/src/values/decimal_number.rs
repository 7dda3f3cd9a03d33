//! NSDecimalNumber.

use crate::prelude::*;

#[class(NSNumber)]
pub struct NSDecimalNumber;
