//! NSMutableString.

use crate::prelude::*;

#[class(NSString)]
pub struct NSMutableString;
