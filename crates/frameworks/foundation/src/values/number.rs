//! NSNumber.

use crate::prelude::*;

#[class(NSValue)]
pub struct NSNumber;
