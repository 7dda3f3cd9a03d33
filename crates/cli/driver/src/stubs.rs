//! Writes the link stubs (`.tbd`) of the system's libraries, from the symbols that objrun declares.
//!
//! libSystem's stub also has every symbol of macOS's own, so a program that mentions something
//! objrun lacks still links, and stops only if it comes to use it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use objrun_store::{Key, Store};

use crate::libcxx;

const LIBSYSTEM: &str = "/usr/lib/libSystem.B.dylib";
pub const LIBOBJC: &str = "/usr/lib/libobjc.A.dylib";

/// On a Mac these are other names of libSystem.
const LIBSYSTEM_ALIASES: [&str; 8] = ["c", "m", "dl", "pthread", "proc", "info", "util", "poll"];

const LIBRESOLV: &str = "/usr/lib/libresolv.9.dylib";
/// objrun has none of these, which are spelled with `res_9_` first. Builds link the library by habit.
const RESOLVER: &str = "init ninit nclose ndestroy query nquery search nsearch querydomain mkquery \
    nmkquery send nsend getservers setservers dn_comp dn_expand dn_skipname b64_ntop b64_pton \
    ns_initparse ns_parserr ns_name_uncompress ns_get16 ns_get32 ns_put16 ns_put32";

const TARGETS: &str = "[ x86_64-macos, arm64-macos, arm64e-macos, x86_64-ios-simulator, \
                       arm64-ios-simulator, arm64-ios, arm64e-ios ]";

/// A library that Mach-O programs can link.
pub struct SystemLibrary {
    pub install_name: String,
    /// Spelled as in C, without Mach-O's leading underscore.
    pub symbols: Vec<String>,
    /// Which of Foundation's symbols are its own, if any are.
    pub provides: Option<fn(&str) -> bool>,
    /// It is linked without being asked for, by the programs that use one of its symbols.
    pub implicit: bool,
}

/// A folder of stubs, laid out as the linker expects of an SDK.
pub fn obtain(embedded: &Path, darwin: &Path, libraries: &[SystemLibrary]) -> Result<PathBuf> {
    let runtime = fs::read_to_string(embedded.join("lib/objrun/exports.txt"))?;
    let mut key = Key::default();
    key.add(include_str!("stubs.rs"))
        .add(&runtime)
        .add(darwin.as_os_str().as_encoded_bytes());
    for library in libraries {
        key.add(&library.install_name)
            .add(library.symbols.join(" "))
            .add([library.implicit.into()]);
    }
    Store::Cache.obtain("stubs", &key.name(), |folder| {
        let macos = fs::read_to_string(darwin.join("usr/lib/libSystem.tbd"))?;
        let mut system: BTreeSet<&str> = symbols_in_stub(&macos).collect();
        let mut implicit = vec![LIBOBJC];
        let mut placed = BTreeSet::new();
        for library in libraries {
            let symbols = library.symbols.iter().map(String::as_str);
            if library.install_name == LIBSYSTEM {
                system.extend(symbols);
            } else if library.install_name != LIBOBJC {
                placed.extend(symbols.clone());
                write(folder, &library.install_name, symbols, &[])?;
                implicit.extend(library.implicit.then_some(library.install_name.as_str()));
            }
        }
        // The runtime's library also holds blocks and libdispatch, which a Mac keeps in libSystem.
        let own = runtime
            .lines()
            .filter(|name| !system.contains(name) && !placed.contains(name));
        let declared = libraries
            .iter()
            .filter(|library| library.install_name == LIBOBJC);
        let declared = declared
            .flat_map(|library| &library.symbols)
            .map(String::as_str);
        write(folder, LIBOBJC, own.chain(declared), &[])?;
        let resolver = RESOLVER.split(' ').map(|name| format!("res_9_{name}"));
        let resolver: Vec<_> = resolver.collect();
        write(folder, LIBRESOLV, resolver.iter().map(String::as_str), &[])?;
        // The linker binds a re-exported system library directly, and only if it is used.
        write(folder, LIBSYSTEM, system, &implicit)?;
        for alias in LIBSYSTEM_ALIASES {
            fs::os::unix::fs::symlink(
                "libSystem.B.tbd",
                folder.join(format!("usr/lib/lib{alias}.tbd")),
            )?;
        }
        Ok(())
    })
}

/// The C names in one of Apple's stubs, where nothing but a symbol starts with an underscore.
fn symbols_in_stub(stub: &str) -> impl Iterator<Item = &str> {
    stub.split([' ', '\n', ',', '\''])
        .filter_map(|word| word.strip_prefix('_'))
}

/// Writes a stub at its install name under `root`, and at the name that `-l` or `-framework` seeks.
pub fn write<'a>(
    root: &Path,
    install_name: &str,
    symbols: impl IntoIterator<Item = &'a str>,
    reexports: &[&str],
) -> Result<()> {
    let mut text = format!("--- !tapi-tbd\ntbd-version: 4\ntargets: {TARGETS}\n");
    writeln!(text, "install-name: '{install_name}'")?;
    if !reexports.is_empty() {
        writeln!(text, "reexported-libraries:\n  - targets: {TARGETS}")?;
        writeln!(text, "    libraries: [ '{}' ]", reexports.join("', '"))?;
    }
    let (mut strong, mut weak) = (Vec::new(), Vec::new());
    strong.extend((install_name == LIBSYSTEM).then(|| "dyld_stub_binder".to_owned()));
    for symbol in symbols {
        let replaceable = libcxx::is_replaceable(symbol);
        let list = if replaceable { &mut weak } else { &mut strong };
        list.push(format!("'_{symbol}'"));
    }
    writeln!(text, "exports:\n  - targets: {TARGETS}")?;
    writeln!(text, "    symbols: [ {} ]", strong.join(",\n      "))?;
    writeln!(
        text,
        "    weak-symbols: [ {} ]\n...",
        weak.join(",\n      ")
    )?;

    let name = install_name.trim_start_matches('/');
    let path = root.join(format!("{}.tbd", name.trim_end_matches(".dylib")));
    let (folder, leaf) = name
        .rsplit_once('/')
        .context("an install name has no folder")?;
    fs::create_dir_all(root.join(folder))?;
    fs::write(&path, text)?;
    let sought = match folder.split_once("/Versions/") {
        Some((framework, _)) => root.join(format!("{framework}/{leaf}.tbd")),
        None => root.join(format!(
            "{folder}/{}.tbd",
            leaf.split('.').next().unwrap_or(leaf)
        )),
    };
    if !sought.exists() {
        let target = path.strip_prefix(sought.parent().unwrap_or(root))?;
        fs::os::unix::fs::symlink(target, &sought)?;
    }
    Ok(())
}
