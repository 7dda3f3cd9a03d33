//! NSRegularExpression.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSRegularExpression;
