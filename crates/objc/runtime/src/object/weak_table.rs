//! Which weak variables point to each object.
//!
//! Each weakly referenced object has a set of the variables that point to it, under its stripe of
//! [`TABLES`]. A variable that holds an object changes only under that object's stripe. So whoever
//! holds the stripe and still finds the object there knows that its memory is not yet freed, and
//! may try to retain it. No path holds two stripes.

use super::count::{self, WEAKLY_REFERENCED};
use super::weak_scan::Store;
use super::{Id, Object};
use crate::support::maps::{AddressMap, SmallMap, remove_and_trim};
use crate::support::slot::Slot;
use crate::support::spin::{SpinGuard, Striped};
use crate::support::sync::Rank;
use crate::{fatal, options, report, warn_if};

pub(super) type Variable = Slot<Id>;

/// For each object, its variables. While two threads store one object in one variable, that
/// variable is registered twice, so each has a count.
pub(crate) type Table = AddressMap<usize, SmallMap<u32>>;

pub(crate) static TABLES: Striped<Table> = Striped::new(Rank::WeakVariables);

const MISUSE: &str = "This is probably incorrect use of objc_storeWeak() and objc_loadWeak().";

#[inline(always)]
pub(super) fn mortal(object: Id) -> Id {
    object.filter(|object| !object.is_tagged())
}

/// Registers a variable that is about to hold `object`, to which the caller has a strong reference.
#[inline(always)]
pub(super) fn add(object: Object, variable: &Variable) {
    debug_assert!(is_marked(object));
    let guard = TABLES.lock(object.address());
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
pub(super) fn with_referent<R>(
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

/// Takes a variable from its old object, and gives it one for which it has been [added](add).
#[inline(always)]
pub(super) fn assign(variable: &Variable, object: Id) {
    let replace = |guard: &SpinGuard<Table>, old| {
        remove(guard, old, variable);
        variable.set(object);
    };
    // No stripe guards a variable that holds nil, so two stores into one must race fairly.
    while with_referent(variable, replace)
        .is_err_and(|old| old != object && !variable.set_if(old, object))
    {}
}

/// Takes a variable from its object. No other thread touches it afterwards.
#[inline(always)]
pub(super) fn clear(variable: &Variable) {
    let _ = with_referent(variable, |guard, old| {
        remove(guard, old, variable);
        variable.set(None);
    });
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
pub(super) fn scan() {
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

/// Only a marked object looks for its variables when it dies.
fn is_marked(object: Object) -> bool {
    count::marks(object) & WEAKLY_REFERENCED != 0
}

#[cfg(debug_assertions)]
pub(crate) fn check_tables() {
    for guard in TABLES.each() {
        for &address in guard.data().keys() {
            // SAFETY: an object leaves the table, under this stripe, before it is freed.
            let object = unsafe { Object::from_ptr(address as _) };
            assert!(
                mortal(object).is_some_and(is_marked),
                "{address:#x} has weak variables, and no mark"
            );
        }
    }
}
