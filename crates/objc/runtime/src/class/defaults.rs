//! Which of NSObject's behaviours a class leaves alone.
//!
//! Where a class has not overridden `-retain`, `objc_retain` need not send it, and likewise for
//! allocation and the other `DEFAULT_` [`Flags`]. They are worked out when `+initialize` ends, so a
//! set flag also says that the class is initialized. An override that arrives later, by category
//! or swizzle, clears the flag for the class and its descendants. All of this needs the runtime lock.

use super::{Class, Flags};
use crate::options::{DEBUG_ZOMBIES, PRINT_CUSTOM_AWZ, PRINT_CUSTOM_CORE, PRINT_CUSTOM_RR};
use crate::selector::{Sel, known};
use crate::state::Runtime;
use crate::{builtin, inform};

const COUNTING: Flags = Flags::DEFAULT_COUNTING;

static WATCHED: [(Sel, Flags); 17] = [
    (known::RETAIN, COUNTING),
    (known::RELEASE, COUNTING),
    (known::RETAIN_COUNT, COUNTING),
    (known::TRY_RETAIN, COUNTING),
    (known::IS_DEALLOCATING, COUNTING),
    (known::ALLOWS_WEAK_REFERENCE, COUNTING),
    (known::RETAIN_WEAK_REFERENCE, COUNTING),
    (known::AUTORELEASE, Flags::DEFAULT_AUTORELEASE),
    (known::DEALLOC, Flags::DEFAULT_DEALLOC),
    (known::INIT, Flags::DEFAULT_INIT),
    (known::ALLOC, Flags::DEFAULT_ALLOC),
    (known::ALLOC_WITH_ZONE, Flags::DEFAULT_ALLOC),
    (known::NEW, Flags::DEFAULT_CORE),
    (known::SELF, Flags::DEFAULT_CORE),
    (known::CLASS, Flags::DEFAULT_CORE),
    (known::IS_KIND_OF_CLASS, Flags::DEFAULT_CORE),
    (known::RESPONDS_TO_SELECTOR, Flags::DEFAULT_CORE),
];

/// Records that `class` has its own implementation of `selector`.
pub(crate) fn note_override(runtime: &mut Runtime, class: Class, selector: Sel) {
    let Some(&(_, lost)) = WATCHED.iter().find(|(watched, _)| *watched == selector) else {
        return;
    };
    class.members_mut(runtime).overrides |= lost;
    withdraw(runtime, class, lost);
}

/// Declares that NSObject's own methods, just attached, are the defaults.
pub(super) fn accept_as_defaults(runtime: &mut Runtime, class: Class) {
    class.members_mut(runtime).overrides = Flags::empty();
}

pub(super) fn withdraw(runtime: &Runtime, class: Class, lost: Flags) {
    if class.flags().intersects(lost) {
        class.visit_family(runtime, |heir| {
            report(heir, heir.flags() & lost, heir != class);
            heir.clear(lost, runtime);
        });
    }
}

/// The defaults that `class` keeps. Its superclass is initialized.
pub(super) fn kept_by(runtime: &Runtime, class: Class) -> Flags {
    let inherited = match class.superclass() {
        Some(superclass) => superclass.flags() & Flags::DEFAULTS,
        None if class != builtin::NS_OBJECT => Flags::empty(),
        // The shortest way from `objc_release` to the allocator does not look for zombies.
        None if DEBUG_ZOMBIES.is_on() => Flags::DEFAULTS - Flags::DEFAULT_DEALLOC,
        None => Flags::DEFAULTS,
    };
    let own = class.members(runtime).overrides;
    report(class, own, false);
    report(
        class,
        Flags::DEFAULTS - inherited - own,
        class.superclass().is_some(),
    );
    inherited - own
}

#[inline(always)]
fn report(class: Class, lost: Flags, inherited: bool) {
    let families = [
        (PRINT_CUSTOM_RR, "RR", COUNTING | Flags::DEFAULT_AUTORELEASE),
        (PRINT_CUSTOM_AWZ, "AWZ", Flags::DEFAULT_ALLOC),
        (PRINT_CUSTOM_CORE, "Core", Flags::DEFAULT_CORE),
    ];
    for (switch, label, family) in families {
        if switch.is_on() && lost.intersects(family) {
            let meta = if class.is_metaclass() { " (meta)" } else { "" };
            let inherited = if inherited { " (inherited)" } else { "" };
            inform!("CUSTOM {label}: {class}{meta}{inherited}");
        }
    }
}
