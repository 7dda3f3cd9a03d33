//! The runtime's lines on standard error.

use std::fmt::Arguments;

use crate::options;

/// Prints one `objc[pid]: ` line.
#[macro_export]
macro_rules! inform {
    ($($format:tt)+) => { $crate::report::inform(format_args!($($format)+)) };
}

/// Prints one line if the named switch of [`options`](crate::options) is on.
#[macro_export]
macro_rules! inform_if {
    ($switch:ident, $($format:tt)+) => {
        if $crate::options::$switch.is_on() {
            $crate::inform!($($format)+)
        }
    };
}

/// As [`inform_if!`], for a mistake in the program. It aborts if the switch is set to `fatal`.
#[macro_export]
macro_rules! warn_if {
    ($switch:ident, $($format:tt)+) => {
        if $crate::options::$switch.is_on() {
            $crate::report::warn($crate::options::$switch, format_args!($($format)+))
        }
    };
}

/// Prints one line and aborts.
#[macro_export]
macro_rules! fatal {
    ($($format:tt)+) => { $crate::report::fatal(format_args!($($format)+)) };
}

#[cold]
pub fn inform(message: Arguments) {
    // One write keeps threads' lines whole, and unlike `eprintln!` takes no lock into a `fork`.
    let line = format!("objc[{}]: {message}\n", std::process::id());
    // SAFETY: the pointer and length are those of `line`.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), line.len()) };
}

#[cold]
pub fn warn(switch: options::Switch, message: Arguments) {
    if switch.is_fatal() {
        fatal(message);
    }
    inform(message);
}

#[cold]
pub fn fatal(message: Arguments) -> ! {
    inform(message);
    if options::DEBUG_DONT_CRASH.is_on() {
        inform!("HALTED");
        // SAFETY: `_exit` has no preconditions.
        unsafe { libc::_exit(1) }
    }
    std::process::abort()
}
