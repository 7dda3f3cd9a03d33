//! Strings and character sets.

mod character_set;
mod literal;
mod mutable_string;
mod string;

pub use character_set::*;
pub use literal::*;
pub use mutable_string::*;
pub use string::*;
