//! `-r` for Mach-O, which ld64.lld lacks: joins x86-64 objects into one that can be linked again.
//!
//! This takes the place of clang's link job. It chooses the [`input`]s as a linker would, joins their
//! [`sections`] of the same name, resolves their [`symbols`] against each other, and [`write`]s the result.

mod input;
mod sections;
mod symbols;
mod write;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Context, Result, bail};
use fs_err as fs;

use crate::archives;
use crate::arguments::text_files::symbol_lines;
use crate::arguments::{CommandLine, for_linker, has_extension, is_among};
use crate::jobs::{Clang, Job};
use input::Input;
use sections::Sections;
use symbols::{Symbols, Visibility};

/// Options that are read by name, or that matter only to the last link.
const PASSED_OVER: &str = "-r -o -L -F -u -arch -all_load -ObjC -keep_private_externs -demangle -dynamic \
    -static -syslibroot -platform_version -macos_version_min -mllvm -lto_library -object_path_lto \
    -no_deduplicate -search_paths_first -headerpad_max_install_names -bind_at_load -S -x -w";

pub fn is_wanted(arguments: &CommandLine) -> bool {
    !arguments.native
        && arguments.has("-r")
        && !arguments.stops_early()
        && !arguments.chooses_linker()
}

/// Runs one of clang's jobs, or stands in for it.
pub fn run(job: Job, clang: &mut Clang) -> Result<ExitStatus> {
    if job.has("-r") {
        link(&job)?;
    } else if !Path::new(&job.0[0]).ends_with("dsymutil") {
        return job.run(clang);
    }
    Ok(ExitStatus::default())
}

fn link(job: &Job) -> Result<()> {
    let arguments = CommandLine::parse(&for_linker(&job.0[1..]))?;
    let (mut files, mut visibility) = (Vec::new(), Visibility::default());
    visibility.keeps_private = arguments.has("-keep_private_externs");
    for argument in &arguments.list {
        let value = argument.value.as_deref().unwrap_or_default();
        let name = || vec![value.to_string_lossy().into_owned()];
        match argument.name() {
            "-force_load" => read(value.as_ref(), true, &arguments, &mut files)?,
            "-exported_symbol" => visibility.export(name())?,
            "-exported_symbols_list" => visibility.export(symbol_lines(value.as_ref())?)?,
            "-unexported_symbol" => visibility.hide(name())?,
            "-unexported_symbols_list" => visibility.hide(symbol_lines(value.as_ref())?)?,
            // Of a dynamic library, the last link will have to be told again.
            "-l" => match arguments.find_library(value) {
                Some(path) if has_extension(&path, &["a"]) => {
                    read(&path, false, &arguments, &mut files)?
                }
                _ => {}
            },
            "-framework" => {}
            _ if is_among(&argument.word, PASSED_OVER) => {}
            option if option.starts_with('-') => bail!("{option} cannot be used with -r"),
            _ => read(argument.word.as_ref(), false, &arguments, &mut files)?,
        }
    }

    let inputs = choose(&files, &arguments)?;
    if inputs.iter().any(Input::has_debugging_information)
        && !arguments.has("-S")
        && !arguments.has("-w")
    {
        eprintln!("objrun: warning: -r leaves out the objects' debugging information");
    }
    let mut sections = Sections::join(&inputs)?;
    let symbols = Symbols::resolve(&inputs, &sections, &visibility)?;
    for (index, input) in inputs.iter().enumerate() {
        let relocated = sections.relocate(index, input, &symbols);
        relocated.with_context(|| input.name.to_owned())?;
    }
    let object = write::object(&inputs, &sections, &symbols)?;
    Ok(fs::write(arguments.output(), object)?)
}

/// An object, or a member of an archive.
struct File {
    name: String,
    bytes: Vec<u8>,
    /// Otherwise it is taken only for a symbol that another needs.
    is_required: bool,
}

fn read(path: &Path, whole: bool, arguments: &CommandLine, files: &mut Vec<File>) -> Result<()> {
    if !archives::is_archive(path) {
        files.push(File {
            name: path.display().to_string(),
            bytes: fs::read(path)?,
            is_required: true,
        });
        return Ok(());
    }
    for (member, bytes) in archives::members(path)? {
        files.push(File {
            name: format!("{}({})", path.display(), member.display()),
            is_required: whole
                || arguments.has("-all_load")
                || arguments.has("-ObjC") && archives::defines_objective_c(&bytes),
            bytes,
        });
    }
    Ok(())
}

/// The required files, and then each member that defines what those so far leave undefined.
fn choose<'a>(files: &'a [File], arguments: &'a CommandLine) -> Result<Vec<Input<'a>>> {
    let (mut chosen, mut spare) = (Vec::new(), Vec::new());
    for file in files {
        let input = Input::parse(&file.name, &file.bytes).with_context(|| file.name.clone())?;
        if file.is_required {
            &mut chosen
        } else {
            &mut spare
        }
        .push(input);
    }
    let mut defined: HashSet<_> = chosen.iter().flat_map(Input::defines).collect();
    let mut needed: Vec<_> = arguments
        .values("-u")
        .map(|name| name.as_encoded_bytes())
        .collect();
    needed.extend(chosen.iter().flat_map(Input::needs));
    let mut providers = HashMap::new();
    for (index, input) in spare.iter().enumerate().rev() {
        providers.extend(input.defines().map(|name| (name, index)));
    }
    let mut spare: Vec<_> = spare.into_iter().map(Some).collect();
    let mut next = 0;
    while let Some(&name) = needed.get(next) {
        next += 1;
        let provider = providers.get(name).filter(|_| !defined.contains(name));
        if let Some(input) = provider.and_then(|&index| spare[index].take()) {
            defined.extend(input.defines());
            needed.extend(input.needs());
            chosen.push(input);
        }
    }
    Ok(chosen)
}
