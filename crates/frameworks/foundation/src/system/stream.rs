//! NSStream.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSStream;
