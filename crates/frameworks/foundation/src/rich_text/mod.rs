//! Scanners, regular expressions and attributed strings.

mod attributed_string;
mod presentation_intent;
mod regular_expression;
mod scanner;
mod text_checking_result;

pub use attributed_string::*;
pub use presentation_intent::*;
pub use regular_expression::*;
pub use scanner::*;
pub use text_checking_result::*;
