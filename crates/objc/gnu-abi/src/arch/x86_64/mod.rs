//! x86-64.

pub mod lookup;
pub mod relocations;
pub mod thunks;
