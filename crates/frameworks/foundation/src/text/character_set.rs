//! NSCharacterSet.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSCharacterSet;
