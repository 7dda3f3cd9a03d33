//! NSArray.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSArray;
