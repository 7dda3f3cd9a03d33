//! Classes by name, as GCC's code asks for them.
//!
//! Hits take no lock. [`CLASSES`] is written under the runtime lock.

use objrun_runtime::ffi::objc_lookUpClass;
use objrun_runtime::internals::{Flags, Slot, hash_address, lock_runtime};
use objrun_runtime::{Class, Text, fatal};

use crate::images;

type UnknownClassHandler = extern "C-unwind" fn(Text) -> Option<Class>;

static UNKNOWN_CLASS_HANDLER: Slot<Option<UnknownClassHandler>> = Slot::new(None);

#[unsafe(no_mangle)]
extern "C" fn objc_setGetUnknownClassHandler(
    handler: Option<UnknownClassHandler>,
) -> Option<UnknownClassHandler> {
    UNKNOWN_CLASS_HANDLER.replace(handler)
}

pub(crate) extern "C-unwind" fn class(name: Option<Text>) -> Option<Class> {
    objc_lookUpClass(name).or_else(|| UNKNOWN_CLASS_HANDLER.get()?(name?))
}

pub(crate) extern "C-unwind" fn metaclass(name: Option<Text>) -> Option<Class> {
    class(name).map(Class::metaclass)
}

pub(crate) extern "C-unwind" fn required_class(name: Text) -> Class {
    class(Some(name)).unwrap_or_else(|| fatal!("cannot find class {name}"))
}

/// A class, by the address of a literal that names it. An entry is written once, class first.
struct Named {
    name: Slot<usize>,
    class: Slot<Option<Class>>,
}

const PROBES: usize = 16;

static CLASSES: [Named; 4096] = [const {
    Named {
        name: Slot::new(0),
        class: Slot::new(None),
    }
}; _];

#[inline(always)]
fn places(name: Text) -> impl Iterator<Item = &'static Named> {
    let first = hash_address(name.as_ptr().addr()) as usize;
    (0..PROBES).map(move |step| &CLASSES[first.wrapping_add(step) % CLASSES.len()])
}

#[inline(always)]
fn is_for(entry: &Named, name: Text) -> bool {
    entry.name.get() == name.as_ptr().addr()
}

/// GCC calls this for every message to a class.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_class(name: Text) -> Option<Class> {
    match places(name).next() {
        Some(entry) if is_for(entry, name) => entry.class.get(),
        _ => class_after_collision(name),
    }
}

#[inline(never)]
extern "C-unwind" fn class_after_collision(name: Text) -> Option<Class> {
    let mut taken = places(name).take_while(|entry| entry.name.get() != 0);
    if let Some(entry) = taken.find(|entry| is_for(entry, name)) {
        return entry.class.get();
    }
    let (class, address) = (required_class(name), name.as_ptr().addr());
    let runtime = lock_runtime();
    // Only a name that cannot change is remembered, for a class that cannot be disposed of.
    let is_literal = images::containing(&runtime, address)
        .and_then(|image| image.segment_at(address))
        .is_some_and(|segment| segment.protection & libc::PROT_WRITE == 0);
    if is_literal
        && !class.has(Flags::ALLOCATED)
        && let Some(free) = places(name).find(|entry| entry.name.get() == 0)
    {
        free.class.set(Some(class));
        free.name.set(address);
    }
    Some(class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_meta_class(name: Text) -> Option<Class> {
    objc_get_class(name).map(Class::metaclass)
}

/// For a weakly linked class.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookup_class(name: Option<Text>) -> Option<Class> {
    class(name)
}
