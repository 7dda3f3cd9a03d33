//! NSThread.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSThread;
