//! Predicates and expressions.

mod predicate;

pub use predicate::*;
