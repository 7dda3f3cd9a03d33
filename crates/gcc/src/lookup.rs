//! What a message from GCC's code needs besides a probe: a method that is not cached, forwarding,
//! and the class of a name.
//!
//! Hits take no lock. [`CLASSES`] is written under the runtime lock.

use objrun_runtime::class::Flags;
use objrun_runtime::message::{forward, lookup};
use objrun_runtime::object::zombie;
use objrun_runtime::support::maps::hash_address;
use objrun_runtime::support::slot::Slot;
use objrun_runtime::{Class, Id, Imp, Object, SelRef, Text, imp, state};

use crate::{crossing, encoding, images, variants};

/// A library sets one of these to supply the function for a message that no method answers.
#[unsafe(no_mangle)]
pub static __objc_msg_forward2: Slot<Option<extern "C-unwind" fn(Id, SelRef) -> Option<Imp>>> =
    Slot::new(None);
#[unsafe(no_mangle)]
static __objc_msg_forward: Slot<Option<extern "C-unwind" fn(SelRef) -> Option<Imp>>> =
    Slot::new(None);

/// What GCC's code should call for this message: the method, or something that forwards.
#[inline(always)]
pub fn implementation(receiver: Id, class: Class, selector: SelRef) -> Imp {
    let cached = |name| Some(crossing::entry(class, name, lookup::cached(class, name)?));
    (selector.registered().and_then(cached)).unwrap_or_else(|| search(receiver, class, selector))
}

#[inline(never)]
pub(crate) extern "C-unwind" fn search(receiver: Id, class: Class, selector: SelRef) -> Imp {
    let Some(name) = selector.get() else {
        return forward::forwarding_imp();
    };
    zombie::stop_if_sent_to_freed(receiver, name);
    if let Some(found) = lookup::implementation(class, name) {
        return crossing::entry(class, name, found);
    }
    let hooked =
        (!crossing::names_forwarding_target(class)).then(|| from_hooks(receiver, selector));
    hooked.flatten().unwrap_or_else(|| {
        let types = selector.alias().and_then(|alias| alias.types);
        match types.is_some_and(|types| encoding::call::returns_in_memory(types.bytes())) {
            true => imp!(forward::_objc_msgForward_stret),
            false => forward::forwarding_imp(),
        }
    })
}

pub fn from_hooks(receiver: Id, selector: SelRef) -> Option<Imp> {
    (__objc_msg_forward2.get())
        .and_then(|hook| hook(receiver, selector))
        .or_else(|| __objc_msg_forward.get()?(selector))
}

/// Lets the hooks forward the messages of other code too.
pub(crate) fn serve_forwarding() {
    let hook = |receiver: Object, selector| from_hooks(Some(receiver), SelRef::from(selector));
    objrun_runtime::Supplier::Invocations(hook).register();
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
    let (class, address) = (variants::required_class(name), name.as_ptr().addr());
    let runtime = state::lock();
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
    variants::class(name)
}
