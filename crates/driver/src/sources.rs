//! Builds sources for `objrun run`, and caches the program.
//!
//! A recipe (the arguments, tools and variables) names a manifest. The manifest lists the files that
//! the last build read, with a digest of their state and a digest of the program that came out. The
//! program is used again only if both digests still hold, so a stale or damaged cache costs a build.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use fs_err as fs;
use objrun_store::{Key, Store, sha256_of_file};

use crate::arguments::{Argument, Arguments, has_extension};
use crate::{Driver, tools};

const C_SOURCES: [&str; 4] = ["c", "m", "s", "S"];
const CXX_SOURCES: [&str; 6] = ["mm", "cc", "cpp", "cxx", "C", "M"];

/// The variables that change what clang builds.
const VARIABLES: &str = "SDKROOT MACOSX_DEPLOYMENT_TARGET CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH \
    OBJC_INCLUDE_PATH OBJCPLUS_INCLUDE_PATH LIBRARY_PATH CCC_OVERRIDE_OPTIONS SOURCE_DATE_EPOCH";

pub fn is_source(path: &Path) -> bool {
    has_extension(path, &C_SOURCES) || has_extension(path, &CXX_SOURCES)
}

impl Driver {
    /// The program for these sources and clang options, or clang's status if it refuses them.
    pub fn build_sources(&self, words: &[OsString]) -> Result<Result<PathBuf, ExitStatus>> {
        let arguments = Arguments::parse(words)?;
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
        let recipe = recipe(&arguments)?;
        if let Some(program) = find_program(&recipe, name, &arguments) {
            return Ok(Ok(program));
        }

        let started = SystemTime::now();
        let scratch = tempfile::tempdir()?;
        let products = scratch.path().join("products");
        fs::create_dir(&products)?;
        let inputs = match self.build(&arguments, scratch.path(), &products.join(name))? {
            Ok(inputs) => inputs,
            Err(status) => return Ok(Err(status)),
        };
        let digest = folder_digest(&products)?;
        let keep = |folder: &Path| {
            for file in files_in(&products)? {
                fs::copy(products.join(&file), folder.join(&file))?;
            }
            Ok(())
        };
        let mut folder = Store::Cache.obtain("programs", &digest, keep)?;
        if folder_digest(&folder).ok().as_ref() != Some(&digest) {
            // If this fails, another process has just done it.
            let _ = objrun_store::discard(&folder);
            folder = Store::Cache.obtain("programs", &digest, keep)?;
        }
        // A file that changed during the build may have been read in either state.
        if let Ok(state) = state_of(&inputs, &arguments)
            && !inputs.iter().any(|input| changed_since(input, started))
        {
            // Without its manifest the program still runs, and is built again next time.
            let _ = write_manifest(&recipe, &digest, &state, &inputs);
        }
        Ok(Ok(folder.join(name)))
    }

    /// Compiles each source and links them. Returns the files that were read.
    fn build(
        &self,
        arguments: &Arguments,
        scratch: &Path,
        program: &Path,
    ) -> Result<Result<Vec<PathBuf>, ExitStatus>> {
        let is_source = |argument: &Argument| argument.input().is_some_and(is_source);
        let mut link: Vec<OsString> = vec!["-O2".into(), "-Qunused-arguments".into()];
        link.extend(arguments.native.then(|| "--native".into()));
        let mut compile = link.clone();
        compile.extend(["-fobjc-arc", "-c", "-MD", "-MT", "object"].map(OsString::from));
        if arguments.inputs().any(imports_modules) {
            compile.extend(["-fmodules", "-fcxx-modules"].map(OsString::from));
        }
        let options = arguments
            .list
            .iter()
            .filter(|argument| argument.input().is_none());
        compile.extend(options.flat_map(Argument::words));
        let dependencies = scratch.join("dependencies");
        let mut inputs: BTreeSet<PathBuf> = arguments.inputs().map(Path::to_owned).collect();

        for (index, argument) in arguments.list.iter().enumerate() {
            if !is_source(argument) {
                link.extend(argument.words());
                continue;
            }
            let object = scratch.join(format!("{index}.o"));
            let files = [
                "-MF".into(),
                (&dependencies).into(),
                argument.word.clone(),
                "-o".into(),
                (&object).into(),
            ];
            // Plain assembly gets no list of dependencies.
            fs::write(&dependencies, "")?;
            let status = self.cc(&[&compile[..], &files].concat())?;
            if !status.success() {
                return Ok(Err(status));
            }
            inputs.extend(parse_dependencies(&fs::read(&dependencies)?));
            link.push(object.into());
        }
        if arguments
            .inputs()
            .any(|input| has_extension(input, &CXX_SOURCES))
        {
            link.push("-lc++".into());
        }
        link.extend(["--standalone".into(), "-o".into(), program.into()]);
        let status = self.cc(&link)?;
        Ok(if status.success() {
            Ok(inputs.into_iter().collect())
        } else {
            Err(status)
        })
    }
}

fn imports_modules(file: &Path) -> bool {
    let has_import = |text: Vec<u8>| {
        let mut lines = text.split(|&byte| byte == b'\n');
        lines.any(|line| line.trim_ascii_start().starts_with(b"@import"))
    };
    is_source(file) && fs::read(file).is_ok_and(has_import)
}

fn recipe(arguments: &Arguments) -> Result<String> {
    let mut key = Key::default();
    key.add([arguments.native.into()])
        .add(env::current_dir()?.as_os_str().as_bytes());
    for word in arguments.list.iter().flat_map(Argument::words) {
        key.add(word.as_bytes());
    }
    for variable in VARIABLES.split_whitespace() {
        key.add(env::var_os(variable).unwrap_or_default().as_bytes());
    }
    for tool in [PathBuf::from("/proc/self/exe"), tools::CLANG.find()?] {
        let file = fs::metadata(tool)?;
        key.add(format!(
            "{:?}",
            (
                file.dev(),
                file.ino(),
                file.size(),
                file.ctime(),
                file.ctime_nsec()
            )
        ));
    }
    Ok(key.name())
}

fn find_program(recipe: &str, name: &OsStr, arguments: &Arguments) -> Option<PathBuf> {
    let manifest = fs::read(Store::Cache.find("manifests", recipe)?.join("manifest")).ok()?;
    let mut fields = manifest.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let (digest, state) = (fields.next()?.to_str()?, fields.next()?);
    let inputs: Vec<PathBuf> = fields.map(PathBuf::from).collect();
    let folder = Store::Cache.find("programs", digest)?;
    let holds =
        *state == *state_of(&inputs, arguments).ok()? && folder_digest(&folder).ok()? == digest;
    holds.then(|| folder.join(name))
}

fn write_manifest(recipe: &str, digest: &str, state: &str, inputs: &[PathBuf]) -> Result<()> {
    let folder = Store::Cache.obtain("manifests", recipe, |_| Ok(()))?;
    let mut fields = vec![digest.as_bytes(), state.as_bytes()];
    fields.extend(inputs.iter().map(|input| input.as_os_str().as_bytes()));
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    file.write_all(&fields.join(&0))?;
    file.persist(folder.join("manifest"))?;
    Ok(())
}

/// A digest of the program and of the libraries beside it.
fn folder_digest(folder: &Path) -> Result<String> {
    let mut key = Key::default();
    for file in files_in(folder)? {
        key.add(file.as_bytes())
            .add(sha256_of_file(&folder.join(&file))?);
    }
    Ok(key.name())
}

fn files_in(folder: &Path) -> Result<BTreeSet<OsString>> {
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let files = entries.iter().filter(|entry| entry.path().is_file());
    Ok(files.map(|entry| entry.file_name()).collect())
}

/// A digest of the files' contents, and of whatever could be found in their place next time.
fn state_of(inputs: &[PathBuf], arguments: &Arguments) -> Result<String> {
    let mut key = Key::default();
    let libraries = arguments
        .list
        .iter()
        .filter_map(Argument::library)
        .filter_map(|name| arguments.find_library(name));
    let frameworks = arguments
        .frameworks()
        .filter_map(|name| arguments.find_framework(name));
    // Any value of a linker option may be a file that it reads, as with `-force_load`.
    let values = arguments
        .list
        .iter()
        .filter(|argument| argument.input().is_none());
    let named = values
        .flat_map(Argument::words)
        .map(PathBuf::from)
        .filter(|path| path.is_file());
    for file in inputs
        .iter()
        .cloned()
        .chain(libraries)
        .chain(frameworks)
        .chain(named)
    {
        key.add(file.as_os_str().as_bytes())
            .add(sha256_of_file(&file)?);
    }

    // A new file can hide a header further down the search path, or satisfy `__has_include`.
    let names: BTreeSet<&OsStr> = inputs.iter().flat_map(|input| input.iter()).collect();
    let searched = ["-I", "-iquote", "-isystem", "-F"]
        .into_iter()
        .flat_map(|name| arguments.values(name));
    let folders = inputs
        .iter()
        .filter_map(|input| input.parent())
        .chain(searched.map(Path::new));
    for folder in folders.collect::<BTreeSet<_>>() {
        let entries = std::fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten()
            .flatten();
        for name in entries
            .map(|entry| entry.file_name())
            .collect::<BTreeSet<_>>()
        {
            if names.contains(&*name) || has_extension(name.as_ref(), &["h", "hh", "hpp"]) {
                key.add(folder.join(name).as_os_str().as_bytes());
            }
        }
    }
    Ok(key.name())
}

fn changed_since(path: &Path, moment: SystemTime) -> bool {
    std::fs::metadata(path).map_or(true, |file| {
        SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
            > moment
    })
}

/// The files in the make rule that clang wrote.
fn parse_dependencies(rule: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut bytes = rule.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let escaped = match byte {
            b'\\' => bytes.next_if(|next| b" #\n".contains(next)),
            b'$' => bytes.next_if_eq(&b'$'),
            _ => None,
        };
        match (byte, escaped) {
            (b' ' | b'\n', _) | (_, Some(b'\n')) => words.push(Vec::new()),
            _ => words
                .last_mut()
                .into_iter()
                .for_each(|word| word.push(escaped.unwrap_or(byte))),
        }
    }
    let files = words.into_iter().skip(1).filter(|word| !word.is_empty());
    files.map(|word| OsString::from_vec(word).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependencies_keep_odd_names() {
        let files = parse_dependencies(b"object: a\\ b.m \\\n  c$$d.h e\\#f.h\n");
        assert_eq!(files, ["a b.m", "c$d.h", "e#f.h"].map(PathBuf::from));
    }
}
