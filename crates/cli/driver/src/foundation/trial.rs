//! Spares a program that uses no Foundation the seconds that the layer takes to build.
//!
//! Until the layer exists, a link is tried without it. The result stands unless it is seen to lack
//! a symbol that could be Foundation's.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::process::ExitStatus;

use anyhow::Result;
use fs_err as fs;
use object::{Object, ObjectSymbol};

use super::{Base, GROUP, Layer};
use crate::arguments::CommandLine;
use crate::{Clang, Driver, frameworks};

/// How Foundation's symbols start, after any underscores.
const PREFIXES: [&str; 7] = [
    "NS",
    "CF",
    "kCF",
    "GS",
    "OBJC_",
    "objc_class_name",
    "gnustep",
];

/// The link's status, or nothing if it has yet to be made with the layer.
pub fn link_without_layer(driver: &Driver, arguments: &CommandLine) -> Result<Option<ExitStatus>> {
    if !arguments.links()
        || arguments.frameworks().next().is_some()
        || !arguments.inputs_are_files()
    {
        return Ok(None);
    }
    let Ok(base) = Base::find() else {
        return Ok(None);
    };
    let (store, key) = base.layer_entry(&driver.embedded)?;
    if store.find(GROUP, &key).is_some() {
        return Ok(None);
    }

    let (mut clang, messages) = (Clang::new()?, tempfile::NamedTempFile::new()?);
    clang.messages = Some(messages.as_file().try_clone()?);
    clang.add(io::stderr().is_terminal().then_some("-fcolor-diagnostics"));
    let status = driver.build(arguments, clang, Layer::Withheld)?;
    let messages = fs::read(messages.path())?;
    let lacking = match status.success() {
        true => unbound_symbols(arguments)?,
        false => named_as_undefined(&String::from_utf8_lossy(&messages)),
    };
    let runtime = fs::read_to_string(driver.embedded.folder()?.join("lib/objrun/exports.txt"))?;
    let runtime: HashSet<_> = runtime.lines().collect();
    let could_be_foundations = |name: &String| {
        let start = name.trim_start_matches('_');
        !runtime.contains(&**name) && PREFIXES.iter().any(|prefix| start.starts_with(prefix))
    };
    if lacking.iter().any(could_be_foundations) {
        return Ok(None);
    }
    io::stderr().write_all(&messages)?;
    Ok(Some(status))
}

/// What the output leaves to be found at run time.
fn unbound_symbols(arguments: &CommandLine) -> Result<Vec<String>> {
    if !arguments.output().is_file() || arguments.has("-###") {
        return Ok(Vec::new());
    }
    let bytes = fs::read(arguments.output())?;
    if !arguments.native {
        return frameworks::unbound_imports(&bytes);
    }
    let file = object::File::parse(&*bytes).into_iter();
    let names = file.flat_map(|file| {
        let undefined = file.dynamic_symbols().filter(ObjectSymbol::is_undefined);
        let names = undefined.filter_map(|symbol| Some(symbol.name().ok()?.to_owned()));
        names.collect::<Vec<_>>()
    });
    Ok(names.collect())
}

/// The words of a linker's complaint about undefined symbols.
fn named_as_undefined(messages: &str) -> Vec<String> {
    let complaint = messages.find("ndefined ").map_or("", |at| &messages[at..]);
    let words = complaint.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c));
    words.map(str::to_owned).collect()
}
