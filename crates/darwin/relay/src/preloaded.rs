//! What runs inside a launcher: its calls that start programs.

use core::ffi::{CStr, c_char, c_int};
use core::sync::atomic::AtomicPtr;
use core::sync::atomic::Ordering::Relaxed;
use core::{iter, mem, ptr, slice};

use crate::script::Script;
use crate::{LIBRARY, OBJRUN, PRELOAD, Program, identify, read_head};

type Word = *const c_char;
/// A list of words that ends with a null pointer.
type List = *const Word;
type PathBuffer = [u8; 4096];

unsafe extern "C" {
    static mut environ: *mut Word;
    fn dlsym(handle: isize, name: Word) -> *const ();
    fn malloc(size: usize) -> *mut Word;
    fn free(block: *mut Word);
}

/// The entry that this process was given, `LD_PRELOAD=…`.
static ENTRY: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());

#[cfg(preloaded)]
#[unsafe(link_section = ".init_array")]
#[used]
static ON_LOAD: unsafe extern "C" fn() = leave_environment;

#[cfg(preloaded)]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// The words of a list, which may be null. They must outlive the result.
unsafe fn words<'a>(list: List) -> impl Iterator<Item = &'a CStr> + Clone {
    // SAFETY: nothing is read past the terminator.
    (0..).map_while(move |index| unsafe {
        let word = (!list.is_null()).then(|| *list.add(index))?;
        (!word.is_null()).then(|| CStr::from_ptr(word))
    })
}

/// Edits the list in place, since shells read it as `main`'s argument.
///
/// # Safety
/// The process has one thread.
pub unsafe extern "C" fn leave_environment() {
    let is_ours = |word: &CStr| {
        word.to_bytes().starts_with(PRELOAD) && word.to_bytes().ends_with(LIBRARY.as_bytes())
    };
    // SAFETY: the environment is a list, and the words after ours move down within it.
    unsafe {
        let count = words(environ).count();
        if let Some(index) = words(environ).position(is_ours) {
            ENTRY.store((*environ.add(index)).cast_mut(), Relaxed);
            ptr::copy(environ.add(index + 1), environ.add(index), count - index);
        }
    }
}

fn join<'a>(pieces: &[&[u8]], buffer: &'a mut PathBuffer) -> Option<&'a CStr> {
    let bytes = pieces.iter().copied().flatten().chain(b"\0");
    iter::zip(&mut *buffer, bytes).for_each(|(to, from)| *to = *from);
    CStr::from_bytes_until_nul(buffer).ok()
}

/// Gives `body` the words as a list. What is allocated after `vfork` leaks, so usually nothing is.
fn with_list<'a>(
    words: impl Iterator<Item = &'a CStr> + Clone,
    body: impl FnOnce(List) -> c_int,
) -> c_int {
    let (mut short, length) = ([ptr::null(); 1024], words.clone().count() + 1);
    // SAFETY: the block is filled before it is read, and is freed after its one use.
    unsafe {
        let long = if length > short.len() {
            malloc(length * size_of::<Word>())
        } else {
            ptr::null_mut()
        };
        let list = if long.is_null() {
            &mut short[..length]
        } else {
            slice::from_raw_parts_mut(long, length)
        };
        let pointers = words.map(CStr::as_ptr).chain([ptr::null()]);
        iter::zip(&mut *list, pointers).for_each(|(to, from)| *to = from);
        let result = body(list.as_ptr());
        free(long);
        result
    }
}

/// Calls `start` with the program, arguments and environment that make `path` run.
unsafe fn relay(
    path: Word,
    arguments: List,
    environment: List,
    start: impl FnOnce(Word, List, List) -> c_int,
) -> c_int {
    // SAFETY: the three are as `execve` takes them, and so are those that replace them.
    unsafe {
        let program = (!path.is_null()).then(|| CStr::from_ptr(path));
        let mut head = program.and_then(read_head);
        let script = head.as_mut().and_then(Script::parse).filter(|script| {
            !script.suits_linux || identify(script.interpreter) == Some(Program::MachO)
        });
        let Some(script) = script else {
            return relay_program(path, arguments, environment, start);
        };
        let line = iter::once(script.interpreter).chain(script.arguments());
        with_list(
            line.chain(program).chain(words(arguments).skip(1)),
            |arguments| relay_program(script.interpreter.as_ptr(), arguments, environment, start),
        )
    }
}

/// As [`relay`], once any `#!` line that Linux would misread has become arguments.
unsafe fn relay_program(
    path: Word,
    arguments: List,
    environment: List,
    start: impl FnOnce(Word, List, List) -> c_int,
) -> c_int {
    let mut buffer = [0; _];
    // SAFETY: the three are as `execve` takes them, and the entry is in the initial environment.
    unsafe {
        if path.is_null() || ENTRY.load(Relaxed).is_null() {
            return start(path, arguments, environment);
        }
        let (program, entry) = (CStr::from_ptr(path), CStr::from_ptr(ENTRY.load(Relaxed)));
        let folder = &entry.to_bytes()[PRELOAD.len()..entry.count_bytes() - LIBRARY.len()];
        let preloads = || words(environment).any(|word| word.to_bytes().starts_with(PRELOAD));
        match (
            identify(program),
            join(&[folder, OBJRUN.as_bytes()], &mut buffer),
        ) {
            (Some(Program::MachO), Some(objrun)) => {
                let name = words(arguments).next().unwrap_or(program);
                let command = [c"objrun", c"run", c"--argv0", name, c"--", program];
                let all = command.into_iter().chain(words(arguments).skip(1));
                with_list(all, |arguments| {
                    start(objrun.as_ptr(), arguments, environment)
                })
            }
            (Some(Program::Launcher), _) if !preloads() => {
                let all = words(environment).chain([entry]);
                with_list(all, |environment| start(path, arguments, environment))
            }
            _ => start(path, arguments, environment),
        }
    }
}

/// The C library's function of that name, which has the type `F`.
unsafe fn hidden<F>(name: &CStr) -> F {
    const NEXT: isize = -1;
    // SAFETY: the caller's promise.
    unsafe { mem::transmute_copy(&dlsym(NEXT, name.as_ptr())) }
}

type Execute = unsafe extern "C" fn(Word, List, List) -> c_int;

/// # Safety
/// As for the C library's function.
#[cfg_attr(preloaded, unsafe(no_mangle))]
pub unsafe extern "C" fn execve(path: Word, arguments: List, environment: List) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        relay(path, arguments, environment, |a, b, c| {
            hidden::<Execute>(c"execve")(a, b, c)
        })
    }
}

/// # Safety
/// As for the C library's function.
#[cfg_attr(preloaded, unsafe(no_mangle))]
pub unsafe extern "C" fn execvp(name: Word, arguments: List) -> c_int {
    let mut buffer = [0; _];
    // SAFETY: the caller's promise. `execvpe` searches no further for a path with a slash.
    unsafe {
        let plain = Some(CStr::from_ptr(name).to_bytes()).filter(|name| !name.contains(&b'/'));
        let search = words(environ).find_map(|word| word.to_bytes().strip_prefix(b"PATH="));
        let mut folders = search
            .unwrap_or(b"/bin:/usr/bin")
            .split(|&byte| byte == b':');
        let found = plain.and_then(|name| {
            folders.find_map(|folder| {
                let folder = if folder.is_empty() { b"." } else { folder };
                let path = join(&[folder, b"/", name], &mut buffer)?;
                identify(path).map(|_| path.as_ptr())
            })
        });
        relay(found.unwrap_or(name), arguments, environ, |a, b, c| {
            hidden::<Execute>(c"execvpe")(a, b, c)
        })
    }
}

/// # Safety
/// As for the C library's function.
#[cfg_attr(preloaded, unsafe(no_mangle))]
pub unsafe extern "C" fn posix_spawn(
    id: usize,
    path: Word,
    actions: usize,
    attributes: usize,
    arguments: List,
    environment: List,
) -> c_int {
    type Spawn = unsafe extern "C" fn(usize, Word, usize, usize, List, List) -> c_int;
    // SAFETY: the caller's promise.
    unsafe {
        relay(
            path,
            arguments,
            environment,
            |path, arguments, environment| {
                hidden::<Spawn>(c"posix_spawn")(
                    id,
                    path,
                    actions,
                    attributes,
                    arguments,
                    environment,
                )
            },
        )
    }
}
