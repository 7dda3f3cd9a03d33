//! Zeroing weak references: what the compiler calls, and what a class may say about them.
//!
//! [`weak_table`] has the variables, and the locking.

use super::count::{self, WEAKLY_REFERENCED};
use super::weak_scan::Store;
use super::weak_table::{self, Variable, mortal, scan, with_referent};
use super::{Id, Object, arc, zombie};
use crate::class::Flags;
use crate::class::initialize::initialize_class;
use crate::fatal;
use crate::message::lookup;
use crate::selector::known;

/// Registers `variable` as about to point to `object`. Returns what it should then hold.
#[inline(always)]
fn register(variable: &Variable, object: Id, or_nil: bool) -> Id {
    #[cold]
    fn allows_weak_reference(object: Object) -> bool {
        zombie::stop_if_freed(object, "weak reference formed to");
        // A load may message the object under a stripe, where `+initialize` must not run.
        initialize_class(object.class());
        let allowed = !lookup::responds(object.class(), known::ALLOWS_WEAK_REFERENCE)
            || object.ask_whether(known::ALLOWS_WEAK_REFERENCE, ());
        if allowed && !object.class().has(Flags::DEFAULT_COUNTING) {
            object.tell_own_counter(known::SET_WEAKLY_REFERENCED);
        }
        allowed
    }
    #[cold]
    fn refuse(object: Object) -> ! {
        fatal!(
            "Cannot form weak reference to instance ({object:p}) of class {}. It is possible that this object \
             was over-released, or is in the process of deallocation.",
            object.class()
        )
    }
    let Some(referent) = mortal(object) else {
        return object;
    };
    let allowed = referent.class().has(Flags::DEFAULT_COUNTING) || allows_weak_reference(referent);
    if !allowed || !count::mark(referent, WEAKLY_REFERENCED) {
        return if or_nil { None } else { refuse(referent) };
    }
    weak_table::add(referent, variable);
    object
}

#[inline(always)]
fn init(variable: &Variable, object: Id, or_nil: bool) -> Id {
    let _store = Store::begin(scan);
    let object = register(variable, object, or_nil);
    variable.set(object);
    object
}

#[inline(always)]
fn store(variable: &Variable, object: Id, or_nil: bool) -> Id {
    let _store = Store::begin(scan);
    let object = register(variable, object, or_nil);
    weak_table::assign(variable, object);
    object
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadWeakRetained(variable: &Variable) -> Id {
    /// `None` if the class must first be initialized, with no stripe held.
    #[cold]
    fn try_retain_by_message(object: Object) -> Option<bool> {
        let class = object.class();
        if !crate::class::initialize::is_ready(class) {
            return None;
        }
        if lookup::responds(class, known::RETAIN_WEAK_REFERENCE) {
            return Some(object.ask_whether(known::RETAIN_WEAK_REFERENCE, ()));
        }
        Some(!count::is_deallocating(object) && object.ask(known::RETAIN).is_some())
    }
    loop {
        let outcome = with_referent(variable, |_, object| {
            let class = object.class();
            let retained = match class.has(Flags::DEFAULT_COUNTING) {
                true => class.has(Flags::META) || count::try_retain(object),
                false => try_retain_by_message(object).ok_or(class)?,
            };
            Ok(retained.then_some(object))
        });
        match outcome {
            Ok(Ok(object)) | Err(object) => return object,
            Ok(Err(class)) => initialize_class(class),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadWeak(variable: &Variable) -> Id {
    arc::autorelease(objc_loadWeakRetained(variable))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_initWeak(variable: &Variable, object: Id) -> Id {
    init(variable, object, false)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_initWeakOrNil(variable: &Variable, object: Id) -> Id {
    init(variable, object, true)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeWeak(variable: &Variable, object: Id) -> Id {
    store(variable, object, false)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeWeakOrNil(variable: &Variable, object: Id) -> Id {
    store(variable, object, true)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_destroyWeak(variable: &Variable) {
    weak_table::clear(variable);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyWeak(to: &Variable, from: &Variable) {
    let object = objc_loadWeakRetained(from);
    init(to, object, true);
    arc::release(object);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_moveWeak(to: &Variable, from: &Variable) {
    objc_copyWeak(to, from);
    objc_destroyWeak(from);
    from.set(None);
}
