//! Finds the host's ICU and its functions.
//!
//! A distribution's runtime package has only `libicui18n.so.72`, whose symbols end in `_72`.

use std::ffi::{CString, c_void};
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

const VERSIONS: RangeInclusive<u32> = 60..=99;

struct Library {
    /// Never closed. The library depends on ICU's others, so this finds their symbols too.
    handle: AtomicPtr<c_void>,
    version: u32,
}

/// The newest ICU that is installed.
fn library() -> &'static Library {
    static LIBRARY: OnceLock<Library> = OnceLock::new();
    if let Some(library) = LIBRARY.get() {
        return library;
    }
    // Opened outside the cell's lock: a thread that waited there might hold the dynamic loader's.
    let Some(library) = VERSIONS.rev().find_map(open) else {
        stop(format_args!(
            "this program needs ICU {} or later (libicui18n), for locales, calendars or Unicode \
             text. Install the package libicu-dev (Debian, Ubuntu), libicu (Fedora) or icu (Arch).",
            VERSIONS.start()
        ))
    };
    LIBRARY.get_or_init(|| library)
}

fn open(version: u32) -> Option<Library> {
    let name = CString::new(format!("libicui18n.so.{version}")).ok()?;
    // SAFETY: the name is a C string, and ICU's initializers need nothing of ours.
    let handle = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL) };
    (!handle.is_null()).then(|| Library {
        handle: AtomicPtr::new(handle),
        version,
    })
}

/// ICU's major version. This loads it.
pub fn version() -> u32 {
    library().version
}

/// The address of one of ICU's functions, found at its first call.
pub(crate) struct Symbol {
    name: &'static str,
    address: AtomicPtr<c_void>,
}

impl Symbol {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self {
            name,
            address: AtomicPtr::new(std::ptr::null_mut()),
        }
    }

    #[inline]
    pub(crate) fn address(&self) -> *mut c_void {
        let address = self.address.load(Ordering::Acquire);
        if address.is_null() {
            self.resolve()
        } else {
            address
        }
    }

    #[cold]
    fn resolve(&self) -> *mut c_void {
        let (Library { handle, version }, name) = (library(), self.name);
        let find = |name: String| {
            let name = CString::new(name).ok()?;
            // SAFETY: the handle is open, and the name is a C string.
            let address = unsafe { libc::dlsym(handle.load(Ordering::Relaxed), name.as_ptr()) };
            (!address.is_null()).then_some(address)
        };
        // ICU can be configured to leave its symbols without a suffix.
        let Some(address) = find(format!("{name}_{version}")).or_else(|| find(name.into())) else {
            stop(format_args!(
                "this program needs {name}, which the installed ICU {version} lacks."
            ))
        };
        self.address.store(address, Ordering::Release);
        address
    }
}

fn stop(message: std::fmt::Arguments) -> ! {
    _ = writeln!(std::io::stderr(), "objrun: {message}");
    std::process::abort()
}

/// Declares C functions of ICU, as an `extern` block would. Each is found at its first call.
macro_rules! functions {
    ($($vis:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {$(
        #[allow(non_snake_case, clippy::too_many_arguments)]
        #[inline]
        $vis unsafe fn $name($($argument: $type),*) $(-> $result)? {
            type Function = unsafe extern "C-unwind" fn($($type),*) $(-> $result)?;
            static SYMBOL: $crate::library::Symbol = $crate::library::Symbol::new(stringify!($name));
            let address = SYMBOL.address();
            // SAFETY: the declaration is that of ICU's header, and the caller keeps its contract.
            unsafe { std::mem::transmute::<*mut std::ffi::c_void, Function>(address)($($argument),*) }
        }
    )*};
}
pub(crate) use functions;
