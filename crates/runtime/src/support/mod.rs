//! Small types that keep `unsafe` out of the rest of the runtime.

pub mod code;
pub mod ffi;
pub mod hints;
pub mod maps;
pub mod slot;
pub mod spin;
