//! NSDateInterval.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSDateInterval;
