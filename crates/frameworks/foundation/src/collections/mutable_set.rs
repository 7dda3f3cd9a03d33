//! NSMutableSet.

use crate::prelude::*;

#[class(NSSet)]
pub struct NSMutableSet;
