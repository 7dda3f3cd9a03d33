//! Strings made from parts of others.

use crate::prelude::*;

#[methods]
impl NSString {
    pub fn substringWithRange(&self, range: NSRange) -> Retained<NSString> {
        self.with_range("substringWithRange:", range, Self::from_units)
    }

    pub fn stringByAppendingString(&self, other: &NSString) -> Retained<NSString> {
        let mut buffer = UnitBuffer::from(self.contents().units());
        buffer.push_string(other);
        buffer.to_ns_string()
    }
}
