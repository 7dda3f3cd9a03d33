//! The program that Foundation serves. To the kernel and glibc, a Mach-O one is just objrun.
//!
//! Foundation works with the host's calls and numbers. Whatever a Mach-O program must see otherwise
//! passes through here, and no other module asks which format the program has.

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::OnceLock;

use objrun_apple_abi::version::VERSION_FILE;
use objrun_apple_abi::{errors, files, signals};

/// A C function as the program has it: libSystem's, or else glibc's. The caller vouches for the type.
macro_rules! c_function {
    ($name:literal: fn($($parameter:ty),*) -> $result:ty) => {
        $crate::program::symbol($name).map(|function| {
            std::mem::transmute::<
                std::ptr::NonNull<()>,
                unsafe extern "C-unwind" fn($($parameter),*) -> $result,
            >(function)
        })
    };
}

mod images;
mod spawning;

pub use images::*;
pub use spawning::Spawn;

type FindSymbol = unsafe extern "C" fn(*const c_char) -> Option<NonNull<()>>;

static DARWIN: OnceLock<FindSymbol> = OnceLock::new();

/// objrun calls this as soon as it has loaded the library for a Mach-O program.
#[unsafe(no_mangle)]
extern "C" fn objrun_serve_mach_o(find: FindSymbol) {
    DARWIN.get_or_init(|| find);
}

pub fn is_mach_o() -> bool {
    DARWIN.get().is_some()
}

/// One of libSystem's symbols, spelled as in C, if the program is Mach-O.
pub fn darwin_symbol(name: &CStr) -> Option<NonNull<()>> {
    // SAFETY: the name is a C string.
    unsafe { DARWIN.get()?(name.as_ptr()) }
}

fn symbol(name: &CStr) -> Option<NonNull<()>> {
    if is_mach_o() {
        return darwin_symbol(name);
    }
    // SAFETY: the name is a C string.
    NonNull::new(unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }.cast())
}

fn translated<T>(value: T, for_darwin: impl FnOnce(T) -> T) -> T {
    if is_mach_o() {
        for_darwin(value)
    } else {
        value
    }
}

/// The program's number for one of the host's errors.
pub fn error_number(host: c_int) -> c_int {
    translated(host, errors::to_darwin)
}

/// The host's number for one of the program's errors.
pub fn host_error_number(number: c_int) -> c_int {
    translated(number, errors::to_host)
}

/// The program's `strerror`, which takes the program's number.
pub fn error_text(number: c_int) -> String {
    // SAFETY: this is its type, and it gives a C string that only this thread may change.
    unsafe {
        let text = c_function!(c"strerror": fn(c_int) -> *const c_char).map(|call| call(number));
        text.map_or_else(String::new, |text| {
            CStr::from_ptr(text).to_string_lossy().into()
        })
    }
}

/// Leaves an error in the program's `errno`. libSystem takes over what it finds in the host's.
pub fn set_errno(error: &io::Error) {
    // SAFETY: it is this thread's variable.
    unsafe { *libc::__errno_location() = error.raw_os_error().unwrap_or(libc::EINVAL) };
}

/// The program's number for one of the host's signals.
pub fn signal_number(host: c_int) -> c_int {
    translated(host, signals::to_darwin)
}

/// A device's number, as the program's `stat` gives it.
pub fn device_number(major: u32, minor: u32) -> i64 {
    match is_mach_o() {
        true => files::device(major, minor).cast_signed().into(),
        false => libc::makedev(major, minor).cast_signed(),
    }
}

/// # Safety
/// It is a C string that lasts.
unsafe fn path_at<'a>(text: *const c_char) -> &'a Path {
    // SAFETY: the caller's promise.
    Path::new(OsStr::from_bytes(
        unsafe { CStr::from_ptr(text) }.to_bytes(),
    ))
}

/// The absolute path of the program's file.
pub fn executable() -> &'static Path {
    fn of_mach_o() -> Option<PathBuf> {
        let mut buffer = [0; libc::PATH_MAX as usize];
        let mut size = buffer.len() as u32;
        // SAFETY: this is its type, and if it succeeds it has stored a C string.
        unsafe {
            let get = c_function!(c"_NSGetExecutablePath": fn(*mut c_char, *mut u32) -> c_int)?;
            (get(buffer.as_mut_ptr(), &mut size) == 0).then(|| path_at(buffer.as_ptr()).into())
        }
    }
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let found = if is_mach_o() {
            of_mach_o()
        } else {
            std::env::current_exe().ok()
        };
        found.unwrap_or_default()
    })
}

/// The program's `argv`.
pub fn arguments() -> Vec<std::ffi::OsString> {
    if !is_mach_o() {
        return std::env::args_os().collect();
    }
    // SAFETY: this is its type, and it points to a list of C strings that ends in a null.
    unsafe {
        let Some(get) = c_function!(c"_NSGetArgv": fn() -> *const *const *const c_char) else {
            return Vec::new();
        };
        let list = *get();
        let words = (0..)
            .map(|index| *list.add(index))
            .take_while(|word| !word.is_null());
        words.map(|word| path_at(word).into()).collect()
    }
}

/// Whether the program was linked with the SDK of that macOS or a later one, on which some of Apple's
/// behaviour depends. A native program counts as `objrun cc` marks a Mach-O one.
pub fn is_linked_since(major: u32, minor: u32) -> bool {
    const OWN_SDK: u32 = 13 << 16;
    static SDK: OnceLock<u32> = OnceLock::new();
    // SAFETY: this is its type.
    let find =
        || unsafe { c_function!(c"dyld_get_program_sdk_version": fn() -> u32).map(|get| get()) };
    *SDK.get_or_init(|| is_mach_o().then(find).flatten().unwrap_or(OWN_SDK))
        >= major << 16 | minor << 8
}

/// Opens a file to read, as the program's `open` would. libSystem makes one file up.
pub fn open_to_read(path: &Path) -> io::Result<File> {
    const DARWIN_CLOSE_ON_EXEC: c_int = 0x100_0000;
    File::open(path).or_else(|error| {
        if !is_made_up(path) {
            return Err(error);
        }
        // SAFETY: this is its type without `O_CREAT`, and the descriptor is new.
        unsafe {
            let open = c_function!(c"open": fn(*const c_char, c_int) -> c_int);
            match open.map(|open| open(VERSION_FILE.as_ptr(), DARWIN_CLOSE_ON_EXEC)) {
                Some(descriptor @ 0..) => Ok(File::from_raw_fd(descriptor)),
                _ => Err(error),
            }
        }
    })
}

/// Whether the program finds a file there though the host may have none.
pub fn is_made_up(path: &Path) -> bool {
    is_mach_o() && path.as_os_str().as_bytes() == VERSION_FILE.to_bytes()
}

/// glibc calls this first of all, before the runtime reads this library's classes.
#[unsafe(no_mangle)]
extern "C" fn objrun_foundation_arrives() {
    if objrun_interface::Class::named(c"GSString").is_some() {
        eprintln!("objrun: {}", objrun_apple_abi::TWO_FOUNDATIONS);
        std::process::abort();
    }
}
