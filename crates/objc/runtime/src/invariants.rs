//! A walk over the whole runtime that stops at the first structure that breaks its rules.
//!
//! Only a debug build has it. It takes one lock at a time, so it may run while other threads work,
//! as it does in `tests/stress`. The rules that are cheap to check are asserted where they are used.

use crate::class::{Class, Flags};
use crate::message::cache::Entry;
use crate::object::{association, count, weak_table};
use crate::state::{self, Runtime};

#[unsafe(no_mangle)]
extern "C" fn objrun_check_invariants() {
    check_classes(&state::lock());
    association::check_tables();
    weak_table::check_tables();
    count::check_tables();
    crate::heap::check_pages();
}

fn check_classes(runtime: &Runtime) {
    for class in (runtime.all_classes()).filter(|class| class.has(Flags::REALIZED)) {
        match class.superclass() {
            Some(superclass) => {
                let position = class.members(runtime).position;
                let listed = superclass.members(runtime).subclasses.get(position);
                assert!(listed == Some(&class), "{superclass} lacks {class}");
            }
            // A root's family has the metaclasses, and the classes that are not yet registered.
            None => class.visit_family(runtime, |member| {
                check_subclasses(member, runtime);
                check_cache(member, runtime);
            }),
        }
    }
}

fn check_subclasses(parent: Class, runtime: &Runtime) {
    for (position, &class) in parent.members(runtime).subclasses.iter().enumerate() {
        let holds = |rule: bool, what: &str| {
            assert!(rule, "{}[{class}], under {parent}, {what}", class.sign());
        };
        let (flags, is_meta) = (class.flags(), class.rw().subject != class);
        holds(class.superclass() == Some(parent), "has another superclass");
        holds(
            class.members(runtime).position == position,
            "has the wrong position",
        );
        holds(
            flags.contains(Flags::REALIZED) && flags.contains(Flags::META) == is_meta,
            "is not flagged as it was realized",
        );
        holds(
            parent.has(flags & Flags::DEFAULTS),
            "would skip a method that it inherits",
        );
        let ivar_work = parent.flags() & (Flags::CONSTRUCTS_IVARS | Flags::DESTRUCTS_IVARS);
        holds(
            is_meta || flags.contains(ivar_work),
            "would skip ivars that it inherits",
        );
    }
}

fn check_cache(class: Class, runtime: &Runtime) {
    let books = &class.members(runtime).cache;
    for (selector, entry) in class.0.cache.checked_entries(books) {
        let method = class.find_method(selector, runtime);
        let agrees = match entry {
            Entry::Ready(target) => {
                method.and_then(|method| method.target_for(class, runtime)) == Some(target)
            }
            Entry::Uninitialized => method.is_some(),
            Entry::Absent => method.is_none(),
        };
        assert!(
            agrees,
            "the cache disagrees with a search for {}[{class} {selector}]",
            class.sign()
        );
    }
}
