//! NSAttributedString.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSAttributedString;
