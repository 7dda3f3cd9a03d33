//! NSOrderedSet.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSOrderedSet;
