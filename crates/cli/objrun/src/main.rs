//! The command line.
//!
//! There is no Rust `main`: its start-up code would ignore `SIGPIPE` and install signal handlers,
//! and a launched program must inherit neither.

#![no_main]

mod cli;
mod cmake;
mod doctor;
mod relay;
mod run;

use std::ffi::{CStr, OsStr, OsString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{self, ExitStatus};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use objrun_driver::{Driver, EmbeddedFiles, SystemLibrary, darwin, foundation, libcxx, tools};

use cli::{Cli, Command};
// Nothing here calls the runtime, but the executable must hold it.
use objrun_libobjc as _;

static DARWIN: objrun_system::Darwin = objrun_system::Darwin {
    relay_library: relay::obtain,
    library_file: |name| {
        Some(libcxx::library(name)?.map_err(|error| std::io::Error::other(format!("{error:#}"))))
    },
    foundation: || {
        foundation::library(&driver().embedded)
            .map_err(|error| std::io::Error::other(format!("{error:#}")))
    },
    framework_symbols: || {
        foundation::symbols(&driver().embedded)
            .map(|list| list.lines().map(String::from).collect())
            .map_err(|error| std::io::Error::other(format!("{error:#}")))
    },
};

fn driver() -> Driver {
    let embedded = EmbeddedFiles {
        id: env!("OBJRUN_EMBEDDED_ID"),
        archive: include_bytes!(concat!(env!("OUT_DIR"), "/embedded.tar")),
        is_release: env!("OBJRUN_PROFILE") == "release",
    };
    Driver {
        embedded,
        packs_relocations: option_env!("OBJRUN_PACKS_RELOCATIONS").is_some(),
        system_libraries,
    }
}

fn system_libraries() -> Vec<SystemLibrary> {
    let libraries = objrun_system::LIBRARIES
        .iter()
        .map(|library| SystemLibrary {
            install_name: library.install_name.into(),
            symbols: library.declared_symbols().map(String::from).collect(),
            provides: library.from_framework,
            implicit: library.implicit,
        });
    let from_host = objrun_system::HOST_LIBRARIES
        .iter()
        // Of a framework we have only a part, so a program may link to any of its symbols.
        .filter(|library| library.install_name.starts_with("/usr/lib/"))
        .map(|library| SystemLibrary {
            install_name: library.install_name.into(),
            symbols: library.names(),
            provides: None,
            implicit: false,
        });
    libraries.chain(from_host).collect()
}

/// # Safety
/// The arguments are those that the C library passes to `main`.
#[unsafe(no_mangle)]
unsafe extern "C" fn main(count: c_int, vector: *const *const c_char) -> c_int {
    // SAFETY: the kernel made `count` C strings, and they last as long as the process.
    let words: Vec<&CStr> = unsafe {
        std::slice::from_raw_parts(vector, count as usize)
            .iter()
            .map(|&word| CStr::from_ptr(word))
            .collect()
    };
    // The commonest command has no options to parse, and every microsecond of it shows.
    if let [name, verb, program, ..] = words[..]
        && verb == c"run"
        && alias(os_str(name)).is_none()
        && !program.to_bytes().starts_with(b"-")
        && !objrun_driver::is_source(os_str(program).as_ref())
    {
        run::launch(os_str(program).as_ref(), &words[2..], None);
    }

    let mut words: Vec<OsString> = words.into_iter().map(|word| os_str(word).into()).collect();
    if let Some(verb) = words.first().and_then(|name| alias(name)) {
        words.splice(..1, ["objrun".into(), verb.into()]);
    } else {
        cmake::restore_command(&mut words);
    }
    process::exit(
        perform(Cli::parse_from(words).command).unwrap_or_else(|error| {
            eprintln!("objrun: {error:#}");
            1
        }),
    )
}

fn perform(command: Command) -> Result<c_int> {
    match command {
        Command::Run(arguments) => return run::run(arguments),
        Command::Cc(arguments) => return driver().cc(&arguments.words()).map(exit_code),
        Command::Cxx(arguments) => return driver().cxx(&arguments.words()).map(exit_code),
        Command::Ar { arguments } => {
            let error = process::Command::new(tools::ARCHIVER.find()?)
                .args(arguments)
                .exec();
            return Err(error).context("cannot run llvm-ar");
        }
        Command::Explain(arguments) => return Ok(objrun_explain::run(&arguments).into()),
        Command::Doctor { program: None } => return Ok(doctor::check_machine(&driver())),
        Command::Doctor {
            program: Some(program),
        } => return doctor::check_program(&program),
        Command::Prepare => drop((
            darwin::obtain()?,
            libcxx::obtain()?,
            driver().embedded.folder()?,
        )),
        Command::Prefix => println!("{}", driver().embedded.folder()?.display()),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "objrun", &mut std::io::stdout());
        }
        Command::Man { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .with_context(|| format!("cannot write into {}", folder.display()))?,
    }
    Ok(0)
}

/// A link named `objrun-cc` stands for `objrun cc`, where a tool takes a path but no arguments.
fn alias(name: &OsStr) -> Option<&'static str> {
    let verb = Path::new(name)
        .file_name()?
        .to_str()?
        .strip_prefix("objrun-")?;
    ["run", "cc", "c++", "ar"]
        .into_iter()
        .find(|known| *known == verb)
}

/// The build links every call of `pow` here, so that a launch need not load the host's libm.
#[unsafe(no_mangle)]
extern "C" fn __wrap_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

fn os_str(word: &CStr) -> &OsStr {
    OsStr::from_bytes(word.to_bytes())
}

/// A child's status as a shell would report it.
fn exit_code(status: ExitStatus) -> c_int {
    status
        .code()
        .unwrap_or_else(|| 128 + status.signal().unwrap_or_default())
}
