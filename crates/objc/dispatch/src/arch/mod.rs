//! A processor supplies `call_out`: a call from a frame that no exception passes.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub use processor::call_out;
