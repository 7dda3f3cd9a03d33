//! JSON, property lists and archives.

mod coder;
mod plain;
mod property_list;

pub use coder::*;
pub use property_list::*;
