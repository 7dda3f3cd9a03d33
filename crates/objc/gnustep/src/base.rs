//! What we use of GNUstep Base.
//!
//! These are Base's own definitions, even where its imports now lead to ours.

use std::ffi::{CStr, c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU8;

use objrun_runtime::ffi::objc_setEnumerationMutationHandler;
use objrun_runtime::internals::{LoadedObject, NS_OBJECT, ObjcImage};
use objrun_runtime::{Class, Id, Object};

/// An `NSZone *`. Null means the default one.
pub type Zone = usize;

pub struct Base {
    pub default_zone: Zone,
    pub zone_calloc: extern "C-unwind" fn(Zone, usize, usize) -> *mut c_void,
    pub zone_free: extern "C-unwind" fn(Zone, Object),
    pub zone_of: extern "C" fn(Object) -> Zone,
    pub deallocate_object: extern "C-unwind" fn(Object),
    pub zombies_enabled: &'static AtomicU8,
    pub deallocate_zombies: &'static AtomicU8,
    pub count_allocations: extern "C-unwind" fn(u8) -> u8,
    pub note_allocation: extern "C-unwind" fn(Class, Object),
    pub note_deallocation: extern "C-unwind" fn(Class, Object),
    pub current_thread: extern "C-unwind" fn() -> Id,
}

static BASE: OnceLock<Base> = OnceLock::new();

#[inline(always)]
pub fn get() -> Option<&'static Base> {
    BASE.get()
}

/// For what is reachable only once Base is there.
#[inline(always)]
pub fn loaded() -> &'static Base {
    get().expect("Base is loaded")
}

pub fn is(image: &ObjcImage) -> bool {
    get().is_some_and(|base| image.contains(base.zone_of as usize))
}

/// Takes an object for Base, if it defines all of the symbols.
///
/// # Safety
/// No other library has them all.
pub unsafe fn adopt(object: &LoadedObject) -> Option<()> {
    // SAFETY: the caller's promise.
    let base = unsafe { find_symbols(object) }?;
    BASE.get_or_init(|| base);
    Some(())
}

/// Stands in for `dladdr`. Base finds its own library, and so its resources, by asking for NSObject's.
pub unsafe extern "C" fn place_of(mut address: *const c_void, place: *mut libc::Dl_info) -> c_int {
    if address.addr() == NS_OBJECT.address() {
        address = loaded().zone_of as _;
    }
    // SAFETY: the caller's arguments are those of `dladdr`.
    unsafe { libc::dladdr(address, place) }
}

/// # Safety
/// The object is Base, or lacks one of the symbols.
unsafe fn find_symbols(base: &LoadedObject) -> Option<Base> {
    /// # Safety
    /// `T` is a pointer to what the symbol is.
    unsafe fn find<T>(base: &LoadedObject, name: &CStr) -> Option<T> {
        // SAFETY: the caller's promise.
        base.definition(name)
            .map(|address| unsafe { std::mem::transmute_copy(&address) })
    }
    // SAFETY: each field's type is that of the symbol in Base's headers.
    unsafe {
        // An executable that uses one of Base's variables has the copy that counts.
        let variable = |name: &CStr| {
            let copy = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()).cast::<AtomicU8>();
            copy.as_ref().or_else(|| find(base, name))
        };
        let default_zone: extern "C" fn() -> Zone = find(base, c"NSDefaultMallocZone")?;
        let found = Base {
            default_zone: default_zone(),
            zone_calloc: find(base, c"NSZoneCalloc")?,
            zone_free: find(base, c"NSZoneFree")?,
            zone_of: find(base, c"NSZoneFromPointer")?,
            deallocate_object: find(base, c"NSDeallocateObject")?,
            zombies_enabled: variable(c"NSZombieEnabled")?,
            deallocate_zombies: variable(c"NSDeallocateZombies")?,
            count_allocations: find(base, c"GSDebugAllocationActive")?,
            note_allocation: find(base, c"GSDebugAllocationAdd")?,
            note_deallocation: find(base, c"GSDebugAllocationRemove")?,
            current_thread: find(base, c"GSCurrentThread")?,
        };
        // Base's raises an exception, where the runtime's would stop the program.
        objc_setEnumerationMutationHandler(find(base, c"objc_enumerationMutation"));
        Some(found)
    }
}
