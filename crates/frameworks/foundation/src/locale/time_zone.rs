//! NSTimeZone.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSTimeZone;
