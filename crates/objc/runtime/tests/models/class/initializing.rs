//! First messages against `+initialize`.

use super::Class;
use super::initialize::{initialize_alone, initialize_class, is_ready};
use crate::explore::{Lines, at, check, race, read, write};

const FLAGS: &[&[Lines]] = &[
    &[("class/flags.rs", ".store(")],
    &[("class/flags.rs", ".load(")],
];

fn set_up(class: Class) {
    write(class.address(), read(class.address()) + 1);
}

/// Finds the class and its ancestors set up, once each.
fn message(class: Class) {
    initialize_class(class);
    (class.lineage()).for_each(|class| assert_eq!(read(class.address()), 1));
}

/// The class that another's `+initialize` uses.
fn used_by(class: Class) -> Class {
    *at(class.address(), || unreachable!())
}

#[test]
fn each_class_is_initialized_once_before_any_message() {
    check(FLAGS, || {
        let parent = Class::new(None, set_up);
        let child = Class::new(Some(parent), set_up);
        race(|| message(child), move || message(child));
    });
}

#[test]
fn a_subclass_is_not_ready_until_the_superclass_that_used_it_is() {
    check(FLAGS, || {
        let parent = Class::new(None, |class| {
            initialize_class(used_by(class));
            set_up(class);
        });
        let child = *at(parent.address(), || Class::new(Some(parent), set_up));
        race(|| message(parent), move || message(child));
    });
}

#[test]
fn classes_that_use_each_other_do_not_deadlock() {
    check(FLAGS, || {
        let [first, second] = [(); 2].map(|()| {
            Class::new(None, |class| {
                initialize_class(used_by(class));
                assert!(is_ready(used_by(class)));
                set_up(class);
            })
        });
        at(first.address(), || second);
        at(second.address(), || first);
        race(|| message(first), move || message(second));
    });
}

#[test]
fn classes_that_initialize_alone_take_turns() {
    const SHARED: usize = 1;
    check(FLAGS, || {
        let [first, second] = [(); 2].map(|()| {
            let class = Class::new(None, |class| {
                write(SHARED, read(SHARED) + 1);
                set_up(class);
            });
            initialize_alone(&crate::state::lock(), class);
            class
        });
        race(
            || [first, second].into_iter().for_each(message),
            move || message(second),
        );
        assert_eq!(read(SHARED), 2);
    });
}
