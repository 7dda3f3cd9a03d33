//! What the driver needs to know of a dynamically linked ELF file.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result};
use fs_err as fs;
use object::read::elf::{ElfFile64, FileHeader};
use object::{Endianness, Object, ObjectSymbol, ReadCache, ReadRef, elf};

/// The symbol that marks a library which was linked with `-reexport_library` or its kin.
pub const REEXPORTS: &str = "objrun_reexports";

pub struct SharedObject {
    pub soname: Option<OsString>,
    pub reexports: bool,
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
        })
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
