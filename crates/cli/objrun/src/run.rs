//! `objrun run`: tells sources, Mach-O and Linux programs apart, and starts each in its own way.

use std::convert::Infallible;
use std::ffi::{CStr, CString, OsStr, OsString, c_int};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::{env, process, ptr};

use anyhow::{Result, anyhow, ensure};
use objrun_libobjc::gnustep::gnu_abi::preload;
use objrun_libobjc::runtime::host::under_valgrind;

use crate::{DARWIN, cli, driver, exit_code, os_str};

/// A shell's statuses for a program that cannot be run, and for one that does not exist.
const CANNOT_RUN: c_int = 126;
const NOT_FOUND: c_int = 127;

const ELF: &[u8] = b"\x7fELF";

pub fn run(command: cli::Run) -> Result<c_int> {
    let cli::Run {
        native,
        gnustep,
        trace,
        argv0,
        mut words,
    } = command;
    if let Some(file) = &trace {
        check_trace_file(file)?;
    }
    if objrun_driver::is_source(words[0].as_ref()) && !is_compiled(words[0].as_ref()) {
        let end = words
            .iter()
            .position(|word| word == "--")
            .unwrap_or(words.len());
        let mut build: Vec<OsString> = words.drain(..end).collect();
        build.extend(native.then(|| "--native".into()));
        build.extend(gnustep.then(|| "--gnustep".into()));
        let program = match driver().build_sources(&build)? {
            Ok(program) => program,
            Err(status) => return Ok(exit_code(status)),
        };
        words.splice(..words.len().min(1), [program.into()]);
    }
    let program = PathBuf::from(&words[0]);
    if let Some(name) = argv0 {
        words[0] = name;
    }
    let words = words.into_iter().map(|word| CString::new(word.into_vec()));
    let words = words.collect::<Result<Vec<_>, _>>()?.leak();
    launch(
        &program,
        &words.iter().map(CString::as_c_str).collect::<Vec<_>>(),
        trace.as_deref(),
    )
}

/// Whether a file is Mach-O or ELF, whatever its name says.
fn is_compiled(file: &Path) -> bool {
    let is_either = |start: [u8; 8]| objrun_image::is_mach_o(&start) || start.starts_with(ELF);
    file.is_file() && magic(file).is_ok_and(is_either)
}

/// Whoever forgets the trace's name gives the program's in its place, and must not lose the program.
fn check_trace_file(file: &Path) -> Result<()> {
    let is_program = |start: [u8; 8]| objrun_image::is_mach_o(&start) || is_linux_magic(start);
    ensure!(
        !(file.is_file() && (objrun_driver::is_source(file) || magic(file).is_ok_and(is_program))),
        "--trace takes the file to write, and will not replace the program {}",
        file.display()
    );
    Ok(())
}

/// Becomes the program. `arguments` starts with its name.
pub fn launch(program: &Path, arguments: &[&'static CStr], trace: Option<&Path>) -> ! {
    let Err(error) = try_launch(program, arguments, trace);
    eprintln!("objrun: {}: {error:#}", program.display());
    let is_absent = error
        .downcast_ref()
        .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::NotFound);
    process::exit(if is_absent { NOT_FOUND } else { CANNOT_RUN })
}

fn try_launch(
    program: &Path,
    arguments: &[&'static CStr],
    trace: Option<&Path>,
) -> Result<Infallible> {
    let program = &locate(program)?;
    if program.is_file() && is_for_linux(program)? {
        return execute(program, arguments, trace);
    }
    if let Some(file) = trace {
        objrun_trace::start(file).map_err(|error| cannot_write(file, error))?;
    }
    Ok(DARWIN.run(program, arguments)?)
}

/// A plain name is a file in the current folder or, failing that, a command on the `PATH`.
pub fn locate(program: &Path) -> io::Result<PathBuf> {
    match program.metadata() {
        Ok(found) if found.is_dir() => Ok(gnustep_executable(program).unwrap_or(program.into())),
        Ok(_) => Ok(program.to_owned()),
        Err(error) => which::which(program).map_err(|_| error),
    }
}

/// A GNUstep application is a folder too, with a Linux program at its top.
fn gnustep_executable(app: &Path) -> Option<PathBuf> {
    let executable = app.join(app.file_stem()?);
    (executable.is_file() && is_for_linux(&executable).ok()?).then_some(executable)
}

/// Whether the kernel can run the file by itself.
pub fn is_for_linux(program: &Path) -> io::Result<bool> {
    magic(program).map(is_linux_magic)
}

fn is_linux_magic(start: [u8; 8]) -> bool {
    start.starts_with(ELF) || start.starts_with(b"#!")
}

/// Hides the error's kind, which would be taken to describe the program.
fn cannot_write(file: &Path, error: io::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {error}", file.display())
}

/// The first bytes of a file, or zeros where it has none.
fn magic(program: &Path) -> io::Result<[u8; 8]> {
    let mut magic = [0; _];
    File::open(program)?.read(&mut magic).map(|_| magic)
}

/// Runs a Linux program with our libobjc.so.4 found before GCC's.
fn execute(program: &Path, arguments: &[&CStr], trace: Option<&Path>) -> Result<Infallible> {
    if let Some(file) = trace {
        // A program that never loads the runtime leaves this trace, which has no events.
        objrun_trace::start(file).map_err(|error| cannot_write(file, error))?;
        set_variable(
            os_str(objrun_trace::VARIABLE),
            path::absolute(file)?.as_ref(),
        );
    }
    if !objrun_driver::carries_runtime(program) {
        offer_runtime(program)?;
    }
    let program = CString::new(program.as_os_str().as_bytes())?;
    let vector: Vec<_> = arguments
        .iter()
        .map(|word| word.as_ptr())
        .chain([ptr::null()])
        .collect();
    // SAFETY: these are C strings and a null-terminated list of them. Unlike Rust's `exec`, this
    // leaves the disposition of SIGPIPE as objrun's parent set it.
    unsafe { libc::execv(program.as_ptr(), vector.as_ptr()) };
    Err(io::Error::last_os_error().into())
}

/// Has the program load our libobjc.so.4, which then puts the variable back as it was. A script
/// passes the variable on, since it is the commands in it that want the library.
fn offer_runtime(program: &Path) -> Result<()> {
    let folder = driver().embedded.folder()?.join("lib");
    let library = folder.join("libobjc.so.4");
    // A space would end an entry of LD_PRELOAD. valgrind starts a child through a launcher of its
    // own, in which a preloaded library would put the variable back too soon.
    let can_preload = !library.as_os_str().as_bytes().contains(&b' ') && !under_valgrind();
    let (name, ours) = match can_preload && !magic(program)?.starts_with(b"#!") {
        true => ("LD_PRELOAD", library),
        false => ("LD_LIBRARY_PATH", folder),
    };
    let mut list = env::join_paths([&ours])?;
    // An empty entry of a search path would mean the current folder.
    if let Some(theirs) = env::var_os(name).filter(|list| !list.is_empty()) {
        list.extend([":".as_ref(), theirs.as_os_str()]);
    }
    set_variable(name.as_ref(), &list);
    set_variable(preload::VARIABLE.as_ref(), ours.as_ref());
    Ok(())
}

fn set_variable(name: &OsStr, value: &OsStr) {
    // SAFETY: objrun has started no thread.
    unsafe { env::set_var(name, value) }
}
