//! What runs inside a tool: each call is recorded, and then passed to the C library.

use core::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use core::mem::transmute;
use core::sync::atomic::AtomicPtr;
use core::sync::atomic::Ordering::Relaxed;

use crate::Event::{self, *};
use crate::LOG;

type Text = *const c_char;
/// Any argument or result that only passes through. None is a floating-point number.
type Word = usize;

const HERE: c_int = -100;
const PATH_MAX: usize = 4096;
const WRITING: c_int = 0o3;
const APPEND_AND_CLOSE_ON_EXEC: c_int = 0o2002001;

unsafe extern "C" {
    fn dlsym(handle: isize, name: Text) -> *mut ();
    fn dl_iterate_phdr(visit: unsafe extern "C" fn(&Loaded) -> c_int, _: *mut c_void) -> c_int;
    fn getauxval(kind: c_ulong) -> Text;
    fn getcwd(buffer: *mut u8, size: usize) -> Text;
    fn readlinkat(folder: c_int, path: *const u8, buffer: *mut u8, size: usize) -> isize;
    fn snprintf(buffer: *mut u8, size: usize, format: Text, ...) -> c_int;
    fn write(file: c_int, bytes: *const u8, size: usize) -> isize;
    fn close(file: c_int) -> c_int;
    fn __errno_location() -> *mut c_int;
}

/// Calls the C library's function of this name.
macro_rules! next {
    ($name:ident($($argument:expr),*)) => {{
        static FOUND: AtomicPtr<()> = AtomicPtr::new(core::ptr::null_mut());
        if FOUND.load(Relaxed).is_null() {
            FOUND.store(dlsym(-1, concat!(stringify!($name), "\0").as_ptr().cast()), Relaxed);
        }
        let function: unsafe extern "C" fn($(next!(@word $argument)),*) -> Word =
            transmute::<*mut (), _>(FOUND.load(Relaxed));
        function($($argument as Word),*)
    }};
    (@word $argument:expr) => { Word };
}

/// Defines functions that share their parameters, and what is recorded of them.
macro_rules! recorded {
    ($([$($name:ident),+] $parameters:tt => $record:expr;)*) => {
        $($(recorded!(@one $name $parameters => $record);)+)*
    };
    (@one $name:ident ($($parameter:ident: $type:ty),*) => $record:expr) => {
        /// # Safety
        /// As for the C library's.
        #[cfg_attr(preloaded, unsafe(no_mangle))]
        pub unsafe extern "C" fn $name($($parameter: $type),*) -> Word {
            // SAFETY: the caller's arguments are those of the function that this stands before.
            unsafe {
                $record;
                next!($name($($parameter),*))
            }
        }
    };
}

recorded! {
    [open, open64, __open_2, __open64_2] (path: Text, flags: c_int, mode: Word)
        => note(opening(flags), HERE, path);
    [openat, openat64] (folder: c_int, path: Text, flags: c_int, mode: Word)
        => note(opening(flags), folder, path);
    [fopen, fopen64] (path: Text, mode: Text)
        => note(if *mode.cast::<u8>() == b'r' { Consulted } else { Wrote }, HERE, path);
    [stat, stat64, lstat, lstat64, access, eaccess, realpath, readlink, __realpath_chk]
        (path: Text, a: Word, b: Word) => note(Consulted, HERE, path);
    [fstatat, fstatat64, statx, faccessat] (folder: c_int, path: Text, a: Word, b: Word, c: Word)
        => note(Consulted, folder, path);
    [__xstat, __xstat64, __lxstat, __lxstat64] (version: Word, path: Text, a: Word)
        => note(Consulted, HERE, path);
    [opendir] (path: Text) => note(Listed, HERE, path);
    [mkdir, unlink, remove, rmdir] (path: Text, a: Word) => note(Wrote, HERE, path);
    [unlinkat] (folder: c_int, path: Text, a: Word) => note(Wrote, folder, path);
    [link, symlink] (old: Text, new: Text) => note(Wrote, HERE, new);
    [rename] (old: Text, new: Text) => for path in [old, new] { note(Wrote, HERE, path) };
    [getenv, secure_getenv] (name: Text) => note(Variable, HERE, name);
    [execv, execve, execvp] (path: Text, a: Word, b: Word) => note(Spawned, HERE, path);
    [posix_spawn, posix_spawnp] (child: Word, path: Text, a: Word, b: Word, c: Word, d: Word)
        => note(Spawned, HERE, path);
    [dlopen] (path: Text, mode: Word) => note(Consulted, HERE, path);
}

fn opening(flags: c_int) -> Event {
    if flags & WRITING == 0 {
        Consulted
    } else {
        Wrote
    }
}

/// The start of a `dl_phdr_info`.
#[repr(C)]
struct Loaded {
    bias: usize,
    path: Text,
}

/// Records the program and its libraries, which were read before there was anything to record it.
#[cfg_attr(preloaded, unsafe(link_section = ".init_array"), used)]
pub static ON_LOAD: unsafe extern "C" fn() = {
    unsafe extern "C" fn library(loaded: &Loaded) -> c_int {
        // SAFETY: glibc gives a C string.
        unsafe { note(Consulted, HERE, loaded.path) };
        0
    }
    unsafe extern "C" fn start() {
        const AT_EXECFN: c_ulong = 31;
        let mut program = [0; PATH_MAX];
        // SAFETY: each path is a C string, and the buffer keeps its last zero. For a script, the
        // two paths differ.
        unsafe {
            note(Started, HERE, getauxval(AT_EXECFN));
            let link = c"/proc/self/exe".as_ptr().cast();
            readlinkat(HERE, link, program.as_mut_ptr(), PATH_MAX - 1);
            note(Consulted, HERE, program.as_ptr().cast());
            dl_iterate_phdr(library, core::ptr::null_mut());
        }
    }
    start
};

/// Appends a record or, failing that, removes the log, so that the build is not cached.
///
/// # Safety
/// `name` is null or a C string.
unsafe fn note(event: Event, folder: c_int, name: Text) {
    // SAFETY: the caller's promise. Each buffer's size is passed with it.
    unsafe {
        let errno = *__errno_location();
        let log = next!(getenv(LOG.as_ptr()));
        let text = (!name.is_null()).then(|| CStr::from_ptr(name).to_bytes());
        if let Some(text @ [first, ..]) = text.filter(|text| log != 0 && text.len() < PATH_MAX) {
            let mut record = [0; 2 * PATH_MAX + 4];
            let exists = event == Variable || next!(faccessat(folder, name, 0, 0)) as c_int == 0;
            record[..2].copy_from_slice(&[event as u8, if exists { b'+' } else { b'-' }]);
            let mut end = 2;
            if event != Variable && *first != b'/' {
                end += path_of(folder, &mut record[2..2 + PATH_MAX]) + 1;
                record[end - 1] = b'/';
            }
            record[end..end + text.len()].copy_from_slice(text);
            end += text.len() + 1;
            let file = next!(open(log, APPEND_AND_CLOSE_ON_EXEC)) as c_int;
            if file < 0 || write(file, record.as_ptr(), end) != end as isize {
                next!(unlink(log));
            }
            close(file);
        }
        *__errno_location() = errno;
    }
}

/// Writes an open folder's path into a zeroed buffer, and returns its length.
fn path_of(folder: c_int, buffer: &mut [u8]) -> usize {
    let mut link = [0; 32];
    // SAFETY: each buffer's size is passed with it.
    unsafe {
        if folder == HERE {
            getcwd(buffer.as_mut_ptr(), buffer.len());
        } else {
            snprintf(
                link.as_mut_ptr(),
                link.len(),
                c"/proc/self/fd/%d".as_ptr(),
                folder,
            );
            readlinkat(HERE, link.as_ptr(), buffer.as_mut_ptr(), buffer.len());
        }
    }
    buffer.iter().take_while(|&&byte| byte != 0).count()
}

#[cfg(preloaded)]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
