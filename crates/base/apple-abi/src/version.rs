//! The macOS that objrun presents itself as.

use std::ffi::CStr;

pub const PRODUCT_VERSION: &str = "14.0";
pub const BUILD: &str = "23A344";
pub const KERNEL_RELEASE: &str = "23.0.0";

/// Where programs read it. libSystem makes the file up if the host has none.
pub const VERSION_FILE: &CStr = c"/System/Library/CoreServices/SystemVersion.plist";
