//! CMake reuses `CC="objrun cc --native"` for a second language, but keeps only the `objrun`.

use std::ffi::OsString;
use std::{env, fs};

use clap::Subcommand;

use crate::cli::Command;

/// Makes a compiler's command line that names no command into one for `objrun cc`.
pub fn restore_command(words: &mut Vec<OsString>) {
    let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
    if words.get(1).is_some_and(|word| !is_command(word))
        && words.iter().any(|word| word == "-c" || word == "-o")
    {
        let native = is_native().unwrap_or(false).then_some("--native");
        words.splice(1..1, ["cc"].into_iter().chain(native).map(OsString::from));
    }
}

/// CMake runs compilers inside its build folder, which records the first language's arguments.
fn is_native() -> Option<bool> {
    let here = env::current_dir().ok()?;
    let folders = here
        .ancestors()
        .filter_map(|folder| fs::read_dir(folder.join("CMakeFiles")).ok());
    folders.flatten().flatten().find_map(|version| {
        ["C", "CXX"].into_iter().find_map(|language| {
            let record = fs::read_to_string(
                version
                    .path()
                    .join(format!("CMake{language}Compiler.cmake")),
            )
            .ok()?;
            let (_, rest) = record.split_once("_COMPILER_ARG1 ")?;
            Some(rest.lines().next()?.contains("--native"))
        })
    })
}
