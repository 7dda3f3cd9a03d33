//! The file and text formats that Foundation reads and writes. Nothing here knows an object.

#![forbid(unsafe_code)]

pub mod base64;
pub mod code_points;
pub mod compression;
pub mod decimal;
pub mod format_string;
pub mod json;
pub mod plist;
pub mod predicate;
mod real_text;
pub mod sequential;
pub mod text_bytes;
mod unicode_text;
pub mod url;
