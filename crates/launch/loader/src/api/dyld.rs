//! The calls that list the images or follow their coming and going, public and private.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::Text;
use crate::image::Loaded;
use crate::image_list;
use crate::lock::LoadLock;
use crate::notify;
use crate::observers::{
    BulkLoadCallback, ImageCallback, LoadCallback, ObjcCallbacks, ObjcImageCallback, OnAdd,
    StateHandler,
};
use crate::process::current;
use crate::state::State;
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
    notify::register_on_add(OnAdd::Image(callback));
}

extern "C-unwind" fn _dyld_register_for_image_loads(callback: LoadCallback) {
    keep_code(callback as *const ());
    notify::register_on_add(OnAdd::Load(callback));
}

extern "C-unwind" fn _dyld_register_for_bulk_image_loads(callback: BulkLoadCallback) {
    keep_code(callback as *const ());
    notify::register_on_add(OnAdd::Bulk(callback));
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
    image_list::header(index).map_or_else(T::default, |header| containing(header, read))
}

fn containing<T: Default>(address: u64, read: impl FnOnce(&Loaded) -> T) -> T {
    current()
        .image_at(address)
        .map(|image| read(image))
        .unwrap_or_default()
}

extern "C" fn _dyld_image_count() -> u32 {
    image_list::count()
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
    *uuid.write(containing(header, Loaded::uuid)) != [0; 16]
}

extern "C" fn _dyld_get_all_image_infos() -> u64 {
    image_list::all_image_infos().0
}

extern "C" fn dyld_has_inserted_or_interposing_libraries() -> bool {
    let process = current();
    !process.plan.inserted().is_empty() || !process.interposers.is_empty()
}

extern "C" fn dyld_process_is_restricted() -> bool {
    current().plan.is_restricted()
}

/// Whether a system library has this install name, though no file does.
extern "C" fn _dyld_shared_cache_contains_path(path: Text) -> bool {
    path.path()
        .and_then(|path| system().library(path))
        .is_some_and(|library| library.is_ok())
}

/// Null or false, for each question about the shared cache or prebinding. There is neither.
extern "C" fn there_is_none() -> u64 {
    0
}

extern "C" fn _dyld_get_shared_cache_range(length: Option<&mut MaybeUninit<usize>>) -> u64 {
    length.map(|length| length.write(0));
    there_is_none()
}

objrun_exports::exports! {
    own: [
        _dyld_objc_notify_register, _dyld_register_func_for_add_image,
        _dyld_register_func_for_remove_image, _dyld_register_for_image_loads,
        _dyld_register_for_bulk_image_loads, dyld_register_image_state_change_handler,
        _dyld_image_count, _dyld_get_image_header, _dyld_get_image_vmaddr_slide,
        _dyld_get_image_name, _dyld_get_image_slide, _dyld_get_image_uuid,
        _dyld_get_all_image_infos, dyld_has_inserted_or_interposing_libraries,
        dyld_process_is_restricted, _dyld_shared_cache_contains_path, _dyld_get_shared_cache_range,
    ],
    named: [
        "_dyld_get_shared_cache_uuid" => there_is_none,
        "_dyld_shared_cache_optimized" => there_is_none,
        "_dyld_shared_cache_is_locally_built" => there_is_none,
        "dyld_shared_cache_file_path" => there_is_none,
        "dyld_shared_cache_some_image_overridden" => there_is_none,
        "_dyld_launched_prebound" => there_is_none,
        "_dyld_all_twolevel_modules_prebound" => there_is_none,
    ],
}
