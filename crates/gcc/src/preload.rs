//! Takes away the variable by which `objrun run` made a Linux program load this library, so that
//! the program and its children see the environment that the user gave.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

/// It names the list to whose front objrun added an entry.
pub const VARIABLE: &str = "OBJRUN_PREPENDED";

/// The shared library's first initializer.
#[unsafe(no_mangle)]
extern "C" fn objrun_restore_environment() {
    let Some(name) = env::var_os(VARIABLE) else {
        return;
    };
    let list = env::var_os(&name).unwrap_or_default();
    let users = list.as_bytes().splitn(2, |&byte| byte == b':').nth(1);
    // SAFETY: the library is loaded before the program starts any thread.
    unsafe {
        env::remove_var(VARIABLE);
        match users {
            Some(users) => env::set_var(name, OsStr::from_bytes(users)),
            None => env::remove_var(name),
        }
    }
}
