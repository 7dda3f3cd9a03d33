//! NSCoder.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSCoder;
