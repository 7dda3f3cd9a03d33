//! NSProcessInfo.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSProcessInfo;
