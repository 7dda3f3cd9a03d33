//! NSPredicate.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSPredicate;
