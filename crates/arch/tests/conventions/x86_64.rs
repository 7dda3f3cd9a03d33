//! Reads what `x86_64.S` saw.

use objrun_arch::convention::Location;

pub const CAPTURE: &str = include_str!("x86_64.S");
pub const DARWIN_TARGET: &str = "--target=x86_64-apple-macos11";

/// Where `collect` puts the address for a result.
pub const RESULT_ADDRESS: Location = Location::Integer(0);

pub fn offset_of(location: Location) -> usize {
    match location {
        Location::Integer(number) => 8 * usize::from(number),
        Location::X87(number) => 64 + 32 + 16 * usize::from(number),
        Location::Vector(number) => 64 + 160 + 16 * usize::from(number),
        Location::Stack(offset) => 576 + offset,
    }
}

/// The bytes of a `long double` that are not padding.
pub const LONG_DOUBLE_BYTES: usize = 10;
