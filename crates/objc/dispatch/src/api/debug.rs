//! `dispatch_debug`. Its format is expanded by the caller: libSystem, or the native header.

use std::ffi::{CStr, c_char};

use super::object::Object;
use crate::base::report;

/// Describes an object on standard error, since a container has no system log.
pub fn debug(object: &Object, message: &[u8]) {
    if std::env::var_os("LIBDISPATCH_LOG").is_none_or(|choice| choice != "NO") {
        let kind = object.kinds().last().unwrap_or(&"object");
        let label = object
            .as_queue()
            .map(|queue| format!(" {:?}", queue.label()));
        let (label, message) = (label.unwrap_or_default(), String::from_utf8_lossy(message));
        report(format_args!("{kind}{label} at {object:p}: {message}"));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn _dispatch_debug_text(object: &Object, message: *const c_char) {
    // SAFETY: the header passes a C string.
    debug(object, unsafe { CStr::from_ptr(message) }.to_bytes());
}
