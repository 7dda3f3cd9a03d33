//! Keeps the library of [`objrun_relay`] in the cache, beside a link to this executable.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use objrun_relay::{LIBRARY, OBJRUN};
use objrun_store::{Key, Store};

const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/relay.so"));

/// None if there is no cache, or its file system runs no code.
pub fn obtain() -> Option<PathBuf> {
    let executable = std::env::current_exe().ok()?;
    let mut key = Key::default();
    key.add(BYTES)
        .add(executable.as_os_str().as_encoded_bytes());
    let folder = Store::Cache.obtain("relay", &key.name(), |folder| {
        fs::write(folder.join(LIBRARY), BYTES)?;
        fs::set_permissions(folder.join(LIBRARY), Permissions::from_mode(0o755))?;
        Ok(symlink(&executable, folder.join(OBJRUN))?)
    });
    which::which(folder.ok()?.join(LIBRARY)).ok()
}
