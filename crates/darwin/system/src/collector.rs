//! The retired garbage collector's functions, as they behave with collection turned off.
//!
//! Today's headers have them in line, but programs built for older systems import them. None takes
//! a lock. An object is only a word here.

objrun_exports::exports! {
    named: [
        "objc_collectingEnabled" => no,
        "objc_collecting_enabled" => no,
        "objc_collectableZone" => no,
        "objc_is_finalized" => no,
        "objc_collect" => no,
        "objc_clear_stack" => no,
        "objc_finalizeOnMainThread" => no,
        "objc_startCollectorThread" => no,
        "objc_registerThreadWithCollector" => no,
        "objc_unregisterThreadWithCollector" => no,
        "objc_assertRegisteredThreadWithCollector" => no,
        "objc_memmove_collectable" => libc::memmove,
        "objc_read_weak" => read,
        "objc_assign_weak" => assign,
        "objc_assign_global" => assign,
        "objc_assign_threadlocal" => assign,
        "objc_assign_strongCast" => assign,
        "objc_assign_ivar" => assign_ivar,
    ],
}

/// `NO`, null or nothing, whatever the arguments.
extern "C" fn no() -> usize {
    0
}

extern "C" fn read(location: &usize) -> usize {
    *location
}

extern "C" fn assign(value: usize, location: &mut usize) -> usize {
    *location = value;
    value
}

unsafe extern "C" fn assign_ivar(value: usize, object: *mut usize, offset: isize) -> usize {
    // SAFETY: the compiler passes an ivar's own offset.
    assign(value, unsafe { &mut *object.byte_offset(offset) })
}
