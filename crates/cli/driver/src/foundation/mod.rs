//! Foundation: the headers and library of the GNUstep Base that is installed, and our layer over it.
//!
//! The layer is one native library, which serves Mach-O programs too. It is built on first need,
//! from the embedded sources and a placeholder for each of Base's classes. Both kinds of link
//! offer Foundation without being asked, and record it only in a program that uses it.

mod headers;
pub(crate) mod trial;

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use object::{Object, ObjectSymbol};
use objrun_arch::target::MULTIARCH;
use objrun_store::{Key, Store};

use crate::arguments::{CommandLine, for_linker, has_extension};
use crate::{Clang, EmbeddedFiles, SystemLibrary, tools};

const GROUP: &str = "foundation";
const LAYER: &str = "libobjrun-foundation.so";
/// The names that Mach-O programs may import, one to a line.
const SYMBOLS: &str = "symbols.txt";

const BUILD: &str = "-shared -fPIC -O1 -fobjc-runtime=macosx-13 -fblocks -fobjc-exceptions -fobjc-weak \
    -Wno-deprecated-declarations -Wno-objc-protocol-method-implementation -fuse-ld=lld \
    -Wl,-z,defs,-z,nostart-stop-gc,-Bsymbolic-functions,-init,link_foundation";

/// Variables by which the user's own project would shape the library that all projects share.
const IGNORED: [&str; 3] = ["CPATH", "OBJC_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"];

/// Whether a link may use the layer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    Offered,
    Withheld,
}

struct Base {
    headers: PathBuf,
    library: PathBuf,
}

impl Base {
    fn find() -> Result<Base> {
        let under = |prefix: &str| {
            let first = |folders: [&str; 2], leaf: &str| {
                let mut paths = folders
                    .into_iter()
                    .map(|folder| Path::new(prefix).join(folder).join(leaf));
                paths.find(|path| path.exists())
            };
            let foundation = first(
                ["include", &format!("include/{MULTIARCH}")],
                "GNUstep/Foundation",
            )?;
            Some(Base {
                headers: foundation.parent()?.into(),
                library: first(["lib", &format!("lib/{MULTIARCH}")], "libgnustep-base.so")?,
            })
        };
        let found = ["/usr", "/usr/local"].into_iter().find_map(under);
        found.ok_or_else(|| tools::missing("GNUstep Base", "libgnustep-base-dev"))
    }

    /// Ours come first, since some take the place of Base's.
    fn include_options(&self, embedded: &Path) -> Result<Vec<OsString>> {
        let folders = [
            embedded.join("include/gnustep"),
            headers::typed(&self.headers)?,
            self.headers.clone(),
        ];
        let options = folders
            .into_iter()
            .flat_map(|folder| ["-isystem".into(), folder.into()]);
        Ok(options.collect())
    }

    /// Where the layer for this Base is kept, and its key there.
    fn layer_entry(&self, embedded: &EmbeddedFiles) -> Result<(Store, String)> {
        let (files, library) = (embedded.folder()?, fs::metadata(&self.library)?);
        let mut key = Key::default();
        key.add(include_str!("mod.rs"))
            .add(include_str!("headers.rs"))
            .add(fs::read(files.join("lib/objrun/layer.id"))?)
            .add(format!("{} {}", library.size(), library.mtime()));
        let store = if embedded.is_release {
            Store::Data
        } else {
            Store::Cache
        };
        Ok((store, key.name()))
    }

    /// The folder of the layer for this Base.
    fn layer(&self, embedded: &EmbeddedFiles) -> Result<PathBuf> {
        let (files, (store, key)) = (embedded.folder()?, self.layer_entry(embedded)?);
        let built = store.obtain(GROUP, &key, |folder| self.build(&files, folder));
        built.with_context(|| format!("cannot build Foundation over {}", self.library.display()))
    }

    fn build(&self, embedded: &Path, folder: &Path) -> Result<()> {
        let (parts, scratch) = (embedded.join("lib/objrun"), tempfile::tempdir()?);
        let mut symbols = exported_symbols(&self.library)?;
        let classes = symbols
            .iter()
            .filter_map(|name| name.strip_prefix("__objc_class_name_"));
        let classes: Vec<_> = classes.filter(|&name| name != "NSObject").collect();
        fs::write(scratch.path().join("classes.s"), placeholders(&classes)?)?;

        let sources = fs::read_dir(parts.join("layer"))?.map(|entry| Ok(entry?.path()));
        let mut sources = sources.collect::<Result<Vec<_>>>()?;
        sources.retain(|path| has_extension(path, &["m"]));
        sources.sort();
        // Most of the time goes into Foundation's headers, so they are read once.
        let names = sources.iter().filter_map(|path| path.file_name());
        let unit: String = names
            .map(|name| format!("#import \"{}\"\n", name.display()))
            .collect();
        fs::write(scratch.path().join("layer.m"), unit)?;

        let mut clang = Command::new(tools::CLANG.find()?);
        IGNORED.iter().for_each(|name| _ = clang.env_remove(name));
        clang.args(BUILD.split_whitespace());
        clang.arg("-iquote").arg(parts.join("layer"));
        clang.arg("-isystem").arg(embedded.join("include"));
        clang.args(self.include_options(embedded)?);
        clang
            .arg(parts.join("startup.o"))
            .arg("-T")
            .arg(parts.join("image.ld"));
        clang.args(["layer.m", "classes.s"].map(|name| scratch.path().join(name)));
        clang
            .arg(embedded.join("lib/libobjc.so.4"))
            .arg(&self.library)
            .arg("-lm");
        let output = clang.arg("-o").arg(folder.join(LAYER)).output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );

        symbols.extend(exported_symbols(&folder.join(LAYER))?);
        symbols.sort();
        symbols.dedup();
        Ok(fs::write(folder.join(SYMBOLS), symbols.join("\n"))?)
    }
}

fn exported_symbols(library: &Path) -> Result<Vec<String>> {
    let bytes = fs::read(library)?;
    let file = object::File::parse(&*bytes)?;
    let defined = file
        .dynamic_symbols()
        .filter(|symbol| !symbol.is_undefined());
    Ok(defined
        .filter_map(|symbol| Some(symbol.name().ok()?.to_owned()))
        .collect())
}

/// Assembly for the symbols of Base's classes, and for the initializer that has them replaced.
fn placeholders(classes: &[&str]) -> Result<String> {
    const CLASS_SIZE: usize = 40;
    let mut text = format!(
        ".hidden link_foundation
         .globl link_foundation
         link_foundation:
             {}
         .section .note.GNU-stack, \"\", @progbits
         .section .rodata
         names: .asciz \"{}\"
         .bss
         .p2align 3
         pairs:\n",
        crate::arch::jump_with_addresses("objrun_link_foundation", ["pairs", "names"]),
        classes.join(" ")
    );
    for name in classes {
        if *name == "NSConstantString" {
            writeln!(
                text,
                ".globl __CFConstantStringClassReference\n__CFConstantStringClassReference:"
            )?;
        }
        for symbol in ["CLASS", "METACLASS"].map(|half| format!("\"OBJC_{half}_$_{name}\"")) {
            writeln!(
                text,
                ".globl {symbol}\n.type {symbol}, @object\n.size {symbol}, {CLASS_SIZE}"
            )?;
            writeln!(text, "{symbol}: .zero {CLASS_SIZE}")?;
        }
    }
    Ok(text)
}

/// GNUstep Base's library.
pub fn base_library() -> Result<PathBuf> {
    Ok(Base::find()?.library)
}

/// The layer's file.
pub fn layer(embedded: &EmbeddedFiles) -> Result<PathBuf> {
    Ok(Base::find()?.layer(embedded)?.join(LAYER))
}

/// The symbols of the layer and of Base.
pub fn symbols(embedded: &EmbeddedFiles) -> Result<Vec<String>> {
    let list = fs::read_to_string(Base::find()?.layer(embedded)?.join(SYMBOLS))?;
    Ok(list.lines().map(str::to_owned).collect())
}

pub(crate) fn is_framework(name: &OsStr) -> bool {
    name == "Foundation" || name == "CoreFoundation"
}

pub(crate) fn add_headers(embedded: &Path, clang: &mut Clang) -> Result<()> {
    if let Ok(base) = Base::find() {
        clang.add(base.include_options(embedded)?);
    }
    Ok(())
}

/// Base and the layer's folder. A link that did not ask for them can do without.
fn for_link(embedded: &EmbeddedFiles, arguments: &CommandLine) -> Result<Option<(Base, PathBuf)>> {
    let Ok(base) = Base::find() else {
        return Ok(None);
    };
    match base.layer(embedded) {
        Ok(layer) => Ok(Some((base, layer))),
        Err(error) if arguments.frameworks().any(is_framework) => Err(error),
        Err(error) => {
            eprintln!("objrun: warning: {error:#}");
            Ok(None)
        }
    }
}

/// Ends a native link with Foundation. The layer has no soname, so the program records its path.
pub(crate) fn link_native(
    embedded: &EmbeddedFiles,
    arguments: &CommandLine,
    clang: &mut Clang,
) -> Result<()> {
    let is_asked_for = arguments.frameworks().any(is_framework);
    if is_asked_for {
        Base::find()?;
    }
    if let Some((base, layer)) =
        for_link(embedded, arguments)?.filter(|_| !arguments.has("-static"))
    {
        let need = if is_asked_for {
            "--no-as-needed"
        } else {
            "--as-needed"
        };
        let layer = layer.join(LAYER);
        let beside = clang.companions.beside_output(&layer, arguments)?;
        clang.add(for_linker(["--push-state", need]));
        clang.add(beside.unwrap_or_else(|| for_linker([layer])));
        clang.add(for_linker([
            base.library.as_os_str(),
            "--pop-state".as_ref(),
        ]));
    }
    Ok(())
}

/// Gives the two frameworks' link stubs their symbols.
pub(crate) fn complete_stubs(
    embedded: &EmbeddedFiles,
    arguments: &CommandLine,
    libraries: &mut [SystemLibrary],
) -> Result<()> {
    let Some((_, layer)) = for_link(embedded, arguments)? else {
        return Ok(());
    };
    let symbols = fs::read_to_string(layer.join(SYMBOLS))?;
    for library in libraries {
        if let Some(provides) = library.provides {
            let own = symbols.lines().filter(|name| provides(name));
            library.symbols.extend(own.map(str::to_owned));
            library.implicit = true;
        }
    }
    Ok(())
}
