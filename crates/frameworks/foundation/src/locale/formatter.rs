//! NSFormatter.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSFormatter;
