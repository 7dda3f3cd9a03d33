//! What the driver needs to know of a dynamically linked ELF file.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use object::read::elf::{ElfFile64, FileHeader};
use object::{Endianness, Object, ObjectSymbol, ReadCache, ReadRef, elf};

use crate::arguments::{for_linker, join};

/// The symbol that marks a library which was linked with `-reexport_library` or its kin.
pub const REEXPORTS: &str = "objrun_reexports";

/// A soname cannot hold the `a/b` of `@rpath/a/b/libx.dylib`, so a symbol's name does, after this.
const FOLDER: &str = "objrun_folder_";

/// The symbol that records where a library is below a run path.
pub fn folder_symbol(folder: &Path) -> String {
    FOLDER.to_owned() + &hex::encode(folder.as_os_str().as_bytes())
}

pub struct SharedObject {
    pub soname: Option<OsString>,
    pub reexports: bool,
    /// Where it is below a run path, unless directly in one.
    pub folder: Option<PathBuf>,
}

impl SharedObject {
    pub fn read(path: &Path) -> Result<SharedObject> {
        let bytes = fs::read(path)?;
        let not_elf = || {
            format!(
                "{} is not an ELF library; build it with --native",
                path.display()
            )
        };
        let file = ElfFile64::<Endianness>::parse(&*bytes).with_context(not_elf)?;
        Ok(SharedObject {
            soname: soname(&*bytes),
            reexports: file.dynamic_symbols().any(|s| s.name() == Ok(REEXPORTS)),
            folder: file.dynamic_symbols().find_map(|symbol| {
                let bytes = hex::decode(symbol.name().ok()?.strip_prefix(FOLDER)?).ok()?;
                Some(OsStr::from_bytes(&bytes).into())
            }),
        })
    }

    /// The words that have clang link the library at `path`, and record no folder for it.
    pub fn link_by_name(&self, path: &Path) -> Vec<OsString> {
        match (&self.soname, path.parent(), path.file_name()) {
            (None, Some(folder), Some(leaf)) => vec![
                join(["-L".as_ref(), folder.as_ref()]),
                join(["-l:".as_ref(), leaf]),
            ],
            _ => for_linker([path]),
        }
    }
}

/// Whether this is an executable that `objrun cc --native` linked the runtime into.
pub fn carries_runtime(program: &Path) -> bool {
    let name = fs::File::open(program)
        .ok()
        .and_then(|file| soname(&ReadCache::new(file)));
    name.is_some_and(|name| name == "libobjc.so.4")
}

/// Whether the file is linked against the library of this name.
pub fn needs(path: &Path, library: &OsStr) -> bool {
    let names = fs::File::open(path)
        .ok()
        .and_then(|file| dynamic_names(&ReadCache::new(file), elf::DT_NEEDED));
    names.is_some_and(|names| names.iter().any(|name| name == library))
}

fn soname<'a>(file: impl ReadRef<'a>) -> Option<OsString> {
    dynamic_names(file, elf::DT_SONAME)?.pop()
}

fn dynamic_names<'a>(file: impl ReadRef<'a>, tag: elf::DynamicTag) -> Option<Vec<OsString>> {
    let header = elf::FileHeader64::<Endianness>::parse(file).ok()?;
    let endian = header.endian().ok()?;
    let sections = header.sections(endian, file).ok()?;
    let table = sections.dynamic_table(endian, file).ok()?;
    let entries = table.iter().filter(|entry| entry.tag == tag);
    entries
        .map(|entry| Some(OsStr::from_bytes(table.string(entry).ok()?).to_owned()))
        .collect()
}
