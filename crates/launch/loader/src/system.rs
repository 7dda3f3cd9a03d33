//! What the loader needs from the system's libraries.

use std::ffi::CStr;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use objrun_exports::Address;
use objrun_plan::{File, Host, SystemLibrary};

pub const LIBOBJC: &str = "/usr/lib/libobjc.A.dylib";
pub const LIBSYSTEM: &str = "/usr/lib/libSystem.B.dylib";

/// The libraries that have no Mach-O file here. Symbols are spelled with their leading underscore.
pub trait System: Sync {
    /// The library with this install name, if it is one of ours.
    fn library(&self, install_name: &Path) -> Option<io::Result<SystemLibrary>>;

    /// The current version of one of those that are built in.
    fn version(&self, library: &Path) -> u32;

    /// The install name of the library that the program takes this host code or data to be part of.
    fn library_holding(&self, found: &libc::Dl_info) -> Option<&'static str>;

    /// The name in C of the libSystem function or variable that starts at `address`.
    fn symbol_at(&self, address: u64) -> Option<&'static std::ffi::CStr>;

    /// For planning, so it loads no framework. One that is not loaded may guess yes.
    fn exports(&self, library: &Path, symbol: &[u8]) -> bool;

    /// A framework's symbols have addresses only once it is loaded.
    fn find(&self, library: &Path, symbol: &[u8]) -> Option<Address>;

    /// An image links this built-in library. If that is a framework, it may be needed at any time.
    fn link_framework(&self, library: &Path);

    /// Whether a built-in framework answers for this symbol.
    fn is_in_framework(&self, library: &Path, symbol: &[u8]) -> bool;

    /// Loads that framework, unless that has been tried. This runs its code.
    fn load_framework(&self, library: &Path, symbol: &[u8]);

    /// An address to bind in place of what is lacking, whose first real use stops the program.
    /// Without `is_function`, it may be a function or a variable.
    fn stand_in(&self, lacking: Lacking, is_function: bool) -> io::Result<Address>;

    /// Stops the program, which has called what is lacking.
    fn stop(&self, lacking: Lacking) -> !;

    /// Says what a system library's call of each function must reach: itself, or its replacement.
    fn interpose(&self, replacement: &dyn Fn(u64) -> u64);

    /// libSystem's initializer.
    fn initialize(&self, program: &Program);

    /// Some code has been unmapped, and other code may take its addresses.
    fn forget_code(&self);
}

/// The program being launched.
pub struct Program {
    /// Absolute, but perhaps through symbolic links.
    pub path: &'static CStr,
    /// `argv[0]`.
    pub name: &'static CStr,
    pub argv: *const *const std::ffi::c_char,
}

/// A symbol that macOS has and objrun lacks.
#[derive(Clone, Copy)]
pub struct Lacking<'a> {
    pub symbol: &'a [u8],
    pub library: &'a Path,
    pub client: &'a Path,
}

static SYSTEM: OnceLock<&'static dyn System> = OnceLock::new();

pub(crate) fn set(system: &'static dyn System) {
    SYSTEM.get_or_init(|| system);
}

pub(crate) fn system() -> &'static dyn System {
    *SYSTEM.get().expect("a launch sets the system first")
}

/// This machine's files and our system libraries, as the planner sees them.
pub(crate) struct Machine;

impl Host for Machine {
    fn open(&self, path: &Path) -> io::Result<File> {
        objrun_disk::map(path)
    }

    fn system_library(&self, install_name: &Path) -> Option<io::Result<SystemLibrary>> {
        system().library(install_name)
    }

    fn system_version(&self, library: &Path) -> Option<u32> {
        Some(system().version(library))
    }

    fn system_exports(&self, library: &Path, symbol: &[u8]) -> bool {
        system().exports(library, symbol)
    }
}

/// Runs `action` without disturbing `errno`, as a call that the program did not make must.
pub(crate) fn preserving_errno<T>(action: impl FnOnce() -> T) -> T {
    // SAFETY: each thread has an `errno` for as long as it runs.
    let (errno, saved) = unsafe { (libc::__errno_location(), *libc::__errno_location()) };
    let result = action();
    // SAFETY: as above.
    unsafe { *errno = saved };
    result
}
