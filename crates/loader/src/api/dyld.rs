//! `<mach-o/dyld.h>`, and the private calls that runtimes and crash reporters make.

#![allow(non_snake_case)]

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::Path;

use objrun_image::Platform;

use super::Text;
use crate::image::Loaded;
use crate::notify::{self, ImageCallback, ObjcCallbacks, ObjcImageCallback, State, StateHandler};
use crate::process::{LoadLock, current};
use crate::system::system;

/// Registers the Objective-C runtime's three callbacks, and catches them up before returning.
///
/// # Safety
/// The callbacks must accept the paths and headers of bound images for as long as the process runs.
pub unsafe extern "C-unwind" fn _dyld_objc_notify_register(
    mapped: unsafe extern "C-unwind" fn(u32, *const *const c_char, *const *const ()),
    init: ObjcImageCallback,
    unmapped: ObjcImageCallback,
) {
    notify::register_objc(ObjcCallbacks {
        mapped,
        init,
        unmapped,
    });
}

extern "C-unwind" fn _dyld_register_func_for_add_image(callback: ImageCallback) {
    keep_code(callback as *const ());
    notify::register_on_add(callback);
}

extern "C" fn _dyld_register_func_for_remove_image(callback: ImageCallback) {
    keep_code(callback as *const ());
    LoadLock::acquire().update(|process| process.observers.on_remove.push(callback));
}

extern "C-unwind" fn dyld_register_image_state_change_handler(
    state: u32,
    batch: bool,
    handler: StateHandler,
) {
    if let Some(state) = State::ALL.into_iter().find(|known| *known as u32 == state) {
        keep_code(handler as *const ());
        notify::register_handler(state, batch, handler);
    }
}

/// A callback cannot be withdrawn, so its image must stay.
fn keep_code(callback: *const ()) {
    containing(callback as u64, Loaded::pin);
}

fn numbered<T: Default>(index: u32, read: impl FnOnce(&Loaded) -> T) -> T {
    current()
        .images
        .get(index as usize)
        .map(|image| read(image))
        .unwrap_or_default()
}

fn containing<T: Default>(address: u64, read: impl FnOnce(&Loaded) -> T) -> T {
    current()
        .image_at(address)
        .map(|image| read(image))
        .unwrap_or_default()
}

extern "C" fn _dyld_image_count() -> u32 {
    current().images.len() as u32
}

extern "C" fn _dyld_get_image_header(index: u32) -> u64 {
    numbered(index, |image| image.header)
}

extern "C" fn _dyld_get_image_vmaddr_slide(index: u32) -> u64 {
    numbered(index, |image| image.slide)
}

extern "C" fn _dyld_get_image_name(index: u32) -> *const c_char {
    numbered(index, |image| image.path.as_ptr())
}

extern "C" fn _dyld_get_image_slide(header: u64) -> u64 {
    containing(header, |image| image.slide)
}

extern "C" fn _dyld_get_image_uuid(header: u64, uuid: &mut MaybeUninit<[u8; 16]>) -> bool {
    *uuid.write(containing(header, |loaded| {
        loaded.image().map(|image| image.uuid).unwrap_or_default()
    })) != [0; 16]
}

extern "C" fn dyld_image_header_containing_address(address: u64) -> u64 {
    containing(address, |image| image.header)
}

extern "C" fn dyld_image_path_containing_address(address: u64) -> *const c_char {
    containing(address, |image| image.path.as_ptr())
}

extern "C" fn _dyld_image_containing_address(address: u64) -> bool {
    containing(address, |_| true)
}

/// `dyld_unwind_sections` is the header, then the address and size of each of the two sections.
extern "C" fn _dyld_find_unwind_sections(
    address: u64,
    sections: &mut MaybeUninit<[u64; 5]>,
) -> bool {
    containing(address, |loaded| {
        let [dwarf, compact] = ["__eh_frame", "__unwind_info"].map(|name| {
            loaded
                .image()
                .and_then(|image| image.section(name))
                .map_or((0, 0), |section| {
                    (loaded.slid(section.address), section.size)
                })
        });
        sections.write([loaded.header, dwarf.0, dwarf.1, compact.0, compact.1]);
        true
    })
}

/// Whether a system library has this install name, though no file does.
extern "C" fn _dyld_shared_cache_contains_path(path: Text) -> bool {
    path.path()
        .and_then(|path| system().library(path))
        .is_some_and(|library| library.is_ok())
}

fn platform(header: u64) -> Option<Platform> {
    containing(header, |loaded| loaded.image()?.platform)
}

extern "C" fn dyld_get_sdk_version(header: u64) -> u32 {
    platform(header).map_or(0, |platform| platform.sdk)
}

extern "C" fn dyld_get_min_os_version(header: u64) -> u32 {
    platform(header).map_or(0, |platform| platform.minimum)
}

extern "C" fn dyld_get_program_sdk_version() -> u32 {
    dyld_get_sdk_version(current().executable().header)
}

extern "C" fn dyld_get_program_min_os_version() -> u32 {
    dyld_get_min_os_version(current().executable().header)
}

extern "C" fn dyld_get_active_platform() -> u32 {
    platform(current().executable().header)
        .map_or(objrun_image::macho::PLATFORM_MACOS, |platform| platform.id)
        .0
}

/// Whether `install_name` is that of `libx.A.dylib` or `x.framework/x`, for a `name` of `x`.
fn is_called(install_name: &Path, name: Text) -> bool {
    let leaf = install_name
        .file_name()
        .unwrap_or_default()
        .as_encoded_bytes();
    let stem = leaf.split(|&byte| byte == b'.').next();
    name.bytes().is_some_and(|name| {
        stem == Some(name) || stem.and_then(|stem| stem.strip_prefix(b"lib")) == Some(name)
    })
}

extern "C" fn NSVersionOfRunTimeLibrary(name: Text) -> i32 {
    let process = current();
    let mut images = process.images.iter().filter_map(|loaded| loaded.image());
    let library = images.find(|image| {
        image
            .install_name
            .as_ref()
            .is_some_and(|own| is_called(own, name))
    });
    library.map_or(-1, |image| image.current_version as i32)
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
        _dyld_objc_notify_register, _dyld_register_func_for_add_image,
        _dyld_register_func_for_remove_image, dyld_register_image_state_change_handler,
        _dyld_image_count, _dyld_get_image_header, _dyld_get_image_vmaddr_slide,
        _dyld_get_image_name, _dyld_get_image_slide, _dyld_get_image_uuid,
        dyld_image_header_containing_address, dyld_image_path_containing_address,
        _dyld_image_containing_address, _dyld_find_unwind_sections,
        _dyld_shared_cache_contains_path, dyld_get_sdk_version, dyld_get_min_os_version,
        dyld_get_program_sdk_version, dyld_get_program_min_os_version, dyld_get_active_platform,
        NSVersionOfRunTimeLibrary, NSVersionOfLinkTimeLibrary,
    ],
    named: ["_dyld_get_image_header_containing_address" => dyld_image_header_containing_address],
}
