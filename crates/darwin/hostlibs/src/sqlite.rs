//! libsqlite3.

use std::ffi::{CStr, c_int};

use crate::{HostLibrary, host};

const HOST: &CStr = c"libsqlite3.so.0";

pub const LIBRARY: HostLibrary =
    HostLibrary::new("/usr/lib/libsqlite3.dylib", "libsqlite3-0", &[HOST])
        .replacing(&EXPORTS)
        .with_variadic(crate::variadic::SQLITE);

extern "C" fn sqlite3_system_errno(database: usize) -> c_int {
    objrun_libsystem::errno::to_darwin(host!(HOST, sqlite3_system_errno(database)) as c_int)
}

objrun_exports::exports! {
    own: [sqlite3_system_errno],
}
