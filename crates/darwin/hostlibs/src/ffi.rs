//! libffi. The one lock is a leaf.

use std::collections::BTreeMap;
use std::ffi::CStr;

use objrun_locks::{Mutex, Rank};

use crate::{HostLibrary, host};

const HOST: &CStr = c"libffi.so.8";

pub const LIBRARY: HostLibrary = HostLibrary::new("/usr/lib/libffi.dylib", "libffi8", &[HOST])
    .replacing(&EXPORTS)
    .with_variadic(crate::variadic::FFI);

/// The host's `ffi_closure` is longer, by the `endbr64` in its trampoline and padding. So its fields
/// are where Darwin's would be in one that began this much later.
const LONGER: usize = 8;

/// The closures that are allocated, by their own address and by that of their code.
struct Closures {
    code_of: BTreeMap<usize, usize>,
    by_code: BTreeMap<usize, usize>,
}

static CLOSURES: Mutex<Closures> = Mutex::new(
    Rank::Leaf,
    Closures {
        code_of: BTreeMap::new(),
        by_code: BTreeMap::new(),
    },
);

extern "C" fn ffi_closure_alloc(size: usize, code: Option<&mut usize>) -> usize {
    let Some(code) = code else { return 0 };
    let place = std::ptr::from_mut(code).expose_provenance();
    let closure = host!(HOST, ffi_closure_alloc(size.saturating_add(LONGER), place));
    if closure != 0 {
        let mut closures = CLOSURES.lock();
        closures.code_of.insert(closure, *code);
        closures.by_code.insert(*code, closure);
    }
    closure
}

/// Its callers read the closure's fields, and then free it.
extern "C" fn ffi_find_closure_for_code_np(code: usize) -> usize {
    (CLOSURES.lock().by_code.get(&code)).map_or(0, |closure| closure + LONGER)
}

extern "C" fn ffi_closure_free(given: usize) {
    let mut closures = CLOSURES.lock();
    let found = [given, given.wrapping_sub(LONGER)]
        .into_iter()
        .find_map(|closure| closures.code_of.remove_entry(&closure));
    let Some((closure, code)) = found else { return };
    closures.by_code.remove(&code);
    drop(closures);
    host!(HOST, ffi_closure_free(closure));
}

objrun_exports::exports! {
    own: [ffi_closure_alloc, ffi_find_closure_for_code_np, ffi_closure_free],
}
