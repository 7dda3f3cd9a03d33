//! NSInvocation.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSInvocation;
