//! JSON and JSON5. The reader hands each value to a [`Builder`], and the [`Writer`] is told each.
//!
//! Containers nest at most [`DEPTH_LIMIT`] deep.

mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use reader::{Builder, Error, Number, Syntax, read};
pub use writer::Writer;

pub const DEPTH_LIMIT: usize = 512;
