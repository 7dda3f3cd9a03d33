//! `--gnustep`: the headers and library of the GNUstep Base that is installed, and our layer over it.
//!
//! The layer is one native library. It is built on first need, from the embedded sources and a
//! placeholder for each of Base's classes.

use std::ffi::OsString;
use std::fmt::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use object::{Object, ObjectSymbol};
use objrun_arch::target::MULTIARCH;
use objrun_store::Key;

use crate::arguments::{CommandLine, for_linker, has_extension};
use crate::{Clang, EmbeddedFiles, foundation, tools};

const GROUP: &str = "gnustep";
const LAYER: &str = "libobjrun-gnustep.so";

const BUILD: &str = "-shared -fPIC -O1 -fobjc-runtime=macosx-13 -fblocks -fobjc-exceptions -fobjc-weak \
    -Wno-deprecated-declarations -Wno-objc-protocol-method-implementation -fuse-ld=lld \
    -Wl,-z,defs,-z,nostart-stop-gc,-Bsymbolic-functions,-init,link_foundation";

/// Variables by which the user's own project would shape the library that all projects share.
const IGNORED: [&str; 3] = ["CPATH", "OBJC_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"];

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
    fn include_options(&self, embedded: &Path) -> [OsString; 4] {
        let (ours, theirs) = (embedded.join("include/gnustep"), self.headers.clone());
        [
            "-isystem".into(),
            ours.into(),
            "-isystem".into(),
            theirs.into(),
        ]
    }

    /// The folder of the layer for this Base.
    fn layer(&self, embedded: &EmbeddedFiles) -> Result<PathBuf> {
        let (files, library) = (embedded.folder()?, fs::metadata(&self.library)?);
        let mut key = Key::default();
        key.add(include_str!("gnustep.rs"))
            .add(fs::read(files.join("lib/objrun/layer.id"))?)
            .add(format!("{} {}", library.size(), library.mtime()));
        let built =
            (embedded.store()).obtain(GROUP, &key.name(), |folder| self.build(&files, folder));
        built.with_context(|| format!("cannot build the layer over {}", self.library.display()))
    }

    fn build(&self, embedded: &Path, folder: &Path) -> Result<()> {
        let (parts, scratch) = (embedded.join("lib/objrun"), tempfile::tempdir()?);
        let symbols = exported_symbols(&self.library)?;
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
        clang.args(self.include_options(embedded));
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
        Ok(())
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

pub(crate) fn add_headers(embedded: &Path, clang: &mut Clang) -> Result<()> {
    clang.add(Base::find()?.include_options(embedded));
    Ok(())
}

/// Ends a link with Base and the layer. That has no soname, so the program records its path.
pub(crate) fn link(
    embedded: &EmbeddedFiles,
    arguments: &CommandLine,
    clang: &mut Clang,
) -> Result<()> {
    let base = Base::find()?;
    let layer = base.layer(embedded)?.join(LAYER);
    let beside = clang.companions.beside_output(&layer, arguments)?;
    let layer = beside.unwrap_or_else(|| for_linker([layer]));
    foundation::add_if_needed(
        [layer, for_linker([base.library])].concat(),
        arguments,
        clang,
    );
    Ok(())
}
