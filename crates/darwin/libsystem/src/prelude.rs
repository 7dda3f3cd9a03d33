//! The vocabulary that every module here is written in.

pub use std::ffi::{CStr, CString, c_int, c_long, c_uint};
pub use std::sync::atomic::Ordering::Relaxed;

pub use objrun_arch::variadic;
pub use objrun_arch::variadic::VaListParameter;
pub use objrun_exports::exports;

pub use crate::errno::{
    self, Errno, INVALID, Result, UNSUPPORTED, check, check_number, require, status,
};
pub use crate::pointer::{Block, Ptr, Required, Text, Zeroed};
pub use crate::translate::{Flags, Values};
pub use crate::variadic::{Arguments, PointerArguments};
pub(crate) use crate::{
    cancellable, darwin, host, kernel, layout, linked, per_thread, prepared, rows, sys, zeroed,
};

/// Joins pieces of C strings, which hold no terminator, into one.
pub fn joined(pieces: &[&[u8]]) -> CString {
    CString::new(pieces.concat()).unwrap_or_default()
}

/// As much of `text` as fits, with a terminator, in a structure's character array.
pub fn fixed_text<const SIZE: usize>(text: &[u8]) -> [u8; SIZE] {
    let mut field = [0; SIZE];
    Ptr::array(&mut field).copy_text(text, SIZE);
    field
}
