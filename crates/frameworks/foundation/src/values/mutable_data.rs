//! NSMutableData.

use crate::prelude::*;

#[class(NSData)]
pub struct NSMutableData;
