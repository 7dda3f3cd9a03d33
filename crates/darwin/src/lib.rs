//! The system that a Mach-O program sees: its libraries, wired to the loader.

mod app;
mod catalogue;
mod collector;
mod crash;
mod doctor;
mod placeholder;
mod stand_in;
mod unwinding;
mod versions;

use std::convert::Infallible;
use std::ffi::CStr;
use std::io;
use std::path::{Path, PathBuf};

use objrun_exports::Address;
use objrun_libobjc::{foundation, runtime};
use objrun_loader::{Error, Lacking, Program, System, halt};
use objrun_plan::SystemLibrary;

pub use catalogue::{LIBRARIES, Library};
pub use doctor::Gaps;
pub use objrun_hostlibs::LIBRARIES as HOST_LIBRARIES;
pub use objrun_loader::VARIABLES;

pub struct Darwin {
    /// Finds the system libraries that are real Mach-O files, such as libc++, by install name.
    pub library_file: fn(&str) -> Option<io::Result<PathBuf>>,
    pub foundation: foundation::macho::Locate,
    /// Obtains the library that lets a Linux shell run Mach-O programs.
    pub relay_library: fn() -> Option<PathBuf>,
}

impl Darwin {
    /// Becomes a Mach-O executable, or the one in an `.app`. `arguments` starts with its name.
    ///
    /// Returns only to say why the file cannot be run. A library or symbol that is missing ends the
    /// process as it would on macOS.
    pub fn run(
        &'static self,
        program: &Path,
        arguments: &[&'static CStr],
    ) -> io::Result<Infallible> {
        let executable = app::executable(program)?;
        let mut arguments = arguments.to_vec();
        if executable != program {
            arguments[0] = Box::leak(
                std::ffi::CString::new(executable.as_os_str().as_encoded_bytes())?.into(),
            );
        }
        // Binding may load Foundation, which starts the runtime. That must know by then that the
        // program's C++ library is Darwin's, and not the host's one that Foundation brings.
        objrun_unwind::set_loader(&unwinding::Images);
        foundation::macho::set_program(&executable, &arguments, |symbol| {
            catalogue::find(objrun_loader::LIBSYSTEM)?.find(symbol)
        });
        match objrun_loader::launch(self, &executable, &arguments) {
            Err(error @ Error::File { .. }) => Err(refusal(error, program)),
            Err(error) => halt(format_args!("dyld: {error}")),
        }
    }
}

impl Darwin {
    /// An absent library may be an umbrella over libSystem, and an absent framework over Foundation.
    fn find_through_absent(&self, library: &str, symbol: &str) -> Option<Address> {
        let find_in = |install_name| catalogue::find(install_name)?.find(symbol);
        find_in(objrun_loader::LIBSYSTEM).or_else(|| {
            // Any other name would load Foundation in vain.
            if !library.contains(".framework/") || !catalogue::may_be_foundations(symbol) {
                return None;
            }
            foundation::macho::expect(self.foundation);
            find_in(catalogue::FOUNDATION)
        })
    }
}

/// The caller names the program, so an error about that file need not.
fn refusal(error: Error, program: &Path) -> io::Error {
    match error {
        Error::File { path, reason }
            if path == program || program.canonicalize().is_ok_and(|real| real == path) =>
        {
            io::Error::other(reason)
        }
        error => io::Error::other(error.to_string()),
    }
}

/// The program's `dlsym(RTLD_DEFAULT, name)`.
fn find_in_program(name: &CStr) -> Option<usize> {
    const RTLD_DEFAULT: isize = -2;
    let dlsym = catalogue::find(objrun_loader::LIBSYSTEM)?.find("_dlsym")?;
    let arguments = [RTLD_DEFAULT as usize, name.as_ptr() as usize];
    Some(objrun_libsystem::host::call(dlsym.as_ptr(), arguments)).filter(|&found| found != 0)
}

impl System for Darwin {
    fn library(&self, install_name: &Path) -> Option<io::Result<SystemLibrary>> {
        let install_name = &*catalogue::plain_name(install_name.to_str()?);
        let own = catalogue::find(install_name);
        if own.is_some_and(|library| library.from_foundation.is_some()) {
            foundation::macho::expect(self.foundation);
        }
        let own = own.map(|library| library.install_name);
        match own.or_else(|| Some(objrun_hostlibs::library(install_name)?.install_name)) {
            Some(name) => Some(Ok(SystemLibrary::BuiltIn(name.as_ref()))),
            None => Some((self.library_file)(install_name)?.map(SystemLibrary::File)),
        }
    }

    fn version(&self, library: &Path) -> u32 {
        versions::current(library)
    }

    fn library_holding(&self, found: &libc::Dl_info) -> Option<&'static str> {
        catalogue::holding(found)
    }

    fn find(&self, library: &Path, symbol: &[u8]) -> Option<Address> {
        let (library, symbol) = (library.to_str()?, str::from_utf8(symbol).ok()?);
        if let Some(own) = catalogue::find(library) {
            return own.find(symbol);
        }
        match objrun_hostlibs::library(library) {
            Some(host) => host.find(symbol.strip_prefix('_')?),
            None => self.find_through_absent(library, symbol),
        }
    }

    fn stand_in(&self, lacking: Lacking, is_function: bool) -> io::Result<Address> {
        placeholder::class_for(lacking)
            .map_or_else(|| stand_in::address_for(lacking, is_function), Ok)
    }

    fn stop(&self, lacking: Lacking) -> ! {
        stand_in::Use::of(lacking).stop()
    }

    fn interpose(&self, replacement: &dyn Fn(u64) -> u64) {
        // SAFETY: a replacement has the type of the function that it replaces.
        unsafe {
            objrun_libsystem::apple::choose_allocator(|function| replacement(function as u64) as _)
        }
    }

    /// libSystem's initializer.
    fn initialize(&self, program: &Program) {
        objrun_libsystem::initialize(program.name);
        objrun_libsystem::threads::initialize();
        objrun_libsystem::set_loader_hook(objrun_loader::process::around_fork);
        objrun_libsystem::set_relay_library(self.relay_library);
        objrun_libsystem::apple::set_program(program.path, program.argv);
        objrun_libsystem::apple::set_image_infos(objrun_loader::all_image_infos());
        objrun_libsystem::apple::exception_server::set_finder(find_in_program);
        crash::watch();
        runtime::host::set_notify_register(objrun_loader::_dyld_objc_notify_register);
        runtime::host::_objc_init();
    }

    fn forget_code(&self) {
        objrun_unwind::forget_code();
    }
}
