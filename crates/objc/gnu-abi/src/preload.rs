//! Takes away the entry by which `objrun run` made a Linux program load this library, so that
//! the program and its children see the environment that the user gave.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

/// It holds the entry that objrun added to one of [`LISTS`].
pub const VARIABLE: &str = "OBJRUN_PREPENDED";

const LISTS: [&str; 2] = ["LD_PRELOAD", "LD_LIBRARY_PATH"];

/// The shared library's first initializer.
#[unsafe(no_mangle)]
extern "C" fn objrun_restore_environment() {
    let Some(ours) = env::var_os(VARIABLE) else {
        return;
    };
    // SAFETY: a preloaded or linked library is initialized before the program starts any thread.
    unsafe {
        env::remove_var(VARIABLE);
        objrun_trace::start_from_environment();
    }
    for name in LISTS {
        let list = env::var_os(name).unwrap_or_default();
        let mut entries: Vec<_> = list.as_bytes().split(|&byte| byte == b':').collect();
        // A script may have added entries of its own since.
        let Some(position) = entries.iter().position(|&entry| entry == ours.as_bytes()) else {
            continue;
        };
        entries.remove(position);
        // SAFETY: as above.
        unsafe {
            match entries.is_empty() {
                true => env::remove_var(name),
                false => env::set_var(name, OsStr::from_bytes(&entries.join(&b':'))),
            }
        }
    }
}
