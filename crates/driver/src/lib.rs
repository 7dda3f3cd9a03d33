//! The compiler driver: clang with objrun's target, headers and libraries.
//!
//! [`Driver::cc`] reads a Mac's clang command line ([`arguments`]) and completes it for Mach-O
//! ([`macho`]) or translates it for Linux ([`native`]). What it adds comes from the [`Kit`] inside
//! objrun's executable and from the Darwin headers ([`darwin`]).

#![forbid(unsafe_code)]

mod arguments;
pub mod darwin;
mod elf;
pub mod foundation;
mod frameworks;
mod kit;
pub mod libcxx;
mod load_commands;
mod macho;
mod native;
mod sends;
mod sources;
mod stubs;
pub mod tools;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::Result;

use arguments::Arguments;
pub use elf::carries_runtime;
pub use kit::Kit;
pub use sources::is_source;
pub use stubs::SystemLibrary;

/// The driver's own variables: each one's name, a tab and its meaning, one to a line.
pub const VARIABLES: &str = "\
OBJRUN_CLANG\tThe clang to run. The linkers and `llvm-ar` are looked for beside it.
OBJRUN_WHEEL\tA copy of the `ziglang` wheel, to take the Darwin headers from in place of a download.
SDKROOT\tA macOS SDK, to build against in place of those headers.
XDG_CACHE_HOME\tHolds `objrun/` with what can be made again. The default is `~/.cache`.
XDG_DATA_HOME\tHolds `objrun/` with the headers and libraries. The default is `~/.local/share`.
";

/// What the driver needs to know of the objrun that it is part of.
pub struct Driver {
    pub kit: Kit,
    /// Whether the host's glibc is known to read packed relocations.
    pub packs_relocations: bool,
    /// The system libraries that Mach-O programs can link, besides libobjc.
    pub system_libraries: fn() -> Vec<SystemLibrary>,
}

impl Driver {
    /// Runs `objrun cc` with these arguments, and returns clang's status.
    pub fn cc(&self, words: &[OsString]) -> Result<ExitStatus> {
        let arguments = Arguments::parse(words)?;
        let mut clang = Clang::new()?;
        if arguments.native {
            native::complete(self, &arguments, &mut clang)?;
        } else {
            macho::complete(self, &arguments, &mut clang)?;
        }
        let status = sends::run(&arguments, &mut clang)?;
        let output = Path::new(arguments.values("-o").last().unwrap_or("a.out".as_ref()));
        if status.success() && arguments.links() && !arguments.has("-###") && output.is_file() {
            if arguments.native {
                clang.companions.copy(output)?;
            } else {
                load_commands::mend(output, &arguments)?;
            }
        }
        Ok(status)
    }

    /// Runs `objrun c++`, which is to `objrun cc` what clang++ is to clang.
    pub fn cxx(&self, words: &[OsString]) -> Result<ExitStatus> {
        let library = Arguments::parse(words)?.links().then(|| "-lc++".into());
        self.cc(&words.iter().cloned().chain(library).collect::<Vec<_>>())
    }
}

/// A clang command being put together.
struct Clang {
    command: Command,
    scratch: Option<tempfile::TempDir>,
    companions: native::Companions,
}

impl Clang {
    fn new() -> Result<Clang> {
        Ok(Clang {
            command: Command::new(tools::CLANG.find()?),
            scratch: None,
            companions: Default::default(),
        })
    }

    /// Adds arguments of ours, which clang must not warn about when a job has no use for them.
    fn add(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        self.command.arg("--start-no-unused-arguments");
        self.command.args(words);
        self.command.arg("--end-no-unused-arguments");
    }

    /// Adds our headers. They come after the user's, and before any others that the driver adds.
    fn add_headers(&mut self, kit: &Path) {
        self.add(["-isystem".as_ref(), kit.join("include").as_os_str()]);
    }

    /// A folder that lasts until clang has finished.
    fn scratch(&mut self) -> Result<PathBuf> {
        let folder = match self.scratch.take() {
            Some(folder) => folder,
            None => tempfile::tempdir()?,
        };
        Ok(self.scratch.insert(folder).path().to_owned())
    }
}
