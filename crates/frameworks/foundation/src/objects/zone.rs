//! Zones, pages, and allocation for classes that do their own. A zone is only a name: all of them
//! share `malloc`.

use std::ffi::c_void;
use std::ptr::null_mut;

use objrun_interface::expansion::RawId;
use objrun_interface::ffi;

use super::runtime;
use crate::prelude::*;

type ZoneName = Property<Option<Retained<NSString>>>;

static DEFAULT_ZONE: ZoneName = Property::new(None);

/// # Safety
/// It is null, or a zone that has not been recycled.
unsafe fn name_of<'a>(zone: Zone) -> &'a ZoneName {
    // SAFETY: the caller's promise.
    unsafe { std::ptr::with_exposed_provenance::<ZoneName>(zone.0).as_ref() }
        .unwrap_or(&DEFAULT_ZONE)
}

#[function]
pub(super) fn NSDefaultMallocZone() -> Zone {
    Zone((&raw const DEFAULT_ZONE).expose_provenance())
}

#[function]
fn NSCreateZone(_start_size: usize, _granularity: usize, _can_free: bool) -> Zone {
    Zone(Box::into_raw(Box::<ZoneName>::default()).expose_provenance())
}

#[function]
unsafe fn NSRecycleZone(zone: Zone) {
    if zone.0 != 0 && zone.0 != NSDefaultMallocZone().0 {
        // SAFETY: it came from `NSCreateZone`.
        drop(unsafe { Box::from_raw(std::ptr::with_exposed_provenance_mut::<ZoneName>(zone.0)) });
    }
}

#[function]
unsafe fn NSSetZoneName(zone: Zone, name: Option<&NSString>) {
    // SAFETY: the caller gives a zone.
    unsafe { name_of(zone) }.set(name.map(|name| name.copy().cast()));
}

#[function]
unsafe fn NSZoneName(zone: Zone) -> Retained<NSString> {
    // SAFETY: the caller gives a zone.
    let name = unsafe { name_of(zone) };
    let unnamed = if std::ptr::eq(name, &DEFAULT_ZONE) {
        "DefaultMallocZone"
    } else {
        ""
    };
    name.get().unwrap_or_else(|| NSString::of(unnamed))
}

#[function]
fn NSZoneFromPointer(memory: *mut c_void) -> Zone {
    if memory.is_null() {
        Zone(0)
    } else {
        NSDefaultMallocZone()
    }
}

#[function]
fn NSZoneMalloc(_: Zone, size: usize) -> *mut c_void {
    // SAFETY: any size may be asked for.
    unsafe { libc::malloc(size) }
}

#[function]
fn NSZoneCalloc(_: Zone, count: usize, size: usize) -> *mut c_void {
    // SAFETY: as above.
    unsafe { libc::calloc(count, size) }
}

#[function]
unsafe fn NSZoneRealloc(_: Zone, memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the memory is a zone's.
    unsafe { libc::realloc(memory, size) }
}

#[function]
unsafe fn NSZoneFree(_: Zone, memory: *mut c_void) {
    // SAFETY: as above.
    unsafe { libc::free(memory) }
}

/// With no collector, the options mean nothing.
#[function]
fn NSAllocateCollectable(size: usize, _options: usize) -> *mut c_void {
    NSZoneCalloc(Zone(0), 1, size)
}

#[function]
unsafe fn NSReallocateCollectable(
    memory: *mut c_void,
    size: usize,
    _options: usize,
) -> *mut c_void {
    // SAFETY: the memory is a zone's.
    unsafe { NSZoneRealloc(Zone(0), memory, size) }
}

#[function]
pub fn NSPageSize() -> usize {
    // SAFETY: it has no conditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

#[function]
fn NSLogPageSize() -> usize {
    NSPageSize().ilog2() as usize
}

#[function]
fn NSRoundDownToMultipleOfPageSize(bytes: usize) -> usize {
    bytes - bytes % NSPageSize()
}

#[function]
fn NSRoundUpToMultipleOfPageSize(bytes: usize) -> usize {
    NSRoundDownToMultipleOfPageSize(bytes.wrapping_add(NSPageSize() - 1))
}

#[function]
pub fn NSAllocateMemoryPages(bytes: usize) -> *mut c_void {
    let (access, kind) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS,
    );
    // SAFETY: the mapping is new.
    match unsafe { libc::mmap(null_mut(), bytes, access, kind, -1, 0) } {
        libc::MAP_FAILED if bytes == 0 => null_mut(),
        libc::MAP_FAILED => raise!(
            NSInvalidArgumentException,
            "*** NSAllocateMemoryPages({bytes}) failed"
        ),
        pages => pages,
    }
}

#[function]
pub unsafe fn NSDeallocateMemoryPages(pages: *mut c_void, bytes: usize) {
    if !pages.is_null() {
        // SAFETY: the caller gives them up.
        unsafe { libc::munmap(pages, bytes) };
    }
}

#[function]
unsafe fn NSCopyMemoryPages(source: *const c_void, destination: *mut c_void, bytes: usize) {
    // SAFETY: both have that many.
    unsafe { libc::memmove(destination, source, bytes) };
}

#[function]
fn NSRealMemoryAvailable() -> usize {
    // SAFETY: it has no conditions.
    NSPageSize() * unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }.max(0) as usize
}

unsafe extern "C-unwind" {
    fn object_copy(object: RawId, extra_bytes: usize) -> RawId;
    fn object_dispose(object: RawId);
}

/// # Safety
/// It is nil, or a reference that the caller gives up.
unsafe fn owned(object: RawId) -> Option<Id> {
    // SAFETY: the caller's promise.
    (object != RawId::NIL).then(|| unsafe { Id::from_raw(object) })
}

#[function(owned)]
fn NSAllocateObject(class: Option<Class>, extra_bytes: usize, _: Zone) -> Option<Id> {
    // SAFETY: it is a new instance.
    unsafe { owned(ffi::class_createInstance(class?, extra_bytes)) }
}

#[function(owned)]
unsafe fn NSCopyObject(object: Option<&AnyObject>, extra_bytes: usize, _: Zone) -> Option<Id> {
    // SAFETY: the caller knows that its bytes may be copied, and the copy is new.
    unsafe { owned(object_copy(RawId::of(object?), extra_bytes)) }
}

#[function]
unsafe fn NSDeallocateObject(object: Option<&AnyObject>) {
    // SAFETY: the caller has done with it.
    unsafe { object_dispose(object.map_or(RawId::NIL, RawId::of)) }
}

#[function]
fn NSShouldRetainWithZone(_: Option<&AnyObject>, _: Zone) -> bool {
    true
}

#[function]
fn NSIncrementExtraRefCount(object: &AnyObject) {
    runtime::_objc_rootRetain(object);
}

#[function]
unsafe fn NSDecrementExtraRefCountWasZero(object: &AnyObject) -> bool {
    // SAFETY: the caller gives up a reference.
    unsafe { runtime::_objc_rootReleaseWasZero(object) }
}

#[function]
fn NSExtraRefCount(object: &AnyObject) -> usize {
    runtime::_objc_rootRetainCount(object).saturating_sub(1)
}
