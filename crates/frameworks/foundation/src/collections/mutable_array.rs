//! NSMutableArray.

use crate::prelude::*;

#[class(NSArray)]
pub struct NSMutableArray;
