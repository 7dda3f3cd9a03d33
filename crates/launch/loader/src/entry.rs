//! Gives the program the arguments, environment and name that the macOS kernel would, and enters it.
//!
//! The variables here are written once, before the program has run, and are then the program's.

#![allow(non_snake_case)]

use std::ffi::{CStr, CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU64, Ordering::Relaxed};

use objrun_image::{Entry, Export};

use crate::image::Loaded;
use crate::options::environment;
use crate::system::{LIBSYSTEM, Program, system};

type Strings = *mut *const c_char;

/// Takes `argc`, `argv`, `envp`, `apple` and the program variables. `main` ignores the last.
pub type Initializer =
    extern "C-unwind" fn(c_int, Strings, Strings, Strings, *const [u64; 5]) -> c_int;

unsafe extern "C" {
    static mut environ: Strings;
    static mut program_invocation_name: *const c_char;
    static mut program_invocation_short_name: *const c_char;
}

static ARGC: AtomicI32 = AtomicI32::new(0);
static ARGV: AtomicPtr<*const c_char> = AtomicPtr::new(null_mut());
static HEADER: AtomicU64 = AtomicU64::new(0);
static START: OnceLock<Start> = OnceLock::new();

/// What a new process finds on its stack: `argc`, then `argv`, `envp` and `apple`, each ending in null.
///
/// Programs do walk from one list into the next.
struct Start {
    words: AtomicPtr<*const c_char>,
    length: usize,
    argc: usize,
    apple: usize,
    /// `ProgramVars`: the header, and where `argc`, `argv`, `environ` and the name are kept.
    variables: [u64; 5],
    executable_path: &'static CStr,
}

pub fn set_up_process(executable: &Loaded, path: &Path, arguments: &[&'static CStr]) -> Program {
    const KEY: &[u8] = b"executable_path=";
    let path = std::path::absolute(path).unwrap_or_else(|_| executable.path().into());
    let apple = CString::new([KEY, path.as_os_str().as_bytes()].concat()).unwrap_or_default();
    let apple: &CStr = Box::leak(apple.into_boxed_c_str());

    let mut words = vec![arguments.len() as *const c_char];
    words.extend(
        arguments
            .iter()
            .map(|argument| argument.as_ptr())
            .chain([null()]),
    );
    words.extend(environment().map(CStr::as_ptr).chain([null()]));
    words.extend([apple.as_ptr(), null()]);
    let (length, words) = (words.len(), words.leak().as_mut_ptr());
    let (argv, envp) = (
        words.wrapping_add(1),
        words.wrapping_add(arguments.len() + 2),
    );
    let name = last_component(arguments[0]).as_ptr();
    ARGC.store(arguments.len() as c_int, Relaxed);
    ARGV.store(argv, Relaxed);
    HEADER.store(executable.header, Relaxed);
    // SAFETY: there is no other thread yet, and the strings and the list are never freed.
    unsafe {
        (
            environ,
            program_invocation_name,
            program_invocation_short_name,
        ) = (envp, arguments[0].as_ptr(), name);
        libc::prctl(libc::PR_SET_NAME, last_component(apple).as_ptr());
    }
    let variables = [
        executable.header,
        _NSGetArgc() as u64,
        _NSGetArgv() as u64,
        _NSGetEnviron() as u64,
        _NSGetProgname() as u64,
    ];
    START.get_or_init(|| Start {
        words: words.into(),
        length,
        argc: arguments.len(),
        apple: length - 2,
        variables,
        executable_path: &apple[KEY.len()..],
    });

    match executable.image().and_then(|image| image.entry) {
        Some(Entry::Main {
            stack_size: size @ 1..,
            ..
        }) => allow_stack(size),
        Some(Entry::Thread { .. }) => fill_own_variables(
            executable,
            [
                (b"_NXArgv", argv as u64),
                (b"_environ", envp as u64),
                (b"___progname", name as u64),
            ],
        ),
        _ => {}
    }
    Program {
        path: start().executable_path,
        name: arguments[0],
        argv,
    }
}

fn last_component(path: &CStr) -> &CStr {
    &path[path
        .to_bytes()
        .iter()
        .rposition(|&byte| byte == b'/')
        .map_or(0, |slash| slash + 1)..]
}

/// Linux grows the main thread's stack on demand, up to whatever the limit is at the time.
fn allow_stack(size: u64) {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: both calls take a valid `rlimit`.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_STACK, &raw mut limit) == 0 && limit.rlim_cur < size {
            limit.rlim_cur = size.min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_STACK, &raw const limit);
        }
    }
}

/// Before `LC_MAIN`, an executable's start-up code defined these variables, and dyld filled them in.
fn fill_own_variables(executable: &Loaded, pointers: [(&[u8], u64); 3]) {
    let Some(image) = executable.image() else {
        return;
    };
    let argc = ARGC.load(Relaxed).to_le_bytes().to_vec();
    for (name, value) in pointers
        .map(|(name, value)| (name, value.to_le_bytes().to_vec()))
        .into_iter()
        .chain([(&b"_NXArgc"[..], argc)])
    {
        if let Ok(Some(Export::Address { address, .. })) = image.find_export(name)
            && image.segment_at(address).is_some_and(|segment| {
                segment.is_writable() && segment.range().end - address >= value.len() as u64
            })
        {
            // SAFETY: the variable lies in a writable segment of the executable, which has not run.
            unsafe { (executable.slid(address) as *mut u8).copy_from(value.as_ptr(), value.len()) };
        }
    }
}

fn start() -> &'static Start {
    START
        .get()
        .expect("the process is set up before its code runs")
}

pub fn call_initializer(function: Initializer) -> c_int {
    let start = start();
    let word = |index| start.words.load(Relaxed).wrapping_add(index);
    function(
        start.argc as c_int,
        word(1),
        word(start.argc + 2),
        word(start.apple),
        &start.variables,
    )
}

/// Runs `main`, then libSystem's `exit`.
pub fn call_main(executable: &Loaded) -> ! {
    let exit = system()
        .find(LIBSYSTEM.as_ref(), b"_exit")
        .map_or(libc::exit as *const (), |exit| exit.as_ptr());
    let _span = objrun_trace::span("main", || "main".into());
    // SAFETY: `check_loadable` saw an entry point in the executable's code, and each kind is entered
    // as its load command prescribes. `errno` is this thread's, and `exit` has this signature.
    unsafe {
        *libc::__errno_location() = 0;
        match executable
            .image()
            .and_then(|image| image.entry)
            .expect("an executable has an entry point")
        {
            Entry::Main { address, .. } => {
                let status = call_initializer(std::mem::transmute::<u64, Initializer>(
                    executable.slid(address),
                ));
                std::mem::transmute::<*const (), extern "C-unwind" fn(c_int) -> !>(exit)(status)
            }
            Entry::Thread { address } => crate::arch::enter_with_stack(
                executable.slid(address),
                start().words.load(Relaxed).cast(),
                start().length,
            ),
        }
    }
}

extern "C" fn _NSGetArgc() -> *mut c_int {
    ARGC.as_ptr()
}

extern "C" fn _NSGetArgv() -> *mut Strings {
    ARGV.as_ptr()
}

extern "C" fn _NSGetEnviron() -> *mut Strings {
    &raw mut environ
}

extern "C" fn _NSGetProgname() -> Strings {
    &raw mut program_invocation_short_name
}

extern "C" fn _NSGetMachExecuteHeader() -> u64 {
    HEADER.load(Relaxed)
}

unsafe extern "C" fn _NSGetExecutablePath(buffer: *mut u8, size: &mut u32) -> c_int {
    let path = start().executable_path.to_bytes_with_nul();
    if (*size as usize) < path.len() {
        *size = path.len() as u32;
        return -1;
    }
    // SAFETY: the caller's buffer holds `size` bytes.
    unsafe { buffer.copy_from(path.as_ptr(), path.len()) };
    0
}

objrun_exports::exports! {
    own: [_NSGetArgc, _NSGetArgv, _NSGetEnviron, _NSGetProgname, _NSGetMachExecuteHeader, _NSGetExecutablePath],
    named: [
        "NXArgc" => _NSGetArgc(),
        "NXArgv" => _NSGetArgv(),
        "environ" => _NSGetEnviron(),
        "__progname" => _NSGetProgname(),
        "_dyld_get_prog_image_header" => _NSGetMachExecuteHeader,
    ],
}
