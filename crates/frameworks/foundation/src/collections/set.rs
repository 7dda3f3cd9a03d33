//! NSSet.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSSet;
