//! The macOS that objrun presents itself as, and the calls behind `@available`.

use std::ffi::CString;

use objrun_apple_abi::version::VERSION_FILE;
pub use objrun_apple_abi::version::{BUILD, KERNEL_RELEASE, PRODUCT_VERSION};

use crate::errno::{Errno, Result};
use crate::fd::Owned;
use crate::pointer::{Ptr, Text};
use crate::sys;

pub fn kernel_version() -> String {
    let processor = objrun_arch::target::NAME.to_uppercase();
    format!("Darwin Kernel Version {KERNEL_RELEASE}: objrun/RELEASE_{processor}")
}

/// Runs `access` on a path. Programs read the version from one file, which is made up if need be.
#[inline]
pub fn or_version_file<T>(path: Text, mut access: impl FnMut(Text) -> Result<T>) -> Result<T> {
    match access(path) {
        Err(Errno(libc::ENOENT)) if path.bytes() == VERSION_FILE.to_bytes() => {
            let (_file, path) = version_file()?;
            access(path.as_c_str().into())
        }
        result => result,
    }
}

/// A file in memory, and a path to it while it is open.
#[cold]
fn version_file() -> Result<(Owned, CString)> {
    let entries = [
        ("ProductBuildVersion", BUILD),
        ("ProductName", "macOS"),
        ("ProductUserVisibleVersion", PRODUCT_VERSION),
        ("ProductVersion", PRODUCT_VERSION),
    ];
    let entries = entries
        .map(|(key, value)| format!("\t<key>{key}</key>\n\t<string>{value}</string>\n"))
        .concat();
    let text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{entries}</dict>\n</plist>\n"
    );
    let file = Owned::new(sys!(
        SYS_memfd_create,
        c"SystemVersion.plist",
        libc::MFD_CLOEXEC
    ))?;
    sys!(SYS_write, file.0, text.as_bytes(), text.len())?;
    let path = crate::prelude::joined(&[format!("/proc/self/fd/{}", file.0).as_bytes()]);
    Ok((file, path))
}

/// The release of each platform that goes with [`PRODUCT_VERSION`], by `PLATFORM_*` number.
fn release(platform: u32) -> Option<u32> {
    match platform {
        1 => Some(14),
        2 | 3 | 6 | 7 | 8 => Some(17),
        4 | 9 => Some(10),
        _ => None,
    }
}

extern "C" fn platform_at_least(platform: u32, major: u32, minor: u32, patch: u32) -> i32 {
    release(platform)
        .is_none_or(|own| (own, 0, 0) >= (major, minor, patch))
        .into()
}

extern "C" fn macos_at_least(major: u32, minor: u32, patch: u32) -> i32 {
    platform_at_least(1, major, minor, patch)
}

/// Each entry is a platform and a version packed as in a load command.
extern "C" fn _availability_version_check(count: u32, versions: Ptr<[u32; 2]>) -> bool {
    versions
        .slice(count as usize)
        .iter()
        .all(|&[platform, packed]| {
            platform_at_least(platform, packed >> 16, packed >> 8 & 0xFF, packed & 0xFF) != 0
        })
}

objrun_exports::exports! {
    own: [_availability_version_check],
    named: [
        "__isPlatformVersionAtLeast" => platform_at_least,
        "__isOSVersionAtLeast" => macos_at_least,
    ],
}
