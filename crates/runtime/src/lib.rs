//! The Objective-C runtime.
