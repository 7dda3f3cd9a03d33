//! The file and text formats that Foundation reads and writes. Nothing here knows an object.

#![forbid(unsafe_code)]

pub mod base64;
pub mod compression;
pub mod decimal;
pub mod url;
pub mod code_points;
pub mod format_string;
pub mod text_bytes;
