//! NSNotificationCenter.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSNotificationCenter;
