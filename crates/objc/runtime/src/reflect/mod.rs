//! The reflection functions of `<objc/runtime.h>`: thin entry points over the class model.
//!
//! Each takes the runtime lock if it needs it. Null arguments give null, zero or `NO`.

pub mod class;
pub mod hooks;
pub mod image;
pub mod ivar;
pub mod method;
pub mod property;
pub mod protocol;
