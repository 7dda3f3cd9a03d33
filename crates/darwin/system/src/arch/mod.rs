//! A processor supplies `trampolines!`, a row of entry points that can be told apart, and
//! `TRAMPOLINE_SIZE`, the distance from one to the next.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub(crate) use processor::*;
