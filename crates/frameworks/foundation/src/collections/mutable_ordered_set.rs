//! NSMutableOrderedSet.

use crate::prelude::*;

#[class(NSOrderedSet)]
pub struct NSMutableOrderedSet;
