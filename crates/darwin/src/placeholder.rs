//! Placeholders for the classes of absent frameworks, so that an app's own subclasses can load.
//!
//! A placeholder is a subclass of NSObject, laid out as a compiler would, and listed in no image.
//! Subclasses and categories work. Making an instance of the placeholder itself, or sending a
//! message that only the real class could answer, stops the program.
//!
//! The one lock is a leaf.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::ptr::null;
use std::sync::{Mutex, PoisonError};

use objrun_exports::Address;
use objrun_loader::Lacking;

use crate::catalogue::runtime_symbol;
use crate::stand_in::Use;

const RO_META: u32 = 1;

#[repr(C)]
struct Class {
    isa: *const (),
    superclass: *const (),
    cache: *const (),
    vtable: *const (),
    data: *mut ReadOnly,
}

/// `class_ro_t`.
#[repr(C)]
struct ReadOnly {
    flags: u32,
    instance_start: u32,
    instance_size: u32,
    /// A metaclass has no ivars, and keeps its class here.
    ivar_layout: *const (),
    name: *const c_char,
    methods: *const MethodList,
    protocols_ivars_and_properties: [*const (); 4],
}

#[repr(C)]
struct MethodList {
    entry_size: u32,
    count: u32,
    methods: [Method; 2],
}

#[repr(C)]
struct Method {
    name: *const c_char,
    types: *const c_char,
    implementation: *const (),
}

/// The addresses of a placeholder and its metaclass.
struct Pair {
    class: usize,
    metaclass: usize,
    first_use: Use,
}

static PAIRS: Mutex<BTreeMap<CString, Pair>> = Mutex::new(BTreeMap::new());

/// The placeholder, if the symbol is a class or a metaclass.
pub fn class_for(lacking: Lacking) -> Option<Address> {
    let class = lacking.symbol.strip_prefix(b"_OBJC_CLASS_$_");
    let name =
        CString::new(class.or_else(|| lacking.symbol.strip_prefix(b"_OBJC_METACLASS_$_"))?).ok()?;
    let [root, root_metaclass, cache] = [
        "OBJC_CLASS_$_NSObject",
        "OBJC_METACLASS_$_NSObject",
        "_objc_empty_cache",
    ]
    .map(|name| runtime_symbol(name).map(|address| address.as_ptr().cast_const()));
    let (root, root_metaclass, cache) = (root?, root_metaclass?, cache?);
    let mut pairs = PAIRS.lock().unwrap_or_else(PoisonError::into_inner);
    // The map never drops a key, so the name's bytes last.
    let pair = pairs.entry(name).or_insert_with_key(|name| {
        let make = |isa, superclass, flags, size| {
            leak(Class {
                isa,
                superclass,
                cache,
                vtable: null(),
                data: read_only(name, flags, size),
            })
        };
        let metaclass = make(root_metaclass, root_metaclass, RO_META, size_of::<Class>());
        let class = make(
            metaclass.cast_const().cast(),
            root,
            0,
            size_of::<*const ()>(),
        );
        // SAFETY: both were just made, and nothing else has their addresses.
        unsafe { (*(*metaclass).data).ivar_layout = class.cast() };
        Pair {
            class: class as usize,
            metaclass: metaclass as usize,
            first_use: Use::of(lacking),
        }
    });
    Address::new(if class.is_some() {
        pair.class
    } else {
        pair.metaclass
    } as *mut ())
}

fn read_only(name: &CStr, flags: u32, size: usize) -> *mut ReadOnly {
    let method = |name: &CStr, types: &CStr, implementation| Method {
        name: name.as_ptr(),
        types: types.as_ptr(),
        implementation,
    };
    let methods = [
        method(
            c"forwardingTargetForSelector:",
            c"@24@0:8:16",
            unanswered as *const (),
        ),
        method(c"init", c"@16@0:8", init as *const ()),
    ];
    let count = if flags == RO_META { 1 } else { 2 };
    leak(ReadOnly {
        flags,
        instance_start: size as u32,
        instance_size: size as u32,
        ivar_layout: null(),
        name: name.as_ptr(),
        methods: leak(MethodList {
            entry_size: size_of::<Method>() as u32,
            count,
            methods,
        }),
        protocols_ivars_and_properties: [null(); 4],
    })
}

fn leak<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

/// Calls one of the runtime's functions from an object, a class or a selector to a pointer.
fn ask(function: &str, argument: usize) -> usize {
    let function = runtime_symbol(function).expect("the runtime exports it");
    // SAFETY: each caller names a function of this type, and passes what it takes.
    unsafe {
        std::mem::transmute::<Address, extern "C-unwind" fn(usize) -> usize>(function)(argument)
    }
}

/// Stops the program if one of `classes` is a placeholder.
fn stop_at(classes: &[usize], selector: usize) {
    // SAFETY: the runtime keeps a selector's name for good.
    let selector =
        unsafe { CStr::from_ptr(ask("sel_getName", selector) as *const c_char) }.to_string_lossy();
    let pairs = PAIRS.lock().unwrap_or_else(PoisonError::into_inner);
    for class in classes {
        if let Some((name, pair)) = pairs
            .iter()
            .find(|(_, pair)| [pair.class, pair.metaclass].contains(class))
        {
            let mut used = pair.first_use.clone();
            used.symbol = format!(
                "{}[{} {selector}]",
                if *class == pair.class { '-' } else { '+' },
                name.to_string_lossy()
            );
            used.stop();
        }
    }
}

extern "C-unwind" fn init(receiver: usize, selector: usize) -> usize {
    stop_at(&[ask("object_getClass", receiver)], selector);
    receiver
}

extern "C-unwind" fn unanswered(receiver: usize, _: usize, selector: usize) -> usize {
    let ancestry = std::iter::successors(Some(ask("object_getClass", receiver)), |&class| {
        Some(ask("class_getSuperclass", class)).filter(|&class| class != 0)
    });
    stop_at(&ancestry.collect::<Vec<_>>(), selector);
    0
}
