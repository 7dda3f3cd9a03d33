//! Foundation as a Mach-O program's library. Its symbols are those of the layer and of Base.
//!
//! Both are loaded at the first need of either, so a program that merely links Foundation does not
//! pay for it. The host's `dlopen` makes other threads wait meanwhile.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::OnceLock;

use objrun_runtime::class::RawClass;
use objrun_runtime::support::slot::Slot;
use objrun_runtime::{Class, Text, builtin, object, state};

use crate::{allocation, base};

/// Finds the layer's file, building it if need be.
pub type Locate = fn() -> io::Result<PathBuf>;

static LOCATE: Slot<Option<Locate>> = Slot::new(None);
static LAYER: Slot<Option<NonNull<c_void>>> = Slot::new(None);
static FAILURE: OnceLock<String> = OnceLock::new();

struct Program {
    executable: PathBuf,
    arguments: Vec<Text>,
    system: SystemSymbol,
}

/// Finds a symbol of libSystem's, by its name in Mach-O.
pub type SystemSymbol = fn(&str) -> Option<NonNull<()>>;

static PROGRAM: OnceLock<Program> = OnceLock::new();

/// Says what NSProcessInfo and the main bundle are to describe, since the kernel knows only objrun.
pub fn set_program(executable: &Path, arguments: &[&'static CStr], system: SystemSymbol) {
    PROGRAM.get_or_init(|| Program {
        // The program may change its folder before it needs Foundation.
        executable: std::path::absolute(executable).unwrap_or_else(|_| executable.into()),
        arguments: arguments.iter().copied().map(Text::new).collect(),
        system,
    });
}

/// Some image links Foundation, so it may be needed at any time.
pub fn expect(locate: Locate) {
    object::require_raw_isa("the program links Foundation");
    LOCATE.set(Some(locate));
    builtin::LOAD_FOUNDATION.set(Some(|| LAYER.get().is_none() && load().is_some()));
}

/// Why Foundation could not be loaded, if it was needed.
pub fn failure() -> Option<&'static str> {
    FAILURE.get().map(String::as_str)
}

fn load() -> Option<NonNull<c_void>> {
    thread_local! {
        static IS_LOADING: Cell<bool> = const { Cell::new(false) };
    }
    if LAYER.get().is_none() && failure().is_none() && !IS_LOADING.replace(true) {
        match open(LOCATE.get()?) {
            Ok(layer) => LAYER.set(Some(layer)),
            Err(error) => _ = FAILURE.set(error.to_string()),
        }
        IS_LOADING.set(false);
    }
    LAYER.get()
}

fn open(locate: Locate) -> io::Result<NonNull<c_void>> {
    let path = CString::new(locate()?.into_os_string().into_vec())?;
    // SAFETY: the path is a C string, and so is the error that follows a failure.
    unsafe {
        NonNull::new(libc::dlopen(path.as_ptr(), libc::RTLD_LAZY))
            .ok_or_else(|| io::Error::other(CStr::from_ptr(libc::dlerror()).to_string_lossy()))
    }
}

/// Whether a name could be Foundation's or CoreFoundation's, and so not that of a host library.
pub fn is_symbol(name: &str) -> bool {
    let prefixes = [
        "NS", "CF", "kCF", "kNS", "FS", "SC", "kSC", "GS", "OBJC_", "gnustep_",
    ];
    let name = name.trim_start_matches('_');
    prefixes.iter().any(|prefix| name.starts_with(prefix)) && name != "NSConcreteStackBlock"
}

/// A symbol's address, by its name in C.
pub fn find(name: &str) -> Option<NonNull<()>> {
    let layer = is_symbol(name).then(load)??;
    let lookup = |suffix| {
        let symbol = CString::new([name, suffix].concat()).ok()?;
        // SAFETY: the layer stays loaded, and the name is a C string.
        NonNull::new(unsafe { libc::dlsym(layer.as_ptr(), symbol.as_ptr()) })
    };
    // The layer marks what must not take the place of Base's own in a native program.
    let found = lookup("$MACHO").or_else(|| lookup(""))?;
    let address = if name.starts_with("OBJC_CLASS_$_") || name.starts_with("OBJC_METACLASS_$_") {
        // SAFETY: such a symbol is a class of the layer's, or a placeholder.
        let class = Class(unsafe { found.cast::<RawClass>().as_ref() });
        state::lock().remap_class(Some(class))?.address() as *const ()
    } else {
        allocation::replacement(name.as_bytes()).unwrap_or(found.as_ptr().cast())
    };
    NonNull::new(address.cast_mut())
}

pub(crate) fn describe_program() {
    unsafe extern "C" {
        static environ: *const *mut c_char;
    }
    if let Some(Program { arguments, .. }) = PROGRAM.get() {
        // SAFETY: only the address is read here.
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
        _ => None,
    }
}

fn system_symbol(name: &str) -> Option<NonNull<()>> {
    (PROGRAM.get()?.system)(name)
}

/// NSBundle's code may be in either format. It only compares the handle with null.
unsafe extern "C-unwind" fn dlopen(path: *const c_char, mode: c_int) -> Option<NonNull<c_void>> {
    type Open = unsafe extern "C-unwind" fn(*const c_char, c_int) -> Option<NonNull<c_void>>;
    const DARWIN_LAZY_AND_GLOBAL: c_int = 0x9;
    // SAFETY: the caller passes a path, and this is the type of Darwin's function.
    NonNull::new(unsafe { libc::dlopen(path, mode) }).or_else(|| unsafe {
        let open = system_symbol("_dlopen").filter(|_| mode & libc::RTLD_NOLOAD == 0)?;
        std::mem::transmute::<NonNull<()>, Open>(open)(path, DARWIN_LAZY_AND_GLOBAL)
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
