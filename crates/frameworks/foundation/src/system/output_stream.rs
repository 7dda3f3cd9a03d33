//! NSOutputStream.

use crate::prelude::*;

#[class(NSStream)]
pub struct NSOutputStream;
