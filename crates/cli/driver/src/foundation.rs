//! Foundation, for a build. Both kinds of link offer it without being asked, and record it only in a
//! program that uses it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use objrun_store::{Key, Store};

use crate::arguments::{CommandLine, for_linker};
use crate::native::generated;
use crate::{Clang, EmbeddedFiles, SystemLibrary};

const NAME: &str = "libFoundation.so";

pub fn library(embedded: &EmbeddedFiles) -> Result<PathBuf> {
    Ok(embedded.folder()?.join("lib").join(NAME))
}

/// The library's symbols, one to a line.
pub fn symbols(embedded: &EmbeddedFiles) -> Result<String> {
    let list = embedded.folder()?.join("lib/objrun/foundation.txt");
    Ok(fs::read_to_string(list)?)
}

pub(crate) fn is_framework(name: &OsStr) -> bool {
    name == "Foundation" || name == "CoreFoundation"
}

pub(crate) fn add_headers(embedded: &Path, clang: &mut Clang) {
    let headers = embedded.join("include/frameworks");
    clang.add(["-isystem".as_ref(), headers.as_os_str()]);
}

/// Ends a native link with Foundation.
pub(crate) fn link_native(
    embedded: &EmbeddedFiles,
    arguments: &CommandLine,
    clang: &mut Clang,
) -> Result<()> {
    let library = library(embedded)?;
    let words = match clang.companions.beside_output(&library, arguments)? {
        Some(words) => words,
        // It has a run path to that folder. By its name, any objrun's Foundation will serve it.
        None if arguments.makes_library() => for_linker([library]),
        None => for_linker([named_by_path(&library, &symbols(embedded)?, clang)?]),
    };
    add_if_needed(words, arguments, clang);
    Ok(())
}

/// Links libraries that a program gets only if it uses them or has asked for Foundation.
pub(crate) fn add_if_needed(
    words: Vec<std::ffi::OsString>,
    arguments: &CommandLine,
    clang: &mut Clang,
) {
    let need = match arguments.frameworks().any(is_framework) {
        true => "--no-as-needed",
        false => "--as-needed",
    };
    clang.add(for_linker(["--push-state", need]));
    clang.add(words);
    clang.add(for_linker(["--pop-state"]));
}

/// A stub whose name is the library's path. A run path would slow the launch of every executable.
fn named_by_path(library: &Path, symbols: &str, clang: &mut Clang) -> Result<PathBuf> {
    let mut key = Key::default();
    key.add(library.as_os_str().as_encoded_bytes()).add(symbols);
    let folder = Store::Cache.obtain("foundation-stub", &key.name(), |folder| {
        let symbols: Vec<_> = (symbols.lines().map(|name| (name.to_owned(), "notype"))).collect();
        let stub = generated::stub(library.as_os_str(), &symbols, clang)?;
        Ok(fs::copy(stub, folder.join(NAME)).map(drop)?)
    })?;
    Ok(folder.join(NAME))
}

/// Gives the frameworks' link stubs their symbols.
pub(crate) fn complete_stubs(
    embedded: &EmbeddedFiles,
    libraries: &mut [SystemLibrary],
) -> Result<()> {
    let symbols = symbols(embedded)?;
    for library in libraries {
        if let Some(provides) = library.provides {
            let own = symbols.lines().filter(|name| provides(name));
            library.symbols.extend(own.map(str::to_owned));
            library.implicit = true;
        }
    }
    Ok(())
}
