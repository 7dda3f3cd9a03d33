//! NSUUID.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSUUID;
