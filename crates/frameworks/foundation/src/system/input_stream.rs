//! NSInputStream.

use crate::prelude::*;

#[class(NSStream)]
pub struct NSInputStream;
