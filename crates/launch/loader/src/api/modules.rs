//! The calls of `<mach-o/dyld.h>` that came before `dlopen` and `dlsym`.
//!
//! A module is an image's header. Symbols are spelled with their leading underscore.

#![allow(non_snake_case)]

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};

use objrun_locks::{Mutex, Rank};
use objrun_plan::{ImageId, Scope, Wanted};

use super::{Text, with_caller};
use crate::error::Error;
use crate::link_errors::{Out, handling, reporting};
use crate::lock::LoadLock;
use crate::open::{Mode, open};
use crate::process::{Process, current};
use crate::system::preserving_errno;
use crate::unload::close;

with_caller!(NSAddImage => add_image_from);

const RETURN_ON_ERROR: u32 = 0x1;

/// The other two options ask for what is always so: the search paths apply, and a library that is
/// loaded answers to its install name.
extern "C-unwind" fn add_image_from(path: Text, options: u32, caller: u64) -> u64 {
    const ONLY_IF_LOADED: u32 = 0x4;
    let mode = Mode {
        only_if_loaded: options & ONLY_IF_LOADED != 0,
        keep: true,
        ..Mode::default()
    };
    let wanted = Wanted::Named(path.path().unwrap_or("".as_ref()));
    let add = || open(wanted.clone(), mode, caller);
    match options & (RETURN_ON_ERROR | ONLY_IF_LOADED) {
        0 => handling("NSAddImage", path, add),
        _ => reporting(path, add).unwrap_or(0),
    }
}

extern "C-unwind" fn NSAddLibrary(path: Text) -> bool {
    add_image_from(path, RETURN_ON_ERROR, 0) != 0
}

extern "C-unwind" fn NSUnLinkModule(module: u64, options: u32) -> bool {
    const KEEP_MEMORY_MAPPED: u32 = 0x1;
    if options & KEEP_MEMORY_MAPPED != 0 {
        std::mem::forget(current().image_with_header(module).cloned());
    }
    preserving_errno(|| close(module)).is_ok()
}

extern "C" fn NSNameOfModule(module: u64) -> *const c_char {
    (current().image_with_header(module)).map_or(std::ptr::null(), |image| image.path.as_ptr())
}

/// An `NSSymbol`. No call frees one, so equal ones are shared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Symbol {
    address: u64,
    module: u64,
    name: CString,
}

impl Symbol {
    /// In one image and what it re-exports, or else everywhere.
    fn find(module: Option<u64>, name: Text) -> Option<Symbol> {
        let process = current();
        let scope = match module {
            Some(header) => Scope::Only(process.image_with_header(header)?.id),
            None => Scope::Everywhere {
                caller: ImageId::ROOT,
            },
        };
        let bytes = name.get()?.to_bytes();
        let found = reporting(name, || {
            (process.find_symbol(scope, bytes, None)).map_err(|_| not_found(&process, scope, name))
        });
        let (address, image) = found.ok()?;
        Some(Symbol {
            address,
            module: (image.and_then(|id| process.get(id))).map_or(0, |image| image.header),
            name: CString::new(bytes).ok()?,
        })
    }

    fn keep(self) -> &'static Symbol {
        static KEPT: Mutex<BTreeSet<&Symbol>> = Mutex::new(Rank::Leaf, BTreeSet::new());
        // So that no `fork` finds the set locked.
        let _lock = LoadLock::acquire();
        let mut kept = KEPT.lock();
        kept.get(&self).copied().unwrap_or_else(|| {
            let new = &*Box::leak(Box::new(self));
            kept.insert(new);
            new
        })
    }
}

fn not_found(process: &Process, scope: Scope, name: Text) -> Error {
    Error::SymbolNotFound {
        symbol: name.to_string(),
        client: process.executable().path().into(),
        expected_in: match scope {
            Scope::Only(image) => process[image].path().into(),
            _ => "flat namespace".into(),
        },
    }
}

extern "C-unwind" fn NSLookupSymbolInImage(image: u64, name: Text) -> Option<&'static Symbol> {
    Symbol::find(Some(image), name).map(Symbol::keep)
}

extern "C-unwind" fn NSLookupAndBindSymbol(name: Text) -> Option<&'static Symbol> {
    Symbol::find(None, name).map(Symbol::keep)
}

extern "C-unwind" fn NSIsSymbolNameDefinedInImage(image: u64, name: Text) -> bool {
    Symbol::find(Some(image), name).is_some()
}

extern "C-unwind" fn NSIsSymbolNameDefined(name: Text) -> bool {
    Symbol::find(None, name).is_some()
}

extern "C" fn NSAddressOfSymbol(symbol: Option<&Symbol>) -> u64 {
    symbol.map_or(0, |symbol| symbol.address)
}

extern "C" fn NSModuleForSymbol(symbol: Option<&Symbol>) -> u64 {
    symbol.map_or(0, |symbol| symbol.module)
}

extern "C" fn NSNameOfSymbol(symbol: Option<&Symbol>) -> *const c_char {
    symbol.map_or(std::ptr::null(), |symbol| symbol.name.as_ptr())
}

extern "C-unwind" fn _dyld_lookup_and_bind(name: Text, address: Out<u64>, module: Out<u64>) {
    let symbol = Symbol::find(None, name);
    address.map(|it| it.write(NSAddressOfSymbol(symbol.as_ref())));
    module.map(|it| it.write(NSModuleForSymbol(symbol.as_ref())));
}

extern "C-unwind" fn _dyld_lookup_and_bind_with_hint(
    name: Text,
    _library: Text,
    address: Out<u64>,
    module: Out<u64>,
) {
    _dyld_lookup_and_bind(name, address, module);
}

extern "C" fn _dyld_present() -> bool {
    true
}

objrun_exports::exports! {
    own: [
        NSAddImage, NSAddLibrary, NSUnLinkModule, NSNameOfModule,
        NSLookupSymbolInImage, NSLookupAndBindSymbol, NSIsSymbolNameDefinedInImage,
        NSIsSymbolNameDefined, NSAddressOfSymbol, NSModuleForSymbol, NSNameOfSymbol,
        _dyld_lookup_and_bind, _dyld_lookup_and_bind_with_hint, _dyld_present,
    ],
    named: [
        "NSAddLibraryWithSearching" => NSAddLibrary,
        "NSLibraryNameForModule" => NSNameOfModule,
        "NSLookupSymbolInModule" => NSLookupSymbolInImage,
        // A hint only says where to look first.
        "NSLookupAndBindSymbolWithHint" => NSLookupAndBindSymbol,
        "NSIsSymbolNameDefinedWithHint" => NSIsSymbolNameDefined,
    ],
}
