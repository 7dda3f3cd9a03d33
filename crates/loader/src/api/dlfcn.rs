//! `<dlfcn.h>`.

use std::arch::naked_asm;
use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::fmt::Arguments;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use objrun_plan::{Definition, ImageId, Scope};

use super::Text;
use crate::bind::Resolvers;
use crate::closure::{Closure, Outcome};
use crate::error::{Error, Result, log, why_missing};
use crate::notify::State;
use crate::options::options;
use crate::process::{LoadLock, Process, current, published};
use crate::system::{LIBOBJC, LIBSYSTEM, Machine, preserving_errno};
use crate::unload::unload_unused;

const RTLD_NOW: c_int = 0x2;
const RTLD_LOCAL: c_int = 0x4;
const RTLD_NOLOAD: c_int = 0x10;
const RTLD_NODELETE: c_int = 0x80;
const RTLD_FIRST: c_int = 0x100;

const RTLD_NEXT: i64 = -1;
const RTLD_DEFAULT: i64 = -2;
const RTLD_SELF: i64 = -3;
const RTLD_MAIN_ONLY: i64 = -5;

/// A handle is its image's header, with this bit set for `RTLD_FIRST`.
const FIRST_ONLY: i64 = 1;

thread_local! {
    /// The last error, and whether `dlerror` has yet to return it.
    static LAST_ERROR: RefCell<(CString, bool)> = RefCell::default();
}

/// Logs a call, runs it, and leaves its error for `dlerror`.
fn reporting<T>(call: Arguments, action: impl FnOnce() -> Result<T>) -> Option<T> {
    if options().print_apis {
        log(call);
    }
    let result = preserving_errno(action);
    // A thread that is ending has lost the variable, and its errors with it.
    let _ = LAST_ERROR.try_with(|last| match &result {
        Ok(_) => last.borrow_mut().1 = false,
        Err(error) => drop(last.replace((
            CString::new(format!("{call}: {error}")).unwrap_or_default(),
            true,
        ))),
    });
    result.ok()
}

extern "C" fn dlerror() -> *const c_char {
    let pending = LAST_ERROR.try_with(|last| {
        let (message, is_new) = &mut *last.borrow_mut();
        std::mem::take(is_new).then_some(message.as_ptr())
    });
    pending.ok().flatten().unwrap_or_default()
}

/// Defines `$name` as `$body` with the caller's address as a third argument.
macro_rules! with_caller {
    ($($name:ident => $body:ident),*) => {$(
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(".cfi_startproc", "mov rdx, [rsp]", "jmp {}", ".cfi_endproc", sym $body)
        }
    )*};
}

with_caller!(dlopen => dlopen_from, dlopen_preflight => preflight_from, dlsym => dlsym_from);

impl Process {
    /// Code in no image, such as a host library's, counts as the executable's.
    fn caller(&self, return_address: u64) -> ImageId {
        self.image_at(return_address)
            .map_or(ImageId::ROOT, |image| image.id)
    }

    /// A copy of the process whose plan also has `path`, and that image's id.
    fn with_planned(&self, path: &Path, caller: u64) -> Result<(Process, ImageId)> {
        let mut draft = self.clone();
        let id = draft
            .plan
            .open(&Machine, path, self.caller(caller))
            .map_err(|missing| Error::Other(why_missing(&missing)))?;
        Ok((draft, id))
    }
}

extern "C-unwind" fn dlopen_from(path: Text, mode: c_int, caller: u64) -> i64 {
    let opened = reporting(format_args!("dlopen({path}, {mode})"), || {
        match (path.path(), mode & RTLD_FIRST != 0) {
            (None, false) => Ok(RTLD_DEFAULT),
            (None, true) => Ok(RTLD_MAIN_ONLY),
            (Some(path), is_first) => {
                Ok(open(path, mode, caller)? as i64 | if is_first { FIRST_ONLY } else { 0 })
            }
        }
    });
    opened.unwrap_or(0)
}

/// Loads and initializes the image, and returns its header.
fn open(path: &Path, mode: c_int, caller: u64) -> Result<u64> {
    let _span = objrun_trace::span("dyld", || format!("dlopen {}", path.display()));
    let lock = LoadLock::acquire();
    let before = current();
    let first = before.plan.next_id();
    let (mut draft, id) = before.with_planned(path, caller)?;
    let is_new = id >= first;
    if is_new && mode & RTLD_NOLOAD != 0 {
        return Err(Error::Other("image not already loaded".into()));
    }
    // Once global, an image stays so.
    draft.plan.set_hidden(
        id,
        mode & RTLD_LOCAL != 0 && (is_new || draft.plan[id].hidden),
    );
    draft.link(first, mode & RTLD_NOW != 0, &mut Closure::Off(Outcome::Off))?;
    if !Arc::ptr_eq(&before, &current()) {
        return Err(Error::Other(
            "an image state handler changed the loaded images".into(),
        ));
    }
    drop(before);

    // Nothing can fail from here on.
    let process = lock.publish(draft);
    let image = &process[id];
    image.opens.fetch_add(1, Relaxed);
    if mode & RTLD_NODELETE != 0 {
        image.pin();
    }
    process.notify_batch(first, State::Bound)?;
    if !image.has_reached(State::DependentsInitialized) {
        process.initialize(first, process.plan.dependencies_first([id]));
    }
    Ok(image.header)
}

extern "C-unwind" fn preflight_from(path: Text, _: u64, caller: u64) -> bool {
    let checked = reporting(format_args!("dlopen_preflight({path})"), || {
        let process = current();
        let (draft, _) = process.with_planned(path.path().unwrap_or("".as_ref()), caller)?;
        Error::check_complete(&draft.plan)?;
        let mut files = draft
            .plan
            .images_from(process.plan.next_id())
            .filter_map(|(_, node)| Some((node, node.image()?)));
        files.try_for_each(|(node, image)| {
            image
                .check_loadable()
                .map_err(|error| Error::file(&node.path, error))
        })
    });
    checked.is_some()
}

extern "C-unwind" fn dlclose(handle: i64) -> c_int {
    let closed = reporting(format_args!("dlclose({handle:#x})"), || {
        if matches!(handle, RTLD_DEFAULT | RTLD_MAIN_ONLY) {
            return Ok(());
        }
        let lock = LoadLock::acquire();
        let opens = image_of(&current(), handle)?
            .opens
            .fetch_update(Relaxed, Relaxed, |opens| opens.checked_sub(1));
        if opens.map_err(|_| Error::Other("called too many times".into()))? == 1 {
            unload_unused(&lock);
        }
        Ok(())
    });
    closed.map_or(-1, |()| 0)
}

fn image_of(process: &Process, handle: i64) -> Result<&Arc<crate::Loaded>> {
    process
        .image_with_header((handle & !FIRST_ONLY) as u64)
        .ok_or_else(|| Error::Other("invalid handle".into()))
}

extern "C-unwind" fn dlsym_from(handle: i64, name: Text, caller: u64) -> u64 {
    let shown = std::fmt::from_fn(|formatter| match handle {
        RTLD_NEXT => formatter.write_str("RTLD_NEXT"),
        RTLD_DEFAULT => formatter.write_str("RTLD_DEFAULT"),
        RTLD_SELF => formatter.write_str("RTLD_SELF"),
        RTLD_MAIN_ONLY => formatter.write_str("RTLD_MAIN_ONLY"),
        _ => write!(formatter, "{handle:#x}"),
    });
    let found = reporting(format_args!("dlsym({shown}, {name})"), || {
        let (process, name) = (current(), [b"_", name.bytes().unwrap_or_default()].concat());
        let caller = process.caller(caller);
        let definition = find(&process, handle, caller, &name)?;
        let address =
            definition.and_then(|definition| process.address_of(definition, Resolvers::Run));
        let address = address.ok_or_else(|| Error::Other("symbol not found".into()))?;
        Ok(crate::thread_locals::variable_at(&process, address)
            .unwrap_or_else(|| process.interposed(address, caller)))
    });
    found.unwrap_or(0)
}

fn find<'a>(
    process: &'a Process,
    handle: i64,
    caller: ImageId,
    name: &'a [u8],
) -> Result<Option<Definition<'a>>> {
    let lookup = |scope| {
        process
            .plan
            .lookup(&Machine, scope, name)
            .map_err(|error| Error::Other(error.to_string()))
    };
    match handle {
        RTLD_DEFAULT => lookup(Scope::Everywhere { caller }),
        RTLD_MAIN_ONLY => lookup(Scope::Only(ImageId::ROOT)),
        RTLD_NEXT => lookup(Scope::After(caller)),
        RTLD_SELF => lookup(Scope::Only(caller))?
            .map_or_else(|| lookup(Scope::After(caller)), |own| Ok(Some(own))),
        _ if handle & FIRST_ONLY != 0 => lookup(Scope::Only(image_of(process, handle)?.id)),
        _ => lookup(Scope::From(image_of(process, handle)?.id)),
    }
}

/// The image and the nearest symbol at `address`, which may also be in one of the host's libraries.
pub fn describe_address(address: u64) -> Option<libc::Dl_info> {
    let process = published()?;
    let Some(loaded) = process.image_at(address) else {
        let mut info = std::mem::MaybeUninit::uninit();
        // SAFETY: glibc fills `info` when it succeeds. Darwin's `Dl_info` is the same.
        return unsafe {
            (libc::dladdr(address as *const _, info.as_mut_ptr()) != 0).then(|| info.assume_init())
        };
    };
    let symbol = loaded
        .image()
        .and_then(|image| image.symbol_at(address.wrapping_sub(loaded.slide)))
        .filter(|symbol| !symbol.name().is_empty());
    Some(libc::Dl_info {
        dli_fname: loaded.path.as_ptr(),
        dli_fbase: loaded.header as *mut _,
        dli_sname: symbol.map_or(std::ptr::null(), |symbol| {
            crate::debug::c_name(symbol.name()).as_ptr().cast()
        }),
        dli_saddr: symbol.map_or(0, |symbol| loaded.slid(symbol.address)) as *mut _,
    })
}

/// To the program, the runtime's exports are libobjc's, and the rest of objrun and glibc is libSystem.
fn in_system_library(mut info: libc::Dl_info) -> libc::Dl_info {
    let is_beside = |function: *const ()| {
        describe_address(function as u64).is_some_and(|other| other.dli_fbase == info.dli_fbase)
    };
    let process = current();
    let loaded = |path: &str| {
        process
            .images
            .iter()
            .find(|image| image.path() == Path::new(path))
    };
    let library = match process.image_with_header(info.dli_fbase as u64) {
        Some(_) => None,
        None if is_beside(dladdr as *const ()) => loaded(LIBOBJC)
            .filter(|_| !info.dli_sname.is_null())
            .or(loaded(LIBSYSTEM)),
        None => loaded(LIBSYSTEM).filter(|_| is_beside(libc::getpid as *const ())),
    };
    if let Some(library) = library {
        (info.dli_fname, info.dli_fbase) = (library.path.as_ptr(), library.header as *mut _);
    }
    info
}

extern "C" fn dladdr(
    address: u64,
    info: Option<&mut std::mem::MaybeUninit<libc::Dl_info>>,
) -> c_int {
    if options().print_apis {
        log(format_args!("dladdr({address:#x})"));
    }
    info.zip(describe_address(address).map(in_system_library))
        .map(|(info, found)| info.write(found))
        .is_some()
        .into()
}

objrun_exports::exports! {
    own: [dlopen, dlopen_preflight, dlopen_from, dlclose, dlsym, dladdr, dlerror],
}
