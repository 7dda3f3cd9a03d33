//! Base's functions for an object's life, over the runtime's allocator and retain count.
//!
//! Zones, zombies and Base's allocation statistics all need to see each object end. The first use
//! of any of them takes NSObject's methods off the runtime's shortcuts, for good.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use objrun_runtime::ffi::{
    _objc_rootDealloc, _objc_rootReleaseWasZero, _objc_rootRetain, _objc_rootRetainCount,
    class_createInstance, objc_constructInstance, objc_destructInstance,
};
use objrun_runtime::internals::{Flags, NS_OBJECT, Runtime, known, lock_runtime, take_ownership};
use objrun_runtime::{Class, Id, Object, SelRef};

use crate::base::{self, Zone};

static WATCHED: AtomicBool = AtomicBool::new(false);

pub fn replacement(name: &[u8]) -> Option<*const ()> {
    Some(match name {
        b"NSAllocateObject" => allocate_object as _,
        b"NSCopyObject" => copy_object as _,
        b"NSDeallocateObject" => deallocate_object as _,
        b"NSIncrementExtraRefCount" => _objc_rootRetain as _,
        b"NSDecrementExtraRefCountWasZero" => _objc_rootReleaseWasZero as _,
        b"NSExtraRefCount" => extra_count as _,
        b"GSDebugAllocationActive" => count_allocations as _,
        _ => return None,
    })
}

/// Base reads the variable's value later, in `+initialize`.
pub fn heed_environment(runtime: &mut Runtime) {
    if std::env::var_os("NSZombieEnabled").is_some() {
        watch(runtime);
    }
}

fn watch(runtime: &mut Runtime) {
    if WATCHED.swap(true, Relaxed) {
        return;
    }
    let methods = [
        (NS_OBJECT, known::DEALLOC),
        (NS_OBJECT.metaclass(), known::ALLOC_WITH_ZONE),
    ];
    for (half, selector) in methods {
        // A method that has been set counts as overridden.
        (half.own_method(selector, runtime))
            .inspect(|method| _ = method.set_imp(method.imp(), runtime));
    }
}

extern "C-unwind" fn count_allocations(active: u8) -> u8 {
    watch(&mut lock_runtime());
    (base::loaded().count_allocations)(active)
}

pub extern "C-unwind" fn alloc_with_zone(class: Class, _: SelRef, zone: Zone) -> Id {
    allocate_object(class, 0, zone)
}

extern "C-unwind" fn allocate_object(class: Class, extra_bytes: usize, zone: Zone) -> Id {
    #[cold]
    fn allocate_watched(class: Class, extra_bytes: usize, zone: Option<Zone>) -> Id {
        let base = base::loaded();
        let object = match zone {
            None => class_createInstance(Some(class), extra_bytes),
            Some(zone) => {
                watch(&mut lock_runtime());
                let size = class.realized().instance_size().checked_add(extra_bytes)?;
                // SAFETY: the memory is zeroed, and large enough.
                unsafe { objc_constructInstance(Some(class), (base.zone_calloc)(zone, 1, size)) }
            }
        };
        object.inspect(|&object| (base.note_allocation)(class, object))
    }
    let zone = Some(zone).filter(|&zone| zone != 0 && zone != base::loaded().default_zone);
    if zone.is_some() || WATCHED.load(Relaxed) {
        return allocate_watched(class, extra_bytes, zone);
    }
    class_createInstance(Some(class), extra_bytes)
}

/// The copy owns its ARC ivars. Other ivars are the caller's to retain.
unsafe extern "C-unwind" fn copy_object(original: Object, extra_bytes: usize, zone: Zone) -> Id {
    let (class, isa) = (original.class(), size_of::<Class>());
    let copy = allocate_object(class, extra_bytes, zone)?;
    let size = class.instance_size() + extra_bytes - isa;
    // SAFETY: both have that many bytes after the isa.
    unsafe { (copy.as_ptr().add(isa)).copy_from_nonoverlapping(original.as_ptr().add(isa), size) };
    take_ownership(copy, original);
    Some(copy)
}

/// # Safety
/// Nothing uses the object again.
pub unsafe extern "C-unwind" fn deallocate_object(object: Id) {
    let Some(object) = object.filter(|object| !object.class().has(Flags::META)) else {
        return;
    };
    let plain = !WATCHED.load(Relaxed) && base::loaded().zombies_enabled.load(Relaxed) == 0;
    if plain || !end_specially(object) {
        // SAFETY: the caller's promise.
        unsafe { _objc_rootDealloc(object) };
    }
}

/// Says whether that was the end of the object.
#[cold]
fn end_specially(object: Object) -> bool {
    let base = base::loaded();
    let (zone, is_zombie) = (
        (base.zone_of)(object),
        base.zombies_enabled.load(Relaxed) != 0,
    );
    if is_zombie {
        // Base's zombies log each message and go on. It must not free what it did not allocate.
        objc_destructInstance(Some(object));
        base.deallocate_zombies.store(0, Relaxed);
        (base.deallocate_object)(object);
        return true;
    }
    (base.note_deallocation)(object.class(), object);
    if zone == base.default_zone {
        return false;
    }
    objc_destructInstance(Some(object));
    (base.zone_free)(zone, object);
    true
}

extern "C" fn extra_count(object: Object) -> usize {
    _objc_rootRetainCount(object).saturating_sub(1)
}
