//! The file and text formats that Foundation reads and writes. Nothing here knows an object.

#![forbid(unsafe_code)]
