//! Strings and character sets.
//!
//! A string's methods are written once, on `NSString`, over the [`Units`] that
//! [`NSString::contents`] lends. The concrete classes only store them. ICU is loaded for a locale's
//! rules, regular expressions, transforms, legacy encodings and words that are not ASCII.

mod character_set;
mod coding;
mod constant_string;
pub(crate) mod encoding;
pub(crate) mod folding;
mod format;
pub(crate) mod immutable_string;
mod literal;
mod log;
mod mutable_character_set;
mod mutable_string;
mod recent;
pub(crate) mod segments;
mod string;
mod tagged_string;
mod units;

pub use character_set::*;
pub use format::*;
pub use literal::*;
pub use log::*;
pub use mutable_character_set::*;
pub use mutable_string::*;
pub use string::*;
pub use units::*;

/// For a call that only a want of memory, or a text of over 2^31 units, can fail.
fn succeeded<T>(result: objrun_icu::Result<T>) -> T {
    use crate::objects::NSInvalidArgumentException;
    result.unwrap_or_else(|error| {
        raise!(
            NSInvalidArgumentException,
            "*** ICU cannot process a string: {error}"
        )
    })
}
