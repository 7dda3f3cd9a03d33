//! Tagged pointers: objects whose whole value is in the pointer.
//!
//! Bit 0 is set. Bits 1 to 3 are the tag or, if all are set, bits 4 to 11 are the tag less 8.
//!
//! Each tag has one atomic word, and there is no lock.

use super::{Id, Object};
use crate::class::Class;
use crate::support::slot::Slot;
use crate::{fatal, options};

/// Indexed by a pointer's tag bits as they stand, so that a send needs one load.
pub(crate) static CLASSES: [Slot<Option<Class>>; 1 << 11] = [const { Slot::new(None) }; _];

/// Values are stored as they are.
#[unsafe(no_mangle)]
pub static objc_debug_taggedpointer_obfuscator: usize = 0;

const EXTENDED: usize = 7;

fn slot_for_tag(tag: u16) -> Option<&'static Slot<Option<Class>>> {
    match usize::from(tag) {
        tag @ ..EXTENDED => CLASSES.get(tag),
        tag => CLASSES.get(tag.checked_sub(8)? << 3 | EXTENDED),
    }
}

#[inline]
pub(super) fn class_of(object: Object) -> Option<Class> {
    let bits = object.address() >> 1;
    CLASSES[if bits & EXTENDED == EXTENDED {
        bits % CLASSES.len()
    } else {
        bits & EXTENDED
    }]
    .get()
}

#[cold]
pub(crate) fn unregistered(receiver: Id) -> ! {
    fatal!(
        "no class is registered for the tagged pointer {:#x}",
        receiver.map_or(0, Object::address)
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_registerTaggedPointerClass(tag: u16, class: Option<Class>) {
    crate::launch::start();
    if options::DISABLE_TAGGED_POINTERS.is_on() {
        fatal!("tagged pointers are disabled");
    }
    let slot = slot_for_tag(tag).unwrap_or_else(|| fatal!("tag index {tag} is invalid"));
    crate::debugger::publish_tag(tag, class);
    if let (Some(old), Some(new)) = (slot.replace(class), class)
        && old != new
    {
        fatal!(
            "tag index {tag} used for two different classes (was {old:p} {old}, now {new:p} {new})"
        );
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_getClassForTag(tag: u16) -> Option<Class> {
    slot_for_tag(tag)?.get()
}
