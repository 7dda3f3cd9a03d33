//! Scanners, regular expressions and attributed strings.

mod attributed_string;
mod regular_expression;

pub use attributed_string::*;
pub use regular_expression::*;
