//! Checked views of a Mach-O file.

#![forbid(unsafe_code)]
