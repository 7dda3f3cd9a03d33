//! Calls that compilers emit in place of common messages. Each sends the message if the class
//! overrides it, or has yet to be initialized.

use super::lifecycle::{alloc, alloc_quickly};
use super::{Id, Object};
use crate::class::{Class, Flags};
use crate::message::lookup;
use crate::selector::{SelRef, known};

#[inline(always)]
fn has_default_core(object: Object) -> bool {
    object.class().has(Flags::DEFAULT_CORE)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc_init(class: Option<Class>) -> Id {
    #[inline(always)]
    fn init(object: Object, class: Class) -> Id {
        if class.has(Flags::DEFAULT_INIT) {
            Some(object)
        } else {
            send_init(object)
        }
    }
    #[inline(never)]
    extern "C-unwind" fn send_init(object: Object) -> Id {
        object.ask(known::INIT)
    }
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn alloc_init_slowly(class: Class) -> Id {
        alloc(class, false).and_then(|object| init(object, object.class()))
    }
    let class = class?;
    alloc_quickly(class).map_or_else(|| alloc_init_slowly(class), |object| init(object, class))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_new(class: Option<Class>) -> Id {
    let receiver = class?.as_object();
    if receiver.class().has(Flags::DEFAULT_CORE | Flags::META) {
        objc_alloc_init(class)
    } else {
        receiver.ask(known::NEW)
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_self(object: Id) -> Id {
    if has_default_core(object?) {
        object
    } else {
        object?.ask(known::SELF)
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_class(object: Id) -> Id {
    let (object, class) = (object?, object?.class());
    match has_default_core(object) {
        true if class.has(Flags::META) => Some(object),
        true => Some(class.as_object()),
        false => object.ask(known::CLASS),
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_isKindOfClass(object: Id, class: Option<Class>) -> bool {
    object.is_some_and(|object| match has_default_core(object) {
        true => class.is_some_and(|class| object.class().inherits_from(class)),
        false => object.ask_whether(known::IS_KIND_OF_CLASS, (class,)),
    })
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_respondsToSelector(object: Id, selector: SelRef) -> bool {
    object.is_some_and(|object| match has_default_core(object) {
        true => lookup::responds(object.class(), selector),
        false => object.ask_whether(known::RESPONDS_TO_SELECTOR, (selector,)),
    })
}
