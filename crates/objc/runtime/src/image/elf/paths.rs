//! Gives a native image's `dlopen` a Mac's `@executable_path`, `@loader_path` and `@rpath`.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::objects::LoadedObject;
use crate::support::ffi::Text;

/// What glibc is to open for `path`, on behalf of the image that holds the address `caller`.
/// `native/wrappers.c` asks this.
#[unsafe(no_mangle)]
extern "C" fn objrun_expand_path(path: Option<Text>, caller: *const c_void) -> Option<Text> {
    let expanded = expand(as_path(path?.as_c_str()), caller)
        .and_then(|path| CString::new(path.into_os_string().into_vec()).ok());
    expanded.map(|path| Text::intern(&path)).or(path)
}

/// The file that a name among an object's needed libraries stands for.
pub(super) fn find_for(name: &Path, client: &LoadedObject) -> Option<PathBuf> {
    match name.strip_prefix("$ORIGIN") {
        Ok(rest) if client.path.is_empty() => {
            Some(std::env::current_exe().ok()?.with_file_name(rest))
        }
        Ok(rest) => Some(as_path(client.path).with_file_name(rest)),
        Err(_) if name.parent() != Some(Path::new("")) => None,
        Err(_) => expand(&Path::new("@rpath").join(name), client.start() as _),
    }
}

fn expand(path: &Path, caller: *const c_void) -> Option<PathBuf> {
    let mut parts = path.iter();
    let (prefix, rest) = (parts.next()?, parts.as_path());
    match prefix.as_bytes() {
        b"@executable_path" => Some(std::env::current_exe().ok()?.parent()?.join(rest)),
        b"@loader_path" => Some(Path::new("$ORIGIN").join(rest)),
        b"@rpath" => (search_path(caller)?.iter())
            .map(|folder| folder.join(rest))
            .find(|candidate| candidate.is_file()),
        _ => None,
    }
}

/// The folders in which glibc looks for an image's libraries. Its run paths come first, and then
/// those of the images that loaded it.
fn search_path(inside_image: *const c_void) -> Option<Vec<PathBuf>> {
    const RTLD_DL_LINKMAP: c_int = 2;
    /// The header of a `Dl_serinfo`. Entries follow it, and then their names.
    #[repr(C)]
    #[derive(Clone, Copy, Default)]
    struct Header {
        size: usize,
        count: c_uint,
    }
    #[repr(C)]
    struct Entry {
        name: *const c_char,
        flags: c_uint,
    }

    let (mut image, mut header) = (std::ptr::null_mut(), Header::default());
    // SAFETY: as dlinfo(3) has it, the buffer is of the size that the first request gave, and starts
    // with that answer. An image's link map is its handle.
    unsafe {
        let mut symbol = std::mem::zeroed();
        (libc::dladdr1(inside_image, &mut symbol, &mut image, RTLD_DL_LINKMAP) != 0)
            .then_some(())?;
        (libc::dlinfo(image, libc::RTLD_DI_SERINFOSIZE, (&raw mut header).cast()) == 0)
            .then_some(())?;
        let mut buffer = vec![header; header.size.div_ceil(size_of::<Header>())];
        (libc::dlinfo(image, libc::RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) == 0)
            .then_some(())?;
        let first = buffer.as_ptr().add(1).cast::<Entry>();
        let entries = std::slice::from_raw_parts(first, header.count as usize).iter();
        Some(
            entries
                .map(|entry| as_path(CStr::from_ptr(entry.name)).into())
                .collect(),
        )
    }
}

fn as_path(text: &CStr) -> &Path {
    OsStr::from_bytes(text.to_bytes()).as_ref()
}
