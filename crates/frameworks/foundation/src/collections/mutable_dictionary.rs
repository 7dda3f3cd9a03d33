//! NSMutableDictionary.

use crate::prelude::*;

#[class(NSDictionary)]
pub struct NSMutableDictionary;
