//! Foundation as a Mach-O program's library.
//!
//! It is a native library, which is loaded at first need, so a program that merely links it does not
//! pay for it. The host's `dlopen` makes other threads wait meanwhile.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::NonNull;
use std::sync::{Once, OnceLock};

use objrun_exports::Address;
use objrun_libobjc::runtime::{Missing, Supplier};

use crate::catalogue;
use crate::framework::{Framework, ListSymbols};

pub struct Foundation;

/// Finds the library's file, unpacking it if need be.
pub type Locate = fn() -> io::Result<PathBuf>;

/// What `dlopen` returned.
struct Library(NonNull<c_void>);

// SAFETY: glibc lets any thread use a handle.
unsafe impl Send for Library {}
// SAFETY: as above.
unsafe impl Sync for Library {}

pub static LOCATE: OnceLock<Locate> = OnceLock::new();
static LOADED: OnceLock<Result<Library, String>> = OnceLock::new();
static SURVEYED: OnceLock<BTreeSet<String>> = OnceLock::new();

thread_local! {
    static IS_LOADING: Cell<bool> = const { Cell::new(false) };
}

fn is_pending() -> bool {
    LOADED.get().is_none() && !IS_LOADING.get()
}

impl Library {
    fn open() -> io::Result<Self> {
        extern "C" fn find_in_libsystem(name: *const c_char) -> Option<Address> {
            // SAFETY: Foundation passes a C string.
            let name = unsafe { CStr::from_ptr(name) }.to_str().ok()?;
            catalogue::in_libsystem(&format!("_{name}"))
        }
        type Serve = extern "C" fn(extern "C" fn(*const c_char) -> Option<Address>);

        let locate = LOCATE.get().expect("a launch says where it is");
        let path = CString::new(locate()?.into_os_string().into_vec())?;
        // SAFETY: the path is a C string, and so is the error that follows a failure.
        let library = Self(unsafe {
            NonNull::new(libc::dlopen(path.as_ptr(), libc::RTLD_LAZY)).ok_or_else(|| {
                io::Error::other(CStr::from_ptr(libc::dlerror()).to_string_lossy())
            })?
        });
        let serve = (library.find("objrun_serve_mach_o"))
            .ok_or_else(|| io::Error::other("the library is not objrun's"))?;
        // SAFETY: that is its type.
        let serve = unsafe { std::mem::transmute::<Address, Serve>(serve) };
        serve(find_in_libsystem);
        Ok(library)
    }

    fn find(&self, symbol: &str) -> Option<Address> {
        let symbol = CString::new(symbol).ok()?;
        // SAFETY: the library stays loaded, and the name is a C string.
        Address::new(unsafe { libc::dlsym(self.0.as_ptr(), symbol.as_ptr()) }.cast())
    }
}

fn load_for(missing: Missing) -> bool {
    let is_anothers = matches!(missing, Missing::Class(name) if !name.starts_with("NS"));
    if is_anothers || !is_pending() {
        return false;
    }
    Foundation.load();
    Foundation.failure().is_none()
}

impl Framework for Foundation {
    fn name(&self) -> &'static str {
        "Foundation"
    }

    /// `dlsym` goes on into the host's libraries, which have none of these prefixes.
    fn covers(&self, symbol: &str) -> bool {
        let name = symbol.trim_start_matches(['_', 'k']);
        let prefixes = ["NS", "CF", "CG", "FS", "SC", "OBJC_"];
        prefixes.iter().any(|prefix| name.starts_with(prefix)) && !name.starts_with("NSConcrete")
    }

    fn exports(&self, symbol: &str) -> bool {
        match SURVEYED.get() {
            Some(all) => all.contains(symbol),
            None => is_pending() || self.find(symbol).is_some(),
        }
    }

    fn survey(&self, list: ListSymbols) {
        // What cannot be unpacked has no symbols, as at a launch.
        SURVEYED.get_or_init(|| list().into_iter().flatten().collect());
    }

    fn link(&self) {
        static LINKED: Once = Once::new();
        LINKED.call_once(|| Supplier::Definitions(load_for).register());
    }

    fn load(&self) {
        if is_pending() {
            IS_LOADING.set(true);
            _ = LOADED.set(Library::open().map_err(|error| error.to_string()));
            IS_LOADING.set(false);
        }
    }

    fn find(&self, symbol: &str) -> Option<Address> {
        let library = LOADED.get()?.as_ref().ok()?;
        library.find(symbol).filter(|_| self.covers(symbol))
    }

    fn failure(&self) -> Option<&'static str> {
        LOADED.get()?.as_ref().err().map(String::as_str)
    }
}
