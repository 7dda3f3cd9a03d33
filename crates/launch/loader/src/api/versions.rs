//! The calls that ask what an image was built for, and which version of a library is there.

#![allow(non_snake_case)]

use std::path::Path;

use objrun_image::{Arch, Platform, macho};

use super::Text;
use super::header::Header;
use crate::process::current;
use crate::system::system;

/// A library that serves both macOS and Mac Catalyst has two.
fn platforms(header: Header) -> impl Iterator<Item = Platform> {
    (header.commands()).filter_map(|command| Platform::named_by(command, Arch::default()))
}

extern "C" fn dyld_get_sdk_version(header: Header) -> u32 {
    platforms(header).next().map_or(0, |it| it.sdk)
}

extern "C" fn dyld_get_min_os_version(header: Header) -> u32 {
    platforms(header).next().map_or(0, |it| it.minimum)
}

extern "C" fn dyld_get_program_sdk_version() -> u32 {
    dyld_get_sdk_version(Header::of_executable())
}

extern "C" fn dyld_get_program_min_os_version() -> u32 {
    dyld_get_min_os_version(Header::of_executable())
}

extern "C" fn dyld_get_active_platform() -> u32 {
    let platform = platforms(Header::of_executable()).next();
    platform.map_or(macho::PLATFORM_MACOS, |it| it.id).0
}

/// The system whose version numbers a platform has.
extern "C" fn dyld_get_base_platform(platform: u32) -> u32 {
    let base = match macho::Platform(platform) {
        macho::PLATFORM_MACCATALYST | macho::PLATFORM_IOSSIMULATOR => macho::PLATFORM_IOS,
        macho::PLATFORM_TVOSSIMULATOR => macho::PLATFORM_TVOS,
        macho::PLATFORM_WATCHOSSIMULATOR => macho::PLATFORM_WATCHOS,
        macho::PLATFORM_VISIONOSSIMULATOR => macho::PLATFORM_VISIONOS,
        other => other,
    };
    base.0
}

extern "C" fn dyld_is_simulator_platform(platform: u32) -> bool {
    dyld_get_base_platform(platform) != platform && platform != macho::PLATFORM_MACCATALYST.0
}

/// A block that takes a platform, an SDK version and a minimum version.
#[repr(C)]
struct VersionsBlock {
    class_and_flags: [u64; 2],
    invoke: extern "C-unwind" fn(*const VersionsBlock, u32, u32, u32),
}

unsafe extern "C-unwind" fn dyld_get_image_versions(header: Header, block: *const VersionsBlock) {
    for Platform { id, minimum, sdk } in platforms(header) {
        // SAFETY: the caller passes a block of this type.
        (unsafe { (*block).invoke })(block, id.0, sdk, minimum);
    }
}

/// `dyld_build_version_t`.
#[repr(C)]
#[derive(Clone, Copy)]
struct BuildVersion {
    platform: u32,
    version: u32,
}

impl BuildVersion {
    /// In place of a platform: the version is a year, month and day, and means that time's releases.
    const ANY_PLATFORM: u32 = u32::MAX;

    /// What this asks of an image for `platform`. `None` if it is about another.
    fn on(self, platform: u32) -> Option<u32> {
        let platform = dyld_get_base_platform(platform);
        if self.platform != Self::ANY_PLATFORM {
            return (dyld_get_base_platform(self.platform) == platform).then_some(self.version);
        }
        // Each autumn has a major release. A date between two is taken to need the later.
        let (year, month) = (self.version >> 16, self.version >> 8 & 0xff);
        let year = year + u32::from(month > 10);
        Some(match macho::Platform(platform) {
            macho::PLATFORM_MACOS if year < 2020 => 10 << 16 | year.saturating_sub(2004) << 8,
            macho::PLATFORM_MACOS => (year - 2009) << 16,
            macho::PLATFORM_IOS | macho::PLATFORM_TVOS => year.saturating_sub(2006) << 16,
            macho::PLATFORM_WATCHOS => year.saturating_sub(2013) << 16,
            macho::PLATFORM_VISIONOS => year.saturating_sub(2022) << 16,
            _ => return None,
        })
    }
}

extern "C" fn dyld_sdk_at_least(header: Header, wanted: BuildVersion) -> bool {
    platforms(header).any(|it| wanted.on(it.id.0).is_some_and(|least| it.sdk >= least))
}

extern "C" fn dyld_minos_at_least(header: Header, wanted: BuildVersion) -> bool {
    platforms(header).any(|it| wanted.on(it.id.0).is_some_and(|least| it.minimum >= least))
}

extern "C" fn dyld_program_sdk_at_least(wanted: BuildVersion) -> bool {
    dyld_sdk_at_least(Header::of_executable(), wanted)
}

extern "C" fn dyld_program_minos_at_least(wanted: BuildVersion) -> bool {
    dyld_minos_at_least(Header::of_executable(), wanted)
}

/// Whether `install_name` is that of `libx.A.dylib` or `x.framework/x`, for a `name` of `x`.
fn is_called(install_name: &Path, name: Text) -> bool {
    let leaf = install_name
        .file_name()
        .unwrap_or_default()
        .as_encoded_bytes();
    let stem = leaf.split(|&byte| byte == b'.').next();
    name.get()
        .map(std::ffi::CStr::to_bytes)
        .is_some_and(|name| {
            stem == Some(name) || stem.and_then(|stem| stem.strip_prefix(b"lib")) == Some(name)
        })
}

extern "C" fn NSVersionOfRunTimeLibrary(name: Text) -> i32 {
    let process = current();
    let version = process.images().find_map(|loaded| match loaded.image() {
        Some(image) => {
            is_called(image.install_name.as_ref()?, name).then_some(image.current_version)
        }
        None => is_called(loaded.path(), name).then(|| system().version(loaded.path())),
    });
    version.map_or(-1, |version| version as i32)
}

extern "C" fn NSVersionOfLinkTimeLibrary(name: Text) -> i32 {
    let process = current();
    let mut libraries = process
        .executable()
        .image()
        .into_iter()
        .flat_map(|image| &image.dependencies);
    libraries
        .find(|library| is_called(&library.install_name, name))
        .map_or(-1, |library| library.current_version as i32)
}

objrun_exports::exports! {
    own: [
        dyld_get_sdk_version, dyld_get_min_os_version, dyld_get_program_sdk_version,
        dyld_get_program_min_os_version, dyld_get_active_platform, dyld_get_base_platform,
        dyld_is_simulator_platform, dyld_get_image_versions, dyld_sdk_at_least,
        dyld_minos_at_least, dyld_program_sdk_at_least, dyld_program_minos_at_least,
        NSVersionOfRunTimeLibrary, NSVersionOfLinkTimeLibrary,
    ],
}
