//! GCC's allocation functions, which stop when memory runs out, and its accessors for structures.

use std::ffi::c_void;

use objrun_runtime::fatal;
use objrun_runtime::ffi::objc_copyStruct;
use objrun_runtime::host::free;
use objrun_runtime::internals::Bool;

fn checked(memory: *mut c_void, size: usize) -> *mut c_void {
    if memory.is_null() && size != 0 {
        fatal!("out of memory for {size} bytes");
    }
    memory
}

#[unsafe(no_mangle)]
extern "C" fn objc_malloc(size: usize) -> *mut c_void {
    // SAFETY: malloc has no preconditions.
    checked(unsafe { libc::malloc(size) }, size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomic_malloc(size: usize) -> *mut c_void {
    objc_malloc(size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: calloc has no preconditions.
    checked(
        unsafe { libc::calloc(count, size) },
        count.saturating_mul(size),
    )
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_realloc(memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller passes null or a block from the functions above.
    checked(unsafe { libc::realloc(memory, size) }, size)
}

/// In GCC's runtime, this also frees what `class_createInstance` made.
#[unsafe(no_mangle)]
unsafe extern "C" fn objc_free(memory: *mut c_void) {
    // SAFETY: the caller has done with the block.
    unsafe { free(memory) }
}

/// It informs a garbage collector, and there is none.
#[unsafe(no_mangle)]
extern "C" fn class_ivar_set_gcinvisible() {}

macro_rules! struct_accessors {
    ($($name:ident),+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            to: *mut c_void,
            from: *const c_void,
            size: usize,
            atomic: Bool,
            has_strong: Bool,
        ) {
            // SAFETY: the compiled accessor passes two addresses of that size.
            unsafe { objc_copyStruct(to, from, size, atomic, has_strong) }
        }
    )+};
}

struct_accessors!(objc_getPropertyStruct, objc_setPropertyStruct);
