//! NSBundle.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSBundle;
