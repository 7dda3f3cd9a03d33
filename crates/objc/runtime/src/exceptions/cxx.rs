//! Finds the program's C++ library, if it has one: Darwin's under Mach-O, else the host's.
//!
//! Darwin's introduces itself from its constructor. The host's is either there at start-up, where
//! weak references find it, or comes with a plug-in.

use std::ffi::{CStr, c_void};
use std::mem;

use objrun_arch::weak_symbol;
use objrun_unwind::{Exception, Personality};

use super::thrown::Thrown;
use super::{TypeInfo, terminate};
use crate::image::elf::objects::LoadedObject;
use crate::support::slot::Slot;

pub type TerminateHandler = extern "C-unwind" fn();

/// Declares [`CxxLibrary`] together with the names that its fields are found by.
macro_rules! library {
    ($($field:ident = $symbol:literal: $type:ty,)+) => {
        /// In the order of the list in the driver's `libcxx/abi_additions.cpp`.
        #[repr(C)]
        pub struct CxxLibrary { $(pub $field: $type,)+ }

        const SYMBOLS: [&str; FUNCTIONS] = [$(concat!($symbol, "\0")),+];

        fn linked_functions() -> [usize; FUNCTIONS] {
            [$(weak_symbol!($symbol)),+]
        }
    };
}

const FUNCTIONS: usize = size_of::<CxxLibrary>() / size_of::<usize>();

library! {
    allocate_exception = "__cxa_allocate_exception": extern "C" fn(usize) -> *mut Thrown,
    throw = "__cxa_throw":
        unsafe extern "C-unwind" fn(*mut Thrown, *const TypeInfo, extern "C-unwind" fn(&Thrown)) -> !,
    rethrow = "__cxa_rethrow": extern "C-unwind" fn() -> !,
    begin_catch = "__cxa_begin_catch": unsafe extern "C" fn(*mut Exception) -> *mut c_void,
    end_catch = "__cxa_end_catch": unsafe extern "C-unwind" fn(),
    caught_type = "__cxa_current_exception_type": extern "C" fn() -> *const TypeInfo,
    personality = "__gxx_personality_v0": Personality,
    terminate = "_ZSt9terminatev": extern "C-unwind" fn() -> !,
    set_terminate = "_ZSt13set_terminatePFvvE":
        extern "C" fn(TerminateHandler) -> Option<TerminateHandler>,
}

const HOST_LIBRARIES: [&[u8]; 2] = [b"libstdc++.so.6", b"libc++abi.so.1"];

/// Set once. The library is never unloaded afterwards.
static LIBRARY: Slot<Option<&'static CxxLibrary>> = Slot::new(None);

/// Installs the terminate handler, if the process started with C++.
pub(crate) fn exception_init() {
    if !objrun_unwind::runs_mach_o() {
        bind(linked_functions());
    }
}

/// A native image is starting, which may be Objective-C++ and have brought the library with it.
pub(crate) fn find_host_cxx(objects: &[LoadedObject]) {
    if bound().is_some() || objrun_unwind::runs_mach_o() {
        return;
    }
    for object in objects {
        if object.names().any(|name| HOST_LIBRARIES.contains(&name)) {
            bind(loaded_functions(object.path));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn _objc_setCxxLibrary(functions: &[usize; FUNCTIONS]) {
    bind(*functions);
}

/// The library, if it has been found. New exceptions must come from it, for C++ to catch them.
#[inline]
pub fn bound() -> Option<&'static CxxLibrary> {
    LIBRARY.get()
}

/// The handle is kept, and with it the library.
fn loaded_functions(library: &CStr) -> [usize; FUNCTIONS] {
    objrun_locks::Rank::GlibcLoader.check();
    // SAFETY: nothing is loaded by this, and each name ends in a NUL.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if handle.is_null() {
            return [0; FUNCTIONS];
        }
        SYMBOLS.map(|name| libc::dlsym(handle, name.as_ptr().cast()) as usize)
    }
}

/// A sanitizer defines a few of the functions without C++ being there, so all are required.
fn bind(functions: [usize; FUNCTIONS]) {
    if functions.contains(&0) {
        return;
    }
    // SAFETY: these are the addresses of the functions that the fields are declared with.
    let library = Box::leak(Box::new(unsafe {
        mem::transmute::<[usize; FUNCTIONS], CxxLibrary>(functions)
    }));
    if LIBRARY.set_if(None, Some(library)) {
        terminate::install_handler(library);
    }
}
