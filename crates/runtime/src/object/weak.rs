//! Zeroing weak references.
//!
//! Each weakly referenced object has a set of the variables that point to it, under its stripe of
//! [`TABLES`]. A variable that holds an object changes only under that object's stripe. So whoever
//! holds the stripe and still finds the object there knows that its memory is not yet freed, and
//! may try to retain it. No path holds two stripes.

use super::count::{self, WEAKLY_REFERENCED};
use super::weak_scan::Store;
use super::{Id, Object, arc, zombie};
use crate::class::Flags;
use crate::class::initialize::initialize_class;
use crate::message::lookup;
use crate::selector::known;
use crate::support::maps::{AddressMap, SmallMap, remove_and_trim};
use crate::support::slot::Slot;
use crate::support::spin::{SpinGuard, Striped};
use crate::{fatal, options, report, warn_if};

type Variable = Slot<Id>;

/// For each object, its variables. While two threads store one object in one variable, that
/// variable is registered twice, so each has a count.
type Table = AddressMap<usize, SmallMap<u32>>;

pub(crate) static TABLES: Striped<Table> = Striped::new();

const MISUSE: &str = "This is probably incorrect use of objc_storeWeak() and objc_loadWeak().";

#[inline(always)]
fn mortal(object: Id) -> Id {
    object.filter(|object| !object.is_tagged())
}

#[inline(always)]
fn add(guard: &SpinGuard<Table>, object: Object, variable: &Variable) {
    let mut table = guard.data();
    let variables = table.entry(object.address()).or_default();
    match variables.get_mut(variable.address()) {
        Some(times) => *times += 1,
        None => variables.add(variable.address(), 1),
    }
}

/// The object's entry stays until it dies, since another variable is likely to come.
#[inline(always)]
fn remove(guard: &SpinGuard<Table>, object: Object, variable: &Variable) {
    let mut table = guard.data();
    let removed = (table.get_mut(&object.address()))
        .and_then(|variables| Some((variables.remove(variable.address())?, variables)));
    match removed {
        Some((1, _)) => {}
        Some((times, variables)) => variables.add(variable.address(), times - 1),
        None => report_unknown(variable),
    }
}

#[cold]
fn report_unknown(variable: &Variable) {
    warn_if!(
        DEBUG_WEAK_ERRORS,
        "Attempted to unregister unknown __weak variable at {variable:p}. {MISUSE}"
    );
}

/// Runs `change` under the stripe of the object that `variable` holds, if it holds a mortal one.
#[inline(always)]
fn with_referent<R>(
    variable: &Variable,
    change: impl FnOnce(&SpinGuard<Table>, Object) -> R,
) -> Result<R, Id> {
    loop {
        let seen = variable.get();
        let object = mortal(seen).ok_or(seen)?;
        let guard = TABLES.lock(object.address());
        if variable.get() == seen {
            return Ok(change(&guard, object));
        }
    }
}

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
    add(&TABLES.lock(referent.address()), referent, variable);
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
    let replace = |guard: &SpinGuard<Table>, old| {
        remove(guard, old, variable);
        variable.set(object);
    };
    // No stripe guards a variable that holds nil, so two stores into one must race fairly.
    while with_referent(variable, replace)
        .is_err_and(|old| old != object && !variable.set_if(old, object))
    {}
    object
}

/// Clears every variable that points to a dying object.
pub(super) fn clear_all(object: Object) {
    let guard = TABLES.lock(object.address());
    let Some(variables) = remove_and_trim(&mut guard.data(), object.address()) else {
        return;
    };
    variables.consume(|address, _| {
        let variable = registered(&guard, address);
        match variable.get() {
            Some(held) if held == object => variable.set(None),
            Some(held) => report::warn(
                options::DEBUG_WEAK_ERRORS,
                format_args!(
                    "__weak variable at {address:#x} holds {held:p} instead of {object:p}. {MISUSE}"
                ),
            ),
            None => {}
        }
    });
}

/// The variable at an address that was found in the table behind this guard.
fn registered<'a>(_: &'a SpinGuard<Table>, address: usize) -> &'a Variable {
    // SAFETY: a variable stays valid until `objc_destroyWeak` has taken it out, under the stripe.
    unsafe { &*(address as *const Variable) }
}

/// Stops the program at a variable that does not hold the object that it is registered for.
fn scan() {
    for guard in TABLES.each().filter(|_| !Store::any_under_way()) {
        for (&object, variables) in guard.data().iter() {
            for address in variables.keys() {
                let held = registered(&guard, address).get().map_or(0, Object::address);
                if held != object {
                    fatal!(
                        "Weak reference at {address:#x} contains {held:#x}, should contain {object:#x}"
                    );
                }
            }
        }
    }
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
    let _ = with_referent(variable, |guard, old| {
        remove(guard, old, variable);
        variable.set(None);
    });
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
