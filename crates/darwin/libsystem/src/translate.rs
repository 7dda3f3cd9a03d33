//! How this library states Darwin's constants and layouts.

pub use objrun_apple_abi::rows;
pub use objrun_apple_abi::translate::{Flags, Values};

/// Declares Darwin constants of one type, which are checked as those of [`rows!`] are.
macro_rules! darwin {
    ($type:ty: $($name:ident = $value:literal),* $(,)?) => { $(pub const $name: $type = $value;)* };
}
pub(crate) use darwin;

/// States a structure's C name, size and telling offsets. They are checked here against the Rust
/// type, and by `tests/libsystem/headers.sh` against Darwin's headers.
macro_rules! layout {
    ($type:ty = $name:literal, $size:literal $(, $field:ident @ $offset:literal)* $(,)?) => {
        const _: () = assert!(size_of::<$type>() == $size $(&& std::mem::offset_of!($type, $field) == $offset)*);
    };
}
pub(crate) use layout;
