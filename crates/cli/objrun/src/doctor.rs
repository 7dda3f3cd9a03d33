//! `objrun doctor`: what this machine lacks, or what a program needs that objrun lacks.

use std::ffi::c_int;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use objrun_driver::{Driver, darwin, tools};
use objrun_store::Store;

/// Prints a line for each thing that objrun uses. Returns 1 if any needs the user's attention.
pub fn check_machine(driver: &Driver) -> c_int {
    let shown = |path: PathBuf| path.display().to_string();
    let headers = match darwin::find() {
        Some(folder) => Ok(shown(folder)),
        None => darwin::check_obtainable().map(|()| "will be fetched on first need".to_owned()),
    };
    let checks = [
        ("compiler", tools::CLANG.find().map(shown)),
        ("Mach-O linker", tools::MACH_O_LINKER.find().map(shown)),
        ("ELF linker", tools::ELF_LINKER.find().map(shown)),
        ("archiver", tools::ARCHIVER.find().map(shown)),
        ("Darwin headers", headers),
        ("runtime", driver.embedded.folder().map(shown)),
        ("cache", usable_cache().map(shown)),
    ];
    for (name, result) in &checks {
        match result {
            Ok(detail) => println!("ok       {name:15} {detail}"),
            Err(error) => println!("missing  {name:15} {error:#}"),
        }
    }
    checks.iter().any(|(_, result)| result.is_err()).into()
}

fn usable_cache() -> Result<PathBuf> {
    let root = Store::Cache.root();
    let root = root.context("set XDG_CACHE_HOME to a private folder")?;
    ensure!(
        objrun_store::runs_code(&root),
        "{} is on a noexec mount; set XDG_CACHE_HOME to a folder that is not",
        root.display()
    );
    Ok(root)
}

/// Prints what a program and its libraries import that is not here. Returns 1 if there is any.
pub fn check_program(program: &Path) -> Result<c_int> {
    let gaps = crate::run::locate(program).and_then(|path| {
        if path.is_file() && crate::run::is_for_linux(&path)? {
            return Err(std::io::Error::other("a Linux program, not a Mach-O file"));
        }
        crate::DARWIN.gaps(&path)
    });
    let gaps = gaps.with_context(|| program.display().to_string())?;
    print!("{gaps}");
    Ok((!gaps.is_empty()).into())
}
