//! NSValue.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSValue;
