//! Tagged pointers: objects whose whole value is in the pointer.
//!
//! Each tag has one atomic word, and there is no lock.

use objrun_arch::object::tag;

use super::{Id, Object};
use crate::class::Class;
use crate::support::slot::Slot;
use crate::{fatal, options};

pub(crate) static CLASSES: [Slot<Option<Class>>; tag::TABLE_LENGTH] =
    [const { Slot::new(None) }; _];

/// Values are stored as they are.
#[unsafe(no_mangle)]
pub static objc_debug_taggedpointer_obfuscator: usize = 0;

fn slot_for_tag(tag: u16) -> Option<&'static Slot<Option<Class>>> {
    Some(&CLASSES[tag::index_of_tag(tag)?])
}

#[inline]
pub(super) fn class_of(object: Object) -> Option<Class> {
    CLASSES[tag::index_of_pointer(object.address())].get()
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

/// Registers the class and says so, unless tagged pointers are disabled.
#[unsafe(no_mangle)]
pub extern "C" fn objrun_register_tag(tag: u16, class: Class) -> bool {
    let is_allowed = !options::DISABLE_TAGGED_POINTERS.is_on();
    if is_allowed {
        _objc_registerTaggedPointerClass(tag, Some(class.realized()));
    }
    is_allowed
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_getClassForTag(tag: u16) -> Option<Class> {
    slot_for_tag(tag)?.get()
}
