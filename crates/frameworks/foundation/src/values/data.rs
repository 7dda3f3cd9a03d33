//! NSData.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSData;
