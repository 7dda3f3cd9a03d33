//! The program's code: opening more of it, and saying where an address lies.

use std::ffi::{CStr, CString, OsStr, OsString, c_char, c_int, c_uint, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use super::{executable, is_mach_o, path_at};

/// A library or a bundle's code. It stays loaded, since its classes do.
#[derive(Clone, Copy)]
pub struct Image(NonNull<c_void>);

// SAFETY: the loader's handles may be used from any thread.
unsafe impl Send for Image {}
// SAFETY: as above.
unsafe impl Sync for Image {}

impl Image {
    /// Loads the file, or says why not.
    pub fn open(path: &Path) -> Result<Self, String> {
        const DARWIN_GLOBAL: c_int = 0x8;
        Self::open_with(
            path,
            if is_mach_o() {
                DARWIN_GLOBAL
            } else {
                libc::RTLD_GLOBAL
            },
        )
    }

    /// The file's image, if it has been loaded already.
    pub fn loaded(path: &Path) -> Option<Self> {
        const DARWIN_NO_LOAD_AND_LOCAL: c_int = 0x14;
        let mode = if is_mach_o() {
            DARWIN_NO_LOAD_AND_LOCAL
        } else {
            libc::RTLD_NOLOAD
        };
        Self::open_with(path, mode).ok()
    }

    /// An empty path is the program itself.
    fn open_with(path: &Path, mode: c_int) -> Result<Self, String> {
        let path = CString::new(path.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        let name = if path.is_empty() {
            std::ptr::null()
        } else {
            path.as_ptr()
        };
        // SAFETY: these are their types, and a failure leaves null or a C string.
        unsafe {
            let open = c_function!(c"dlopen": fn(*const c_char, c_int) -> *mut c_void);
            let explain = c_function!(c"dlerror": fn() -> *const c_char);
            let handle = open.and_then(|open| NonNull::new(open(name, mode | libc::RTLD_LAZY)));
            handle.map(Self).ok_or_else(|| {
                let reason = explain
                    .map(|explain| explain())
                    .filter(|text| !text.is_null());
                reason.map_or_else(String::new, |text| path_at(text).display().to_string())
            })
        }
    }

    pub fn symbol(self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: this is its type, and the handle is never closed.
        unsafe {
            let find = c_function!(c"dlsym": fn(*mut c_void, *const c_char) -> *mut c_void)?;
            NonNull::new(find(self.0.as_ptr(), name.as_ptr()))
        }
    }
}

/// glibc is asked first, since libSystem says that the host's code is its own.
fn look_up(address: usize) -> Option<libc::Dl_info> {
    let mut found = MaybeUninit::uninit();
    // SAFETY: this is its type. Both only compare the address, and fill the record in if they succeed.
    unsafe {
        let is_known = libc::dladdr(std::ptr::without_provenance(address), found.as_mut_ptr()) != 0
            || c_function!(c"dladdr": fn(usize, *mut libc::Dl_info) -> c_int)?(
                address,
                found.as_mut_ptr(),
            ) != 0;
        is_known.then(|| found.assume_init())
    }
}

/// The file of the image that holds an address, in either format.
pub fn image_holding(address: usize) -> Option<PathBuf> {
    let found = look_up(address).filter(|found| !found.dli_fname.is_null())?;
    // SAFETY: it only reads what the kernel gave the process.
    let first = look_up(unsafe { libc::getauxval(libc::AT_PHDR) } as usize);
    // glibc calls the program by its first argument, which may be anything.
    if !is_mach_o() && first.is_some_and(|first| first.dli_fbase == found.dli_fbase) {
        return Some(executable().into());
    }
    // SAFETY: it is a C string.
    Some(unsafe { path_at(found.dli_fname) }.into())
}

unsafe extern "C-unwind" {
    fn objc_copyImageNames(count: &mut c_uint) -> *mut *const c_char;
    fn objc_copyClassNamesForImage(path: *const c_char, count: &mut c_uint) -> *mut *const c_char;
}

/// # Safety
/// `copy` gives null or a new block with that many C strings.
unsafe fn names_from(copy: impl FnOnce(&mut c_uint) -> *mut *const c_char) -> Vec<CString> {
    let mut count = 0;
    let list = copy(&mut count);
    // SAFETY: the caller's promise.
    unsafe {
        let names = (0..count as usize)
            .map(|index| CStr::from_ptr(*list.add(index)).into())
            .collect();
        libc::free(list.cast());
        names
    }
}

fn image_names() -> Vec<CString> {
    // SAFETY: it is such a function.
    unsafe { names_from(|count| objc_copyImageNames(count)) }
}

/// The files of the images that have Objective-C in them.
pub fn images() -> Vec<PathBuf> {
    image_names()
        .into_iter()
        .map(|name| OsString::from_vec(name.into()).into())
        .collect()
}

/// The classes of a loaded image, by whatever path it was opened.
pub fn class_names_in(file: &Path) -> Vec<CString> {
    let real = file.canonicalize().ok();
    let is_it = |name: &CString| {
        real.is_some()
            && Path::new(OsStr::from_bytes(name.to_bytes()))
                .canonicalize()
                .ok()
                == real
    };
    // SAFETY: it is such a function, and takes a C string.
    let classes = |name: CString| unsafe {
        names_from(|count| objc_copyClassNamesForImage(name.as_ptr(), count))
    };
    image_names()
        .into_iter()
        .find(is_it)
        .map(classes)
        .unwrap_or_default()
}

/// The property list that a tool may have in place of a bundle's `Info.plist`.
pub fn embedded_info() -> Option<&'static [u8]> {
    let mut length = 0;
    // SAFETY: these are their types, and the section stays mapped.
    unsafe {
        let header = c_function!(c"_NSGetMachExecuteHeader": fn() -> usize)?();
        let find = c_function!(c"getsectiondata": fn(usize, *const c_char, *const c_char, &mut usize) -> *const u8)?;
        let start = find(
            header,
            c"__TEXT".as_ptr(),
            c"__info_plist".as_ptr(),
            &mut length,
        );
        (!start.is_null()).then(|| std::slice::from_raw_parts(start, length))
    }
}

/// The return addresses of this thread's frames, from the innermost.
#[inline(always)]
pub fn backtrace() -> Vec<usize> {
    type Walk = unsafe extern "C-unwind" fn(*mut usize, c_int) -> c_int;
    const DEEPEST: usize = 512;
    static WALK: std::sync::OnceLock<Option<Walk>> = std::sync::OnceLock::new();
    let mut addresses = [0; DEEPEST];
    // SAFETY: this is its type, and there is that much room.
    let count = unsafe {
        let walk = WALK
            .get()
            .copied()
            .unwrap_or_else(|| c_function!(c"backtrace": fn(*mut usize, c_int) -> c_int));
        _ = WALK.set(walk);
        walk.map_or(0, |walk| walk(addresses.as_mut_ptr(), DEEPEST as c_int))
    };
    addresses[..count.max(0) as usize].to_vec()
}

/// A line for each address. Libraries read these by column, so a native program gets Darwin's too.
pub fn backtrace_symbols(addresses: &[usize]) -> Vec<String> {
    let text = |name: *const c_char| {
        // SAFETY: `dladdr` gives C strings or null.
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy())
    };
    let describe = |(number, &address): (usize, &usize)| {
        let found = look_up(address);
        let path = found.and_then(|found| text(found.dli_fname));
        let image = path
            .as_deref()
            .and_then(|path| path.rsplit('/').next())
            .unwrap_or("???");
        let symbol = found.and_then(|found| Some((text(found.dli_sname)?, found.dli_saddr.addr())));
        let whole_image = found.map(|found| (image.into(), found.dli_fbase.addr()));
        let (name, start) = symbol.or(whole_image).unwrap_or(("0x0".into(), 0));
        format!(
            "{number:<4}{image:<35} {address:#018x} {name} + {}",
            address.wrapping_sub(start)
        )
    };
    addresses.iter().enumerate().map(describe).collect()
}
