//! NSDate.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSDate;
