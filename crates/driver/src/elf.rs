//! What the driver needs to know of a dynamically linked ELF file.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use object::read::elf::{ElfFile64, FileHeader};
use object::{Endianness, Object, ObjectSymbol, ReadCache, ReadRef, elf};

/// The symbol that marks a library which was linked with `-reexport_library` or its kin.
pub const REEXPORTS: &str = "objrun_reexports";

pub struct SharedObject {
    path: PathBuf,
    pub soname: Option<OsString>,
    pub reexports: bool,
    /// The symbols that it defines, but for weak ones, which any number of libraries may share.
    definitions: Vec<Vec<u8>>,
}

impl PartialEq for SharedObject {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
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
        let defined = file
            .dynamic_symbols()
            .filter(|s| s.is_definition() && !s.is_weak() && s.name() != Ok(REEXPORTS));
        Ok(SharedObject {
            path: fs::canonicalize(path)?,
            soname: soname(&*bytes),
            reexports: file.dynamic_symbols().any(|s| s.name() == Ok(REEXPORTS)),
            definitions: defined
                .filter_map(|symbol| Some(symbol.name_bytes().ok()?.to_vec()))
                .collect(),
        })
    }

    /// Whether two of the libraries define the same symbol.
    pub fn overlap<'a>(libraries: impl Iterator<Item = &'a SharedObject>) -> bool {
        let mut seen = HashSet::new();
        libraries
            .flat_map(|library| &library.definitions)
            .any(|name| !seen.insert(name))
    }
}

/// Whether this is an executable that `objrun cc --native` linked the runtime into.
pub fn carries_runtime(program: &Path) -> bool {
    let name = fs::File::open(program)
        .ok()
        .and_then(|file| soname(&ReadCache::new(file)));
    name.is_some_and(|name| name == "libobjc.so.4")
}

fn soname<'a>(file: impl ReadRef<'a>) -> Option<OsString> {
    let header = elf::FileHeader64::<Endianness>::parse(file).ok()?;
    let endian = header.endian().ok()?;
    let table = header
        .sections(endian, file)
        .ok()?
        .dynamic_table(endian, file)
        .ok()?;
    let entry = table.iter().find(|entry| entry.tag == elf::DT_SONAME)?;
    Some(OsStr::from_bytes(table.string(entry).ok()?).to_owned())
}
