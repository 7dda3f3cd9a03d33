//! Why a launch or a `dlopen` fails, in dyld's words where it has some.

use std::fmt::{self, Write};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use objrun_plan::{MissingLibrary, Plan, Refusal};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file that cannot be loaded.
    #[error("{}: {reason}", .path.display())]
    File { path: PathBuf, reason: String },
    #[error("Library not loaded: {}\n  Referenced from: {}\n  Reason: {reason}", .install_name.display(), .client.display())]
    LibraryNotLoaded {
        install_name: PathBuf,
        client: PathBuf,
        reason: String,
    },
    #[error("could not load inserted library '{}' because {reason}", .install_name.display())]
    NotInserted {
        install_name: PathBuf,
        reason: String,
    },
    #[error("Symbol not found: {symbol}\n  Referenced from: {}\n  Expected in: {}", .client.display(), .expected_in.display())]
    SymbolNotFound {
        symbol: String,
        client: PathBuf,
        expected_in: PathBuf,
    },
    #[error("invalid handle")]
    Handle,
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub(crate) fn file(path: &Path, reason: impl ToString) -> Error {
        Error::File {
            path: path.to_owned(),
            reason: reason.to_string(),
        }
    }

    /// Fails if the plan lacks a library that is not weak.
    pub(crate) fn check_complete(plan: &Plan) -> Result<()> {
        let Some(missing) = plan.missing.iter().find(|missing| !missing.weak) else {
            return Ok(());
        };
        let (install_name, reason) = (missing.install_name.clone(), why_missing(missing));
        Err(match missing.client {
            Some(client) => Error::LibraryNotLoaded {
                install_name,
                client: plan[client].path.clone(),
                reason,
            },
            None => Error::NotInserted {
                install_name,
                reason,
            },
        })
    }
}

/// dyld's verdict, then each path that was tried.
pub(crate) fn why_missing(missing: &MissingLibrary) -> String {
    let found_none = missing
        .tried
        .iter()
        .all(|(_, refusal)| *refusal == Refusal::NoSuchFile);
    let mut text = String::from(if found_none {
        "image not found"
    } else {
        "no suitable image found"
    });
    if missing.install_name.starts_with("@rpath")
        && missing.tried.iter().all(|(path, _)| {
            !path.ends_with(missing.install_name.strip_prefix("@rpath").unwrap_or(path))
        })
    {
        text += "\n  No image in the chain that loads it has a run path (LC_RPATH).";
    }
    for (path, refusal) in &missing.tried {
        let _ = write!(
            text,
            "\n  Tried: {} ({})",
            path.display(),
            in_dylds_words(refusal)
        );
    }
    text
}

/// Programs look for these phrases in `dlerror`'s text.
fn in_dylds_words(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Image(objrun_image::Error::WrongArchitecture { wanted, found }) => format!(
            "mach-o file, but is an incompatible architecture (have '{}', need '{wanted}')",
            found.join(",")
        ),
        Refusal::NotADylib => "a mach-o file, but not a dylib".into(),
        _ => refusal.to_string().replace("Mach-O", "mach-o"),
    }
}

/// Prints a line on standard error. A closed stream is the program's business.
pub fn log(line: fmt::Arguments) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints `message` and dies by `SIGABRT`, whatever handler the program has set.
pub fn halt(message: fmt::Arguments) -> ! {
    log(message);
    objrun_trace::flush();
    // SAFETY: restoring a signal's default action touches no memory.
    unsafe { libc::signal(libc::SIGABRT, libc::SIG_DFL) };
    std::process::abort()
}
