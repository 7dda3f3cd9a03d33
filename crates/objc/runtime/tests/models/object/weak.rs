//! Weak variables against the end of their objects, and against each other.

use super::weak_table::{self, Variable};
use super::{Id, Object, count};
use crate::explore::{check, keep, race, write};
use crate::support::locking::{LETTING_GO, TAKING};
use crate::support::sync::forbid_racing_stores;

/// As `objc_storeWeak` does it.
fn store(variable: &Variable, object: Object) {
    assert!(count::mark(object, count::WEAKLY_REFERENCED));
    weak_table::add(object, variable);
    weak_table::assign(variable, Some(object));
}

/// As `objc_loadWeakRetained` does it.
fn load(variable: &Variable) -> Id {
    let retained = weak_table::with_referent(variable, |_, object| {
        object.touch();
        count::try_retain(object).then_some(object)
    });
    retained.ok().flatten()
}

fn weakly_held() -> (Object, &'static Variable) {
    let (object, variable) = (Object::packed(), keep(Variable::new(None)));
    store(variable, object);
    (object, variable)
}

#[test]
fn a_load_gives_nil_or_an_object_that_stays_alive() {
    check(&[TAKING, LETTING_GO], || {
        let (object, variable) = weakly_held();
        race(
            || object.release(),
            || _ = load(variable).map(Object::release),
        );
        assert!(object.has_ended() && variable.get().is_none());
    });
}

#[test]
fn a_destroyed_variable_is_not_written_again() {
    let needs: &[&[_]] = &[
        &[("support/slot.rs", ".store(")],
        &[("support/slot.rs", ".load(")],
    ];
    check(needs, || {
        let (object, variable) = weakly_held();
        forbid_racing_stores(variable.address());
        let destroy_and_reuse = move || {
            weak_table::clear(variable);
            write(variable.address(), 0);
        };
        race(|| object.release(), destroy_and_reuse);
    });
}

#[test]
fn of_two_stores_into_nil_one_stays_registered() {
    let publishing = [LETTING_GO[0], ("support/slot.rs", ".compare_exchange(")];
    check(&[&publishing], || {
        let variable = keep(Variable::new(None));
        let [first, second] = [(); 2].map(|()| Object::packed());
        // The bias has its own models.
        crate::heap::bias::revoke(crate::heap::HeapAddress::of(first.address()).unwrap());
        race(|| store(variable, first), move || store(variable, second));
        weak_table::scan();
        [first, second].into_iter().for_each(Object::release);
        assert!(variable.get().is_none());
    });
}
