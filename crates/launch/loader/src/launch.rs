//! The path from `exec` to `main`.
//!
//! On a Mac the kernel maps the executable and dyld, and dyld does the rest. Here objrun is already
//! the process, and turns into the program. The order is forced: nothing can be bound until every
//! library has an address, the runtime cannot read classes until their pointers are bound, and an
//! image's initializers may call any library that it links, so those come first.
//!
//! [`launch`] is that sequence. `docs/launch.md` describes each step.

use std::convert::Infallible;
use std::ffi::CStr;
use std::path::Path;
use std::time::SystemTime;

use objrun_image::{Arch, Image, Kind};
use objrun_plan::{Host, ImageFile, ImageId, Plan};

use crate::closure::Closure;
use crate::error::{Error, Result, log};
use crate::lock::LoadLock;
use crate::options::{self, options};
use crate::process::Process;
use crate::state::State;
use crate::statistics::{self, Phase, time};
use crate::system::{self, LIBSYSTEM, Machine, Program, System};
use crate::{entry, image_list, initialize};

/// Becomes the Mach-O executable at `path`. `arguments` starts with its name.
///
/// Returns only if the launch fails before any of the program's code has run.
pub fn launch(
    system: &'static dyn System,
    path: &Path,
    arguments: &[&'static CStr],
) -> Result<Infallible> {
    let began = SystemTime::now();
    let span = objrun_trace::span("dyld", || "before main".into());
    let executable = open(system, path)?;
    check_executable(&executable.image).map_err(|reason| Error::file(path, reason))?;
    let settings = options::read(is_restricted(&executable));
    log_process(arguments);

    // Find every library.
    let timer = time(Phase::Planning, || "plan".into());
    let mut process = Process::new(Plan::new(&Machine, executable, settings));
    drop(timer);

    // Map, rebase and bind them.
    objrun_arch::registers::detect_vectors();
    let lock = LoadLock::acquire();
    let mut closure = Closure::find(&process.plan, began);
    let batch = process.map(ImageId::ROOT)?;
    let mut symbols = process.find_symbols(&batch, false, &mut closure)?;
    process.load_frameworks(&mut symbols)?;
    process.bind(symbols)?;
    let closure = closure.store();
    let process = lock.publish(process);
    system.interpose(&|address| process.replacement(address, None).unwrap_or(address));
    let active = process.plan.active();
    image_list::add(&lock, &process.each(&active));
    process.notify_batch(&active, State::Bound)?;
    drop(lock);

    // libSystem comes first. It calls `_objc_init`, which registers for images and is caught up.
    let program = entry::set_up_process(process.executable(), path, arguments);
    let timer = time(Phase::Initializers, || "libSystem.B.dylib".into());
    initialize::log_call(
        "initializer",
        initialize_libsystem as *const () as u64,
        LIBSYSTEM.as_ref(),
    );
    initialize_libsystem(system, &program);
    drop(timer);
    for image in process.each(&active) {
        image.protect_constant_data();
    }

    // Then each image's `+load` methods and constructors, dependencies first.
    process.initialize(&active, &process.plan.initialization_order(), true);

    statistics::report(&process, began, closure);
    drop(span);
    // The program may never call `exit`.
    objrun_trace::flush();
    entry::call_main(process.executable())
}

fn initialize_libsystem(system: &dyn System, program: &Program) {
    system.initialize(program);
}

/// The plan for an executable, dylib or bundle, in this environment. No image is mapped or run,
/// and no framework is loaded.
pub fn plan_only(system: &'static dyn System, path: &Path) -> Result<(Plan, &'static dyn Host)> {
    let root = open(system, path)?;
    let settings = options::read(is_restricted(&root));
    Ok((Plan::new(&Machine, root, settings), &Machine))
}

fn open(system: &'static dyn System, path: &Path) -> Result<ImageFile> {
    system::set(system);
    let file = Machine
        .open(path)
        .map_err(|error| Error::file(path, error))?;
    ImageFile::parse(file, Arch::RUNNABLE).map_err(|error| Error::file(path, error))
}

fn check_executable(image: &Image) -> std::result::Result<(), String> {
    // Before its libraries are sought, whose absence would hide the real cause.
    image.check_loadable().map_err(|error| error.to_string())?;
    Err(match image.kind {
        Kind::Dylib => "a dylib, not an executable",
        Kind::Bundle => "a bundle, not an executable",
        Kind::Executable if image.dependencies.is_empty() => {
            "statically linked, so it needs the macOS kernel itself"
        }
        Kind::Executable => return Ok(()),
    }
    .into())
}

/// Whether the environment may not steer this launch.
fn is_restricted(executable: &ImageFile) -> bool {
    // SAFETY: `getauxval` only reads.
    let is_privileged = unsafe { libc::getauxval(libc::AT_SECURE) } != 0;
    let is_setuid = executable
        .file
        .stamp
        .is_some_and(|stamp| stamp.mode & (libc::S_ISUID | libc::S_ISGID) != 0);
    is_privileged || is_setuid || executable.image.is_restricted()
}

fn log_process(arguments: &[&CStr]) {
    if options().print_opts {
        for (index, argument) in arguments.iter().enumerate() {
            log(format_args!(
                "opt[{index}] = \"{}\"",
                argument.to_string_lossy()
            ));
        }
    }
    if options().print_env {
        options::environment()
            .for_each(|variable| log(format_args!("{}", variable.to_string_lossy())));
    }
}
