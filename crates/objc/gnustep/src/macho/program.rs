//! Shows Base the Mach-O program, where the kernel and glibc would show it objrun: its path, its
//! arguments, and the calls that open its bundles and start its tasks.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::OnceLock;

use objrun_runtime::Text;

use crate::base;

struct Program {
    executable: PathBuf,
    arguments: Vec<Text>,
    system: SystemSymbol,
    layer: Locate,
}

/// Finds the layer's file, building it if need be.
pub type Locate = fn() -> io::Result<PathBuf>;

/// Finds a symbol of libSystem's, by its name in Mach-O.
pub type SystemSymbol = fn(&str) -> Option<NonNull<()>>;

static PROGRAM: OnceLock<Program> = OnceLock::new();

/// Says what NSProcessInfo and the main bundle are to describe, since the kernel knows only objrun.
pub fn set_program(
    executable: &Path,
    arguments: &[&'static CStr],
    system: SystemSymbol,
    layer: Locate,
) {
    PROGRAM.get_or_init(|| Program {
        // The program may change its folder before it needs Foundation.
        executable: std::path::absolute(executable).unwrap_or_else(|_| executable.into()),
        arguments: arguments.iter().copied().map(Text::new).collect(),
        system,
        layer,
    });
}

pub(crate) fn locate_layer() -> io::Result<PathBuf> {
    (PROGRAM
        .get()
        .expect("a launch sets the program first")
        .layer)()
}

pub(crate) fn describe() {
    unsafe extern "C" {
        static environ: *const *mut c_char;
    }
    if let Some(Program { arguments, .. }) = PROGRAM.get() {
        // SAFETY: a C program does not change its environment while another thread reads it.
        let environment = unsafe { environ };
        (base::loaded().initialize_process)(
            arguments.len() as c_int,
            arguments.as_ptr(),
            environment,
        );
    }
}

pub(crate) fn replacement(name: &[u8]) -> Option<*const ()> {
    PROGRAM.get()?;
    match name {
        b"readlink" => Some(readlink as _),
        b"dlopen" => Some(dlopen as _),
        b"dlerror" => Some(dlerror as _),
        b"backtrace_symbols" => Some(system_symbol("_backtrace_symbols")?.as_ptr()),
        // A task may be Mach-O too.
        b"execve" => Some(system_symbol("_execve")?.as_ptr()),
        b"vfork" => Some(vfork as _),
        _ => None,
    }
}

fn system_symbol(name: &str) -> Option<NonNull<()>> {
    (PROGRAM.get()?.system)(name)
}

/// Darwin's `execve` allocates, so the child needs its own memory. The parent still waits until the
/// child closes its descriptors, since only by then does it lead the group that a task signals.
extern "C" fn vfork() -> c_int {
    let (Ok((mut reader, writer)), Some(fork)) = (io::pipe(), system_symbol("_fork")) else {
        return -1;
    };
    // SAFETY: this is the type of Darwin's function.
    let child = unsafe { std::mem::transmute::<NonNull<()>, extern "C" fn() -> c_int>(fork)() };
    if child == 0 {
        std::mem::forget(writer);
    } else {
        drop(writer);
        // Nothing is written, so this returns when the child's end is closed.
        _ = reader.read_to_end(&mut Vec::new());
    }
    child
}

/// NSBundle's code may be in either format. It only compares the handle with null.
unsafe extern "C-unwind" fn dlopen(path: *const c_char, mode: c_int) -> Option<NonNull<c_void>> {
    type Open = unsafe extern "C-unwind" fn(*const c_char, c_int) -> Option<NonNull<c_void>>;
    const DARWIN_LAZY_AND_GLOBAL: c_int = 0x9;
    // SAFETY: the caller passes a path.
    NonNull::new(unsafe { libc::dlopen(path, mode) }).or_else(|| {
        let open = system_symbol("_dlopen").filter(|_| mode & libc::RTLD_NOLOAD == 0)?;
        // SAFETY: this is the type of Darwin's function.
        unsafe { std::mem::transmute::<NonNull<()>, Open>(open)(path, DARWIN_LAZY_AND_GLOBAL) }
    })
}

/// The loader was the last to try, if it has anything to say.
extern "C" fn dlerror() -> Option<Text> {
    type Explain = extern "C" fn() -> Option<Text>;
    // SAFETY: this is the type of Darwin's function, and glibc's gives null or a C string.
    unsafe {
        system_symbol("_dlerror")
            .and_then(|explain| std::mem::transmute::<NonNull<()>, Explain>(explain)())
            .or_else(|| Text::from_ptr(libc::dlerror()))
    }
}

/// Base finds the executable through `/proc`.
unsafe extern "C" fn readlink(path: Text, buffer: *mut u8, size: usize) -> isize {
    let program = PROGRAM.get().filter(|_| path.bytes() == b"/proc/self/exe");
    let target = program.map(|program| program.executable.as_os_str().as_bytes());
    // SAFETY: the caller's buffer has `size` bytes.
    unsafe {
        let Some(target) = target else {
            return libc::readlink(path.as_ptr(), buffer.cast(), size);
        };
        buffer.copy_from_nonoverlapping(target.as_ptr(), target.len().min(size));
        target.len().min(size) as isize
    }
}
