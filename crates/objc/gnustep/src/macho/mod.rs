//! Foundation as a Mach-O program's library. Its symbols are those of the layer and of Base.
//!
//! Both are loaded at the first need of either, so a program that merely links Foundation does not
//! pay for it. The host's `dlopen` makes other threads wait meanwhile.

pub(crate) mod program;

use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::ptr::NonNull;
use std::sync::{Once, OnceLock};

use objrun_runtime::internals::{RawClass, Slot, lock_runtime, require_raw_isa};
use objrun_runtime::{Class, Missing, Supplier};

use crate::allocation;
pub use program::{Locate, set_program};

static LAYER: Slot<Option<NonNull<c_void>>> = Slot::new(None);
static FAILURE: OnceLock<String> = OnceLock::new();

thread_local! {
    static IS_LOADING: Cell<bool> = const { Cell::new(false) };
}

/// Some image links Foundation, so it may be needed at any time.
pub fn link() {
    static LINKED: Once = Once::new();
    LINKED.call_once(|| {
        require_raw_isa("the program links Foundation");
        Supplier::Definitions(load_for).register();
    });
}

fn load_for(missing: Missing) -> bool {
    let is_anothers = matches!(missing, Missing::Class(name) if !name.starts_with("NS"));
    if is_anothers || !is_pending() {
        return false;
    }
    load();
    LAYER.get().is_some()
}

/// Whether loading is still to be tried.
pub fn is_pending() -> bool {
    LAYER.get().is_none() && failure().is_none() && !IS_LOADING.get()
}

/// Why Foundation could not be loaded, if it was needed.
pub fn failure() -> Option<&'static str> {
    FAILURE.get().map(String::as_str)
}

/// Loads the layer and Base, which runs their `+load` methods.
pub fn load() {
    if is_pending() {
        IS_LOADING.set(true);
        match open() {
            Ok(layer) => LAYER.set(Some(layer)),
            Err(error) => _ = FAILURE.set(error.to_string()),
        }
        IS_LOADING.set(false);
    }
}

fn open() -> io::Result<NonNull<c_void>> {
    let path = CString::new(program::locate_layer()?.into_os_string().into_vec())?;
    // SAFETY: the path is a C string, and so is the error that follows a failure.
    unsafe {
        NonNull::new(libc::dlopen(path.as_ptr(), libc::RTLD_LAZY))
            .ok_or_else(|| io::Error::other(CStr::from_ptr(libc::dlerror()).to_string_lossy()))
    }
}

/// Whether a name could be Foundation's or CoreFoundation's, and so not that of a host library.
pub fn is_symbol(name: &str) -> bool {
    let prefixes = [
        "NS", "CF", "kCF", "kNS", "FS", "SC", "kSC", "GS", "OBJC_", "gnustep_",
    ];
    let name = name.trim_start_matches('_');
    prefixes.iter().any(|prefix| name.starts_with(prefix)) && name != "NSConcreteStackBlock"
}

/// A symbol's address, by its name in C, once Foundation is loaded.
pub fn find(name: &str) -> Option<NonNull<()>> {
    let layer = LAYER.get().filter(|_| is_symbol(name))?;
    let lookup = |suffix| {
        let symbol = CString::new([name, suffix].concat()).ok()?;
        // SAFETY: the layer stays loaded, and the name is a C string.
        NonNull::new(unsafe { libc::dlsym(layer.as_ptr(), symbol.as_ptr()) })
    };
    // The layer marks what must not take the place of Base's own in a native program.
    let found = lookup("$MACHO").or_else(|| lookup(""))?;
    let address = if name.starts_with("OBJC_CLASS_$_") || name.starts_with("OBJC_METACLASS_$_") {
        // SAFETY: such a symbol is a class of the layer's, or a placeholder.
        let class = Class(unsafe { found.cast::<RawClass>().as_ref() });
        lock_runtime().remap_class(Some(class))?.address() as *const ()
    } else {
        allocation::replacement(name.as_bytes()).unwrap_or(found.as_ptr().cast())
    };
    NonNull::new(address.cast_mut())
}
