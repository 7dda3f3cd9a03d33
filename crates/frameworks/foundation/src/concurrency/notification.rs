//! NSNotification.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSNotification;
