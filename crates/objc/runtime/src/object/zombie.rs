//! Dead objects, which get a class with no methods so that a late use stops the program.
//!
//! Usually that class is [`FREED`], and lasts until the memory is used again. With
//! `OBJC_DEBUG_ZOMBIES` the memory is kept, and the class is named for the one that the object had.
//! Making such a zombie takes the runtime lock.

use std::ffi::CString;
use std::fmt::Display;

use super::{Id, Object};
use crate::builtin::{class_ro, metaclass, metaclass_ro};
use crate::class::{Class, RawClass, pair, registry};
use crate::metadata::{ClassRo, MethodList};
use crate::selector::Sel;
use crate::support::ffi::Text;
use crate::{fatal, state};

/// The class of every freed block. It has no methods and no defaults, so each use takes a slow path.
pub(crate) const FREED: Class = Class(&CLASS);

static CLASS: RawClass = RawClass::new(Some(Class(&METACLASS)), None, &RO);
static METACLASS: RawClass = metaclass(&META_RO);
static RO: ClassRo = class_ro(c"_FreedObject", size_of::<Class>(), MethodList::EMPTY);
static META_RO: ClassRo = metaclass_ro(c"_FreedObject", MethodList::EMPTY);

pub(crate) const ADVICE: &str = "To learn its class, run with OBJC_DEBUG_ZOMBIES=YES.";

#[inline(always)]
pub(crate) fn is_freed(object: Object) -> bool {
    object.class_if_any() == Some(FREED)
}

/// `what` names the use, and ends in a preposition.
#[inline(always)]
pub(crate) fn stop_if_freed(object: Object, what: impl Display) {
    if is_freed(object) {
        fatal!("{what} freed object {object:p}. {ADVICE}");
    }
}

#[inline(always)]
pub fn stop_if_sent_to_freed(receiver: Id, selector: Sel) {
    if let Some(receiver) = receiver {
        stop_if_freed(receiver, format_args!("message '{selector}' sent to"));
    }
}

/// A zombie's class is named for the class that it had.
const PREFIX: &[u8] = b"_NSZombie_";

pub fn turn_into_zombie(object: Object) {
    let name = CString::new([PREFIX, object.class().name().bytes()].concat())
        .expect("C strings have no NUL inside");
    let name = Text::intern(&name);
    let runtime = &mut *state::lock();
    object.set_class(registry::class_named(name).unwrap_or_else(|| {
        let class = pair::allocate_pair(runtime, None, name, 0);
        pair::register_pair(runtime, class);
        class
    }));
}

pub(crate) fn stop_if_zombie(receiver: Object, selector: Text) {
    if let Some(class) = receiver.class().name().bytes().strip_prefix(PREFIX) {
        let class = String::from_utf8_lossy(class);
        fatal!("*** -[{class} {selector}]: message sent to deallocated instance {receiver:p}");
    }
}
