//! The macOS that objrun presents itself as, and the calls behind `@available`.

use crate::pointer::Ptr;

pub const PRODUCT_VERSION: &str = "14.0";
pub const BUILD: &str = "23A344";
pub const KERNEL_RELEASE: &str = "23.0.0";
pub const KERNEL_VERSION: &str = "Darwin Kernel Version 23.0.0: objrun/RELEASE_X86_64";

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
