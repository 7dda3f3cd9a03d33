//! NSNull.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSNull;
