//! Reports what a launch does, without running it.

#![forbid(unsafe_code)]
