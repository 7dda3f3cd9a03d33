//! NSSortDescriptor.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSSortDescriptor;
