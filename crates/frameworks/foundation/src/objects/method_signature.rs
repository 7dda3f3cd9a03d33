//! NSMethodSignature.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSMethodSignature;
