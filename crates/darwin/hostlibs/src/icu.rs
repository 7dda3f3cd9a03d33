//! libicucore: ICU's C interface, which is stable. The host's symbols end with their version.

use std::ffi::CString;
use std::sync::LazyLock;

use objrun_exports::{Address, host_symbol};

use crate::{HostLibrary, folders};

pub const LIBRARY: HostLibrary =
    HostLibrary::translating("/usr/lib/libicucore.A.dylib", "libicu-dev", find)
        .with_variadic(crate::variadic::ICU);

/// The newest version that is installed.
static VERSION: LazyLock<Option<u32>> = LazyLock::new(|| {
    let entries = folders()
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    entries
        .filter_map(|entry| {
            entry
                .file_name()
                .to_str()?
                .strip_prefix("libicui18n.so.")?
                .parse()
                .ok()
        })
        .max()
});

fn find(name: &str) -> Option<Address> {
    let version = (*VERSION)?;
    // This library depends on ICU's others, so its handle finds their symbols too.
    let library = CString::new(format!("libicui18n.so.{version}")).ok()?;
    let name = CString::new(format!("{name}_{version}")).ok()?;
    Address::new(host_symbol(&library, &name).cast_mut())
}
