//! JSON, property lists and archives.

mod coder;

pub use coder::*;
