//! Builds sources for `objrun run`: an `objrun cc` for each and one to link, through the [`cache`].

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use anyhow::{Context, Result, bail};

use crate::Driver;
use crate::arguments::{Argument, CommandLine, has_extension, join, text_files};
use crate::cache::{self, Folders, Words};

const C_SOURCES: [&str; 4] = ["c", "m", "s", "S"];
const CXX_SOURCES: [&str; 6] = ["mm", "cc", "cpp", "cxx", "C", "M"];

pub fn is_source(path: &Path) -> bool {
    has_extension(path, &C_SOURCES) || has_extension(path, &CXX_SOURCES)
}

impl Driver {
    /// The program for these sources and clang options, or clang's status if it refuses them.
    pub fn build_sources(&self, words: &[OsString]) -> Result<Result<PathBuf, ExitStatus>> {
        let arguments = CommandLine::parse(words)?;
        if let Some(stray) = arguments.inputs().find(|input| !input.is_file()) {
            let hint = if is_source(stray) {
                ""
            } else {
                " (the program's arguments go after `--`)"
            };
            bail!("{}: no such file{hint}", stray.display());
        }
        let name = arguments
            .inputs()
            .next()
            .and_then(Path::file_stem)
            .context("no source")?;

        let mut cc: Words = vec![env::current_exe()?.into()];
        cc.extend(["cc", "-O2", "-Qunused-arguments"].map(OsString::from));
        cc.extend(arguments.native.then(|| "--native".into()));
        cc.extend(arguments.gnustep.then(|| "--gnustep".into()));
        let compile = compile_words(&cc, &arguments);
        let build = cache::Build::new(&self.embedded, |folders| {
            commands(&compile, &cc, &arguments, name, folders)
        })?;
        let products = match build.find() {
            Some(folder) => Ok(folder),
            None => build.run()?,
        };
        Ok(products.map(|folder| folder.join(name)))
    }
}

/// All of a compile's command but its source and its object.
fn compile_words(cc: &Words, arguments: &CommandLine) -> Words {
    let mut words = cc.clone();
    words.extend(["-fobjc-arc", "-c"].map(OsString::from));
    if arguments.inputs().any(imports_modules) {
        words.extend(["-fmodules", "-fcxx-modules"].map(OsString::from));
    }
    let options = arguments.list.iter().filter(|a| a.file().is_none());
    words.extend(options.flat_map(Argument::words));
    words
}

fn commands(
    compile: &Words,
    cc: &Words,
    arguments: &CommandLine,
    name: &OsStr,
    folders: &Folders,
) -> Vec<Words> {
    let (mut commands, mut link) = (Vec::new(), cc.clone());
    // clang's own cache of modules misses an edit that keeps a header's size and second.
    let modules = join(["-fmodules-cache-path=".as_ref(), folders.scratch.as_ref()]);
    for (index, argument) in arguments.list.iter().enumerate() {
        if argument.input().is_some_and(is_source) {
            let object = OsString::from(folders.scratch.join(format!("{index}.o")));
            let files = [
                modules.clone(),
                argument.word.clone(),
                "-o".into(),
                object.clone(),
            ];
            commands.push([&compile[..], &files].concat());
            link.push(object);
        } else if argument.word != "-x" || argument.for_linker {
            link.extend(argument.words());
        }
    }
    let mut inputs = arguments.inputs();
    if inputs.any(|input| has_extension(input, &CXX_SOURCES)) {
        link.push("-lc++".into());
    }
    link.extend(["--standalone", "-o"].map(OsString::from));
    link.push(folders.products.join(name).into());
    commands.push(link);
    commands
}

fn imports_modules(file: &Path) -> bool {
    let imports = |line: &OsString| line.as_encoded_bytes().trim_ascii().starts_with(b"@import");
    is_source(file) && text_files::lines(file).is_ok_and(|lines| lines.iter().any(imports))
}
