//! Predicates and expressions. They do not change once they are made, so any thread may evaluate one.

mod comparing;
mod comparison_predicate;
mod compound_predicate;
mod expression;
mod filtering;
mod from_format;
mod functions;
mod predicate;
mod predicate_operator;

pub use comparison_predicate::*;
pub use compound_predicate::*;
pub use expression::{NSExpression, NSExpressionType};
pub use predicate::NSPredicate;
