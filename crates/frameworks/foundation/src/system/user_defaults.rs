//! NSUserDefaults.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSUserDefaults;
