//! NSFileManager.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSFileManager;
