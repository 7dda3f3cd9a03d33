//! NSIndexSet.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSIndexSet;
