//! Objective-C exceptions.

pub(crate) fn exception_init() {}
