//! The compiler driver: clang with objrun's target, headers and libraries.
//!
//! [`Driver::cc`] reads a Mac's clang command line ([`arguments`]) and completes it for Mach-O
//! ([`macho`]) or translates it for Linux ([`native`]). What it adds comes from the [`EmbeddedFiles`] inside
//! objrun's executable and from the Darwin headers ([`darwin`]). [`cache`] spares a build whose
//! inputs are unchanged.

#![forbid(unsafe_code)]

mod arch;
mod archives;
mod arguments;
pub mod cache;
pub mod darwin;
mod elf;
mod embedded;
pub mod foundation;
mod frameworks;
mod gnustep;
mod jobs;
pub mod libcxx;
mod load_commands;
mod macho;
mod merge;
mod native;
mod sends;
mod sources;
mod stubs;
mod support;
pub mod tools;

use std::ffi::OsString;
use std::process::ExitStatus;

use anyhow::{Result, ensure};

use arguments::CommandLine;
pub use elf::carries_runtime;
pub use embedded::EmbeddedFiles;
use jobs::Clang;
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
    pub embedded: EmbeddedFiles,
    /// Whether the host's glibc is known to read packed relocations.
    pub packs_relocations: bool,
    /// The system libraries that Mach-O programs can link, besides libobjc.
    pub system_libraries: fn() -> Vec<SystemLibrary>,
}

impl Driver {
    /// Runs `objrun cc` with these arguments, and returns clang's status.
    pub fn cc(&self, words: &[OsString]) -> Result<ExitStatus> {
        self.run(&CommandLine::parse(words)?)
    }

    /// Runs `objrun c++`, which is to `objrun cc` what clang++ is to clang.
    pub fn cxx(&self, words: &[OsString]) -> Result<ExitStatus> {
        let mut arguments = CommandLine::parse(words)?;
        if arguments.links() && !arguments.has("-nostdlib++") {
            arguments
                .list
                .extend(CommandLine::parse(&["-lc++".into()])?.list);
        }
        self.run(&arguments)
    }

    fn run(&self, arguments: &CommandLine) -> Result<ExitStatus> {
        ensure!(
            arguments.native || !arguments.gnustep,
            "--gnustep needs --native: a Mach-O program has objrun's own Foundation"
        );
        let mut clang = Clang::new()?;
        if arguments.native {
            native::complete(self, arguments, &mut clang)?;
        } else {
            macho::complete(self, arguments, &mut clang)?;
        }
        if arguments.has("-###") {
            return clang.run();
        }
        let status = run_clang(arguments, &mut clang)?;
        if status.success() && arguments.links() && arguments.output().is_file() {
            if arguments.native {
                native::finish(arguments, &clang)?;
            } else {
                load_commands::mend(arguments.output(), arguments)?;
            }
        }
        Ok(status)
    }
}

/// Leaves clang to run its own jobs, unless one of them has to be changed.
fn run_clang(arguments: &CommandLine, clang: &mut Clang) -> Result<ExitStatus> {
    let (contracts, rewrites) = (
        native::lto::is_wanted(arguments),
        sends::are_wanted(arguments),
    );
    let merges = merge::is_wanted(arguments);
    if !contracts && !rewrites && !merges && !macho::link_needs_mending(arguments) {
        return clang.run();
    }
    clang.run_jobs(arguments, |job, clang| match job.source_language() {
        None if merges => merge::run(job, clang),
        None => macho::mend_link(job).run(clang),
        Some(_) if contracts => native::lto::run(job, clang),
        Some(_) if rewrites => sends::run(job, clang),
        Some(_) => job.run(clang),
    })
}
