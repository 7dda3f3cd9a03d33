//! Opens the libraries that a native image linked with `-weak_library`, and binds it to those found.
//!
//! glibc does not know of them, and has left the image's imports from them null. This runs before the
//! image is read, and under no lock of ours, since it calls `dlopen`. A weak library's own constructor
//! comes back here, and then finds that library open.

use std::ffi::{CString, OsStr};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use super::objects::LoadedObject;
use super::{Nodes, Note, describe, paths};
use crate::image::Sections;
use crate::support::slot::Slot;
use crate::support::sync::Rank;

/// Returns whether any of the objects is new and has weak libraries.
pub(super) fn open_and_bind(objects: &[LoadedObject]) -> bool {
    let is_new = |note| Nodes::with(|nodes| nodes.find(note).is_none());
    let clients = objects.iter().filter(|object| {
        object.weakly_needed().next().is_some() && Note::of(object).is_some_and(is_new)
    });
    let clients: Vec<_> = clients.collect();
    Rank::GlibcLoader.check();
    for client in &clients {
        client.weakly_needed().for_each(|name| open(name, client));
    }
    clients.iter().for_each(|client| bind(client));
    if !clients.is_empty() {
        // SAFETY: this only clears the thread's record of what was absent.
        unsafe { libc::dlerror() };
    }
    !clients.is_empty()
}

/// Looks where glibc would for a library that `client` needs. The library is never closed.
fn open(name: &[u8], client: &LoadedObject) {
    let name = Path::new(OsStr::from_bytes(name));
    let path = paths::find_for(name, client).unwrap_or(name.into());
    if let Ok(path) = CString::new(path.into_os_string().into_vec()) {
        // SAFETY: the path is a C string.
        unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_GLOBAL) };
    }
}

/// Does again each relocation that came to nothing. A call that is bound lazily needs none.
fn bind(client: &LoadedObject) {
    let image = describe(client, Sections::default());
    for import in client.imports().filter(|import| import.is_weak) {
        // SAFETY: a relocation that names a symbol fills one word, and the name is a C string.
        let (slot, address) = unsafe {
            let slot = &*(import.slot as *const Slot<usize>);
            (slot, libc::dlsym(libc::RTLD_DEFAULT, import.name.as_ptr()))
        };
        if slot.get() == import.addend && !address.is_null() {
            let value = address.addr().wrapping_add(import.addend);
            image.patch(std::slice::from_ref(slot), || slot.set(value));
        }
    }
}
