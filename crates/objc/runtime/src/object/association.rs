//! Associated objects, kept for each owner under its stripe of [`TABLES`].
//!
//! Values are copied, retained and released outside the lock. Only an atomic get retains inside it.

use std::ffi::c_void;

use super::count::{self, ASSOCIATED};
use super::{Id, Object, arc};
use crate::class::initialize::initialize_class;
use crate::class::{Class, Flags};
use crate::selector::known;
use crate::support::maps::{AddressMap, SmallMap, remove_and_trim};
use crate::support::spin::Striped;
use crate::support::sync::Rank;

/// `objc_AssociationPolicy`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Policy(usize);

impl Policy {
    fn owns(self) -> bool {
        self.0 & 1 != 0
    }

    fn copies(self) -> bool {
        self.0 & 3 == 3
    }

    fn is_atomic(self) -> bool {
        self.0 & 0o1400 != 0
    }

    /// The system's own associations go only with their owner, and after all others.
    fn is_systems(self) -> bool {
        self.0 & (1 << 16) != 0
    }
}

pub(crate) struct Association {
    value: Object,
    policy: Policy,
}

impl Association {
    #[inline(always)]
    fn end(self) {
        if self.policy.owns() {
            arc::release(Some(self.value));
        }
    }
}

pub(crate) static TABLES: Striped<AddressMap<usize, SmallMap<Association>>> =
    Striped::new(Rank::Associations);

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setAssociatedObject(
    owner: Id,
    key: *const c_void,
    value: Id,
    policy: Policy,
) {
    let (Some(owner), key) = (owner, key as usize) else {
        return;
    };
    let value = match value {
        Some(value) if policy.copies() => value.ask(known::COPY),
        _ if policy.owns() => arc::retain(value),
        _ => value,
    };
    let guard = TABLES.lock(owner.address());
    let mut table = guard.data();
    let old = match (
        value.map(|value| Association { value, policy }),
        table.get_mut(&owner.address()),
    ) {
        (None, None) => None,
        (None, Some(associations)) => associations.remove(key),
        (Some(new), Some(associations)) => match associations.get_mut(key) {
            Some(old) => Some(std::mem::replace(old, new)),
            None => {
                associations.add(key, new);
                None
            }
        },
        (Some(new), None) => {
            table.entry(owner.address()).or_default().add(key, new);
            drop(table);
            drop(guard);
            return note_first(owner);
        }
    };
    drop(table);
    drop(guard);
    if let Some(old) = old {
        old.end();
    }
}

#[inline(never)]
fn note_first(owner: Object) {
    if let Some(class) = (owner.class_if_any()).filter(|class| class.forbids_associations()) {
        crate::fatal!(
            "objc_setAssociatedObject called on instance ({owner:p}) of class {class} which does not allow associated objects"
        );
    }
    if !owner.is_tagged() {
        count::mark(owner, ASSOCIATED);
        if !owner.class().has(Flags::DEFAULT_COUNTING) {
            owner.tell_own_counter(known::NOTE_ASSOCIATED_OBJECTS);
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getAssociatedObject(owner: Id, key: *const c_void) -> Id {
    let guard = TABLES.lock(owner?.address());
    let Association { value, policy } = *guard
        .data()
        .get_mut(&owner?.address())?
        .get_mut(key as usize)?;
    if !policy.is_atomic() {
        return Some(value);
    }
    let retained = arc::retain_under_stripe(Some(value));
    drop(guard);
    match retained {
        Ok(value) => arc::autorelease(value),
        Err(class) => initialize_and_get(owner, key, class),
    }
}

#[cold]
#[inline(never)]
fn initialize_and_get(owner: Id, key: *const c_void, class: Class) -> Id {
    initialize_class(class);
    objc_getAssociatedObject(owner, key)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_removeAssociatedObjects(owner: Id) {
    let Some(owner) = owner else { return };
    let guard = TABLES.lock(owner.address());
    let mut removed = Vec::new();
    if let Some(associations) = guard.data().get_mut(&owner.address()) {
        std::mem::take(associations).consume(|key, association| {
            match association.policy.is_systems() {
                true => associations.add(key, association),
                false => removed.push(association),
            }
        });
    }
    drop(guard);
    removed.into_iter().for_each(Association::end);
}

/// For a dying owner. A value's `dealloc` may associate something new with it.
pub(super) fn remove_all(owner: Object) {
    let take = || remove_and_trim(&mut TABLES.lock(owner.address()).data(), owner.address());
    while let Some(associations) = take() {
        let mut last = Vec::new();
        associations.consume(|_, association| match association.policy.is_systems() {
            true => last.push(association),
            false => association.end(),
        });
        last.into_iter().for_each(Association::end);
    }
}

#[cfg(debug_assertions)]
pub(crate) fn check_tables() {
    for guard in TABLES.each() {
        for &address in guard.data().keys() {
            // SAFETY: an owner leaves the table, under this stripe, before it is freed.
            let owner = unsafe { Object::from_ptr(address as _) };
            let is_marked =
                |owner: Object| owner.is_tagged() || count::marks(owner) & ASSOCIATED != 0;
            assert!(
                owner.is_some_and(is_marked),
                "{address:#x} has associations, and no mark"
            );
        }
    }
}
