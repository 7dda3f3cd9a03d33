//! NSEnumerator.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSEnumerator;
