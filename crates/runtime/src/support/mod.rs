//! Small types that keep `unsafe` out of the rest of the runtime.

pub mod code;
pub mod ffi;
pub mod hints;
pub mod maps;
pub(crate) mod slab;
pub mod slot;
pub mod spin;

/// The size of an ordinary page on x86-64.
pub(crate) const PAGE: usize = 4096;
