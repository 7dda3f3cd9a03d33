//! The system that a Mach-O program sees: its libraries, wired to the loader.

mod app;
mod arch;
mod catalogue;
mod collector;
mod crash;
mod doctor;
mod foundation;
mod framework;
mod host_library;
mod placeholder;
mod stand_in;
mod unwinding;
mod versions;

use std::convert::Infallible;
use std::ffi::CStr;
use std::io;
use std::path::{Path, PathBuf};

use objrun_exports::Address;
use objrun_libobjc::runtime;
use objrun_loader::{Error, Lacking, Program, System, halt};
use objrun_plan::SystemLibrary;

use catalogue::Provider;
pub use catalogue::{BuiltInLibrary, LIBRARIES};
pub use doctor::Gaps;
pub use objrun_hostlibs::LIBRARIES as HOST_LIBRARIES;
pub use objrun_loader::VARIABLES;

pub struct Darwin {
    /// Finds the system libraries that are real Mach-O files, such as libc++, by install name.
    pub library_file: fn(&str) -> Option<io::Result<PathBuf>>,
    pub foundation: foundation::Locate,
    /// For `doctor`, which loads no framework.
    pub framework_symbols: framework::ListSymbols,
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
        // The launch may load Foundation, which starts the runtime. That must know by then that the
        // program's C++ library is Darwin's.
        objrun_unwind::set_loader(&unwinding::Images);
        objrun_libsystem::register_fork_handlers();
        foundation::LOCATE.get_or_init(|| self.foundation);
        match objrun_loader::launch(self, &executable, &arguments) {
            Err(error @ Error::File { .. }) => Err(refusal(error, program)),
            Err(error) => halt(format_args!("dyld: {error}")),
        }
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
    let dlsym = catalogue::in_libsystem("_dlsym")?;
    let arguments = [RTLD_DEFAULT as usize, name.as_ptr() as usize];
    // SAFETY: `dlsym` takes a handle and a C string.
    Some(unsafe { objrun_libsystem::host::call(dlsym.as_ptr(), arguments) })
        .filter(|&found| found != 0)
}

impl System for Darwin {
    fn library(&self, install_name: &Path) -> Option<io::Result<SystemLibrary>> {
        let install_name = &*catalogue::plain_name(install_name.to_str()?);
        let own = catalogue::find(install_name).map(|library| library.install_name);
        match own.or_else(|| Some(objrun_hostlibs::library(install_name)?.install_name)) {
            Some(name) => Some(Ok(SystemLibrary::BuiltIn(name.as_ref()))),
            None => Some((self.library_file)(install_name)?.map(SystemLibrary::File)),
        }
    }

    fn version(&self, library: &Path) -> u32 {
        versions::current(library)
    }

    fn symbol_at(&self, address: u64) -> Option<&'static CStr> {
        catalogue::libsystem_symbol_at(address)
    }

    fn library_holding(&self, found: &libc::Dl_info) -> Option<&'static str> {
        catalogue::holding(found)
    }

    fn exports(&self, library: &Path, symbol: &[u8]) -> bool {
        catalogue::provider(library, symbol).is_some_and(|provider| match provider {
            Provider::Address(_) => true,
            Provider::Framework(framework, name) => framework.exports(name),
        })
    }

    fn find(&self, library: &Path, symbol: &[u8]) -> Option<Address> {
        catalogue::provider(library, symbol)?.address()
    }

    fn link_framework(&self, library: &Path) {
        let own = library.to_str().and_then(catalogue::find);
        own.and_then(|own| own.framework).inspect(|it| it.link());
    }

    fn is_in_framework(&self, library: &Path, symbol: &[u8]) -> bool {
        catalogue::framework_for(library, symbol).is_some()
    }

    fn load_framework(&self, library: &Path, symbol: &[u8]) {
        if let Some(framework) = catalogue::framework_for(library, symbol) {
            // An image that reaches it through an absent umbrella has not linked it.
            framework.link();
            framework.load();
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
        unsafe { objrun_libsystem::choose_allocator(|function| replacement(function as u64) as _) }
    }

    /// libSystem's initializer.
    fn initialize(&self, program: &Program) {
        objrun_libsystem::initialize(objrun_libsystem::Launch {
            name: program.name,
            path: program.path,
            arguments: program.argv.expose_provenance(),
            image_infos: objrun_loader::all_image_infos(),
            around_fork: objrun_loader::process::around_fork,
            find_in_program,
            relay_library: self.relay_library,
        });
        crash::watch();
        runtime::host::start_with_loader(objrun_loader::_dyld_objc_notify_register);
    }

    fn forget_code(&self) {
        objrun_unwind::forget_code();
    }
}
