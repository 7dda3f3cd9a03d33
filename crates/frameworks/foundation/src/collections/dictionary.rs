//! NSDictionary.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSDictionary;
