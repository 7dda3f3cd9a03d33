//! NSRunLoop.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSRunLoop;
