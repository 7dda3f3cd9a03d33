//! NSOperationQueue.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSOperationQueue;
