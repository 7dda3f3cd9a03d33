//! What a message from GCC's code needs besides a probe: a method that is not cached, and forwarding.
//!
//! Hits take no lock.

use objrun_runtime::internals::{
    Slot, cached_imp, forwarding_imp, forwarding_imp_for, own_imp, stop_if_sent_to_freed,
};
use objrun_runtime::{Class, Id, Imp, Object, Sel, SelRef};

use crate::thunks;

/// A library sets one of these to supply the function for a message that no method answers.
#[unsafe(no_mangle)]
pub static __objc_msg_forward2: Slot<Option<extern "C-unwind" fn(Id, SelRef) -> Option<Imp>>> =
    Slot::new(None);
#[unsafe(no_mangle)]
static __objc_msg_forward: Slot<Option<extern "C-unwind" fn(SelRef) -> Option<Imp>>> =
    Slot::new(None);

/// All that the assembly of `objc_msg_lookup` reaches.
#[repr(C)]
pub(crate) struct Words {
    pub direct: &'static [Slot<usize>; 2],
    pub routed_entry: extern "C" fn(Class, Sel, Imp) -> Imp,
    pub search: extern "C-unwind" fn(Id, Class, SelRef) -> Imp,
    pub of_tagged: extern "C-unwind" fn(Object, SelRef) -> Imp,
}

pub(crate) static WORDS: Words = Words {
    direct: &thunks::DIRECT,
    routed_entry: thunks::routed_entry,
    search,
    of_tagged,
};

extern "C-unwind" fn of_tagged(receiver: Object, selector: SelRef) -> Imp {
    implementation(Some(receiver), receiver.class(), selector)
}

/// What GCC's code should call for this message: the method, or something that forwards.
#[inline(always)]
pub fn implementation(receiver: Id, class: Class, selector: SelRef) -> Imp {
    let cached = |name| Some(thunks::entry(class, name, cached_imp(class, name)?));
    (selector.registered().and_then(cached)).unwrap_or_else(|| search(receiver, class, selector))
}

#[inline(never)]
extern "C-unwind" fn search(receiver: Id, class: Class, selector: SelRef) -> Imp {
    let Some(name) = selector.get() else {
        return forwarding_imp();
    };
    stop_if_sent_to_freed(receiver, name);
    if let Some(found) = own_imp(class, name) {
        return thunks::entry(class, name, found);
    }
    let hooked = (!thunks::names_forwarding_target(class)).then(|| from_hooks(receiver, selector));
    hooked.flatten().unwrap_or_else(|| {
        let types = selector.alias().and_then(|alias| alias.types);
        types.map_or_else(forwarding_imp, |types| forwarding_imp_for(types.bytes()))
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
