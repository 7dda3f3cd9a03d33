//! NSLocale.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSLocale;
