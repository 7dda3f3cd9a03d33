//! `-weak_library` for ELF, where every library that an image needs must be present.
//!
//! The image is linked against a stub of the library, which has no symbol versions to require. Then
//! its entry for the library gets a tag that glibc passes over, and its imports from it become weak.
//! The runtime opens the library, if it is there, and binds them.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind, elf};

use super::generated;
use crate::arguments::join;
use crate::elf::SharedObject;
use crate::{Clang, tools};

/// `DT_NEEDED` for a library that may be absent. The runtime's `objects.rs` has the same number.
const DT_WEAKLY_NEEDED: u64 = 0x6000_6f72;

pub struct WeakLibrary {
    soname: OsString,
    symbols: HashSet<String>,
}

/// The stub to link in the library's place.
pub fn stub(library: &Path, object: &SharedObject, clang: &mut Clang) -> Result<PathBuf> {
    let soname = object.soname.as_deref().or(library.file_name());
    let soname = soname.context("not a library's name")?;
    let bytes = fs::read(library)?;
    let file = object::File::parse(&*bytes)?;
    let defined = file.dynamic_symbols().filter(|s| !s.is_undefined());
    let typed = defined.filter_map(|symbol| {
        let kind = match symbol.kind() {
            SymbolKind::Text => "function",
            // A thread's variable cannot be absent, so a use of one fails to link.
            SymbolKind::Tls => return None,
            _ => "object",
        };
        Some((symbol.name().ok()?.to_owned(), kind))
    });
    let mut symbols: Vec<_> = typed.collect();
    symbols.sort();
    symbols.dedup_by(|one, other| one.0 == other.0);
    let stub = generated::stub(soname, &symbols, clang)?;
    clang.weak_libraries.push(WeakLibrary {
        soname: soname.into(),
        symbols: symbols.into_iter().map(|(name, _)| name).collect(),
    });
    Ok(stub)
}

/// The shared library that `-lNAME` names in the system's folders, or those of `LIBRARY_PATH`.
pub fn find_installed(name: &OsStr) -> Result<Option<PathBuf>> {
    let leaf = join(["lib".as_ref(), name, ".so".as_ref()]);
    let mut clang = Command::new(tools::CLANG.find()?);
    let printed = clang
        .arg(join(["-print-file-name=".as_ref(), &leaf]))
        .output()?;
    let system = OsString::from_vec(printed.stdout.trim_ascii_end().into());
    let folders = std::env::var_os("LIBRARY_PATH").unwrap_or_default();
    let users = std::env::split_paths(&folders).map(|folder| folder.join(&leaf));
    let mut candidates = [system.into()].into_iter().chain(users);
    Ok(candidates.find(|path: &PathBuf| path.is_absolute() && path.is_file()))
}

/// Edits the linked file.
pub fn mark(output: &Path, libraries: &[WeakLibrary]) -> Result<()> {
    if libraries.is_empty() {
        return Ok(());
    }
    let linked = fs::read(output)?;
    let (file, mut marked) = (ElfFile64::<LittleEndian>::parse(&*linked)?, linked.clone());
    let start = |name| {
        let range = file.section_by_name(name).and_then(|s| s.file_range());
        range
            .map(|(start, _)| start as usize)
            .context("a static program has no weak library")
    };
    for symbol in file.dynamic_symbols().filter(ObjectSymbol::is_undefined) {
        let name = symbol.name()?;
        if libraries
            .iter()
            .any(|library| library.symbols.contains(name))
        {
            const WEAK: u8 = 2 << 4;
            type Symbol = elf::Sym64<LittleEndian>;
            let entry = start(".dynsym")? + symbol.index().0 * size_of::<Symbol>();
            let binding_and_type = &mut marked[entry + std::mem::offset_of!(Symbol, st_info)];
            *binding_and_type = *binding_and_type & 0xF | WEAK;
        }
    }
    let table = (file.elf_section_table()).dynamic_table(LittleEndian, &*linked)?;
    for (index, entry) in table.iter().enumerate() {
        let is_weak = |name| libraries.iter().any(|weak| weak.soname.as_bytes() == name);
        if entry.tag == elf::DT_NEEDED && is_weak(table.string(entry)?) {
            let tag = start(".dynamic")? + index * size_of::<elf::Dyn64<LittleEndian>>();
            marked[tag..tag + 8].copy_from_slice(&DT_WEAKLY_NEEDED.to_le_bytes());
        }
    }
    Ok(fs::write(output, marked)?)
}
