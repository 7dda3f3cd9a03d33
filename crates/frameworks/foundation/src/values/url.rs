//! NSURL.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSURL;
