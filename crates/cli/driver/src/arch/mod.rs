//! The assembly that the driver writes. A processor supplies `jump_with_addresses`.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub use processor::jump_with_addresses;
