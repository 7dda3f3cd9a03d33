//! What the launch tells this library, once, before any of the program's code runs.

use std::ffi::CStr;
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Launch {
    /// The program's `argv[0]`.
    pub name: &'static CStr,
    /// The Mach-O program. The kernel would describe this process as objrun.
    pub path: &'static CStr,
    /// The address of its `argv`.
    pub arguments: usize,
    /// The address and size of the loader's `dyld_all_image_infos`.
    pub image_infos: (u64, u64),
    /// Holds the loader still while it calls its argument, which forks and says if this is the child.
    pub around_fork: fn(&mut dyn FnMut() -> bool),
    /// Finds a function of the program's by its C name.
    pub find_in_program: fn(&CStr) -> Option<usize>,
    /// Obtains, as a file, the library that lets a Linux shell run Mach-O programs.
    pub relay_library: fn() -> Option<PathBuf>,
}

static LAUNCH: OnceLock<Launch> = OnceLock::new();

pub(crate) fn set(launch: Launch) {
    assert!(LAUNCH.set(launch).is_ok(), "a process is launched once");
}

/// `None` for a framework's code that runs while the launch is still binding.
pub(crate) fn get() -> Option<&'static Launch> {
    LAUNCH.get()
}
