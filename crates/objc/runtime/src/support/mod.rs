//! Small types that keep `unsafe` out of the rest of the runtime.

pub mod code;
pub mod ffi;
pub mod hints;
pub mod maps;
pub(crate) mod slab;
pub mod slot;
pub mod spin;
pub mod sync;

/// A size and an alignment that make whole pages on any host.
pub(crate) const PAGE: usize = objrun_arch::pages::LARGEST;
