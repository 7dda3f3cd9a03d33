//! Finds the programs that the driver runs, and says how to install a missing one.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

/// Older releases of lld cannot write chained fixups or relative method lists.
const LLVM_VERSIONS: std::ops::RangeInclusive<u32> = 19..=24;

pub struct Tool {
    pub name: &'static str,
    /// The Debian package that holds it.
    package: &'static str,
    place: ToolLocation,
}

enum ToolLocation {
    /// Named by `OBJRUN_CLANG`, or on the `PATH` with or without a version.
    Clang,
    /// Beside clang, so that their versions match, or else on the `PATH`.
    BesideClang,
    Path,
}

pub const CLANG: Tool = Tool {
    name: "clang",
    package: "clang-19",
    place: ToolLocation::Clang,
};
pub const MACH_O_LINKER: Tool = Tool::beside_clang("ld64.lld", "lld-19");
pub const ELF_LINKER: Tool = Tool::beside_clang("ld.lld", "lld-19");
pub const ARCHIVER: Tool = Tool::beside_clang("llvm-ar", "llvm-19");
pub const LIPO: Tool = Tool::beside_clang("llvm-lipo", "llvm-19");
pub const OPTIMISER: Tool = Tool::beside_clang("opt", "llvm-19");
pub const PYTHON: Tool = Tool {
    name: "python3",
    package: "python3-pip",
    place: ToolLocation::Path,
};

impl Tool {
    const fn beside_clang(name: &'static str, package: &'static str) -> Tool {
        Tool {
            name,
            package,
            place: ToolLocation::BesideClang,
        }
    }

    pub fn find(&self) -> Result<PathBuf> {
        let on_path = || search(self.name).ok();
        let found = match self.place {
            ToolLocation::Clang => {
                if let Some(chosen) = env::var_os("OBJRUN_CLANG").filter(|name| !name.is_empty()) {
                    let failure = || format!("OBJRUN_CLANG names {}", chosen.display());
                    return search(&chosen).with_context(failure);
                }
                let mut versioned = LLVM_VERSIONS.map(|version| format!("clang-{version}"));
                versioned
                    .find_map(|name| search(name).ok())
                    .or_else(on_path)
            }
            ToolLocation::BesideClang => {
                let clang = CLANG
                    .find()
                    .ok()
                    .and_then(|clang| clang.canonicalize().ok());
                let sibling = clang
                    .as_deref()
                    .map(|clang: &Path| clang.with_file_name(self.name));
                sibling.filter(|path| path.is_file()).or_else(on_path)
            }
            ToolLocation::Path => on_path(),
        };
        found.ok_or_else(|| missing(self.name, self.package))
    }
}

/// Finds a command as a shell does, which has folders to try even with no `PATH`.
fn search(name: impl AsRef<OsStr>) -> which::Result<PathBuf> {
    let folders = env::var_os("PATH").filter(|folders| !folders.is_empty());
    let folders = folders.unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    which::which_in(name, Some(folders), env::current_dir().unwrap_or_default())
}

/// The error for something that a Debian package provides.
pub fn missing(what: &str, package: &str) -> anyhow::Error {
    anyhow!("{what} is not installed. On Debian or Ubuntu: sudo apt-get install {package}")
}
