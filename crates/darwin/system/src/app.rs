//! Finds the executable of an `.app`.

use std::io;
use std::path::{Path, PathBuf};

/// The file itself, or the executable that a bundle's `Info.plist` names.
pub fn executable(program: &Path) -> io::Result<PathBuf> {
    if !program.is_dir() {
        return Ok(program.into());
    }
    // A macOS bundle has these two levels, and an iOS bundle is flat.
    let (contents, code) = match program.join("Contents") {
        contents if contents.is_dir() => (contents.clone(), contents.join("MacOS")),
        _ => (program.into(), program.into()),
    };
    let info = contents.join("Info.plist");
    let named = info
        .is_file()
        .then(|| plist::Value::from_file(&info))
        .transpose();
    let named = named
        .map_err(|error| io::Error::other(format!("its Info.plist cannot be read: {error}")))?;
    let named = named.and_then(|info| {
        info.into_dictionary()?
            .remove("CFBundleExecutable")?
            .into_string()
    });
    let bundle = program.canonicalize()?;
    if named.is_none() && bundle.extension().is_none() {
        return Err(io::Error::other("a directory, not a Mach-O file or an app"));
    }
    let executable = code.join(
        named
            .as_ref()
            .map_or(bundle.file_stem().unwrap_or_default(), AsRef::as_ref),
    );
    if !executable.is_file() {
        return Err(io::Error::other(format!(
            "its executable, {}, is missing",
            executable.display()
        )));
    }
    Ok(executable)
}
