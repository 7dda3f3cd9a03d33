//! Strings and character sets.
//!
//! A string's methods are written once, on `NSString`, over the [`Units`] that
//! [`NSString::contents`] lends. The concrete classes only store them.

mod character_set;
mod folding;
mod immutable_string;
mod literal;
mod mutable_string;
mod string;
mod tagged_string;
mod units;

pub use character_set::*;
pub use literal::*;
pub use mutable_string::*;
pub use string::*;
pub use units::*;
