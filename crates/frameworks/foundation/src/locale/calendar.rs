//! NSCalendar.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSCalendar;
