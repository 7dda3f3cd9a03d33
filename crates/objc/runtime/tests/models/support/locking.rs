//! The spin lock and its stripes.

use super::spin::{SpinLock, Striped};
use super::sync::Rank;
use crate::explore::{Lines, check, race, spawn};

pub const TAKING: &[Lines] = &[("support/spin.rs", ".compare_exchange(0, me")];
pub const LETTING_GO: &[Lines] = &[("support/spin.rs", "holder.store(0")];

static LOCK: SpinLock<u32> = SpinLock::new(Rank::Leaf);

#[test]
fn one_thread_holds_a_lock_until_its_outermost_guard_goes() {
    check(&[TAKING, LETTING_GO], || {
        let twice_over = || {
            let outer = LOCK.lock();
            *LOCK.lock().data() += 1;
            *outer.data() += 1;
        };
        race(twice_over, twice_over);
        assert_eq!(*LOCK.lock().data(), 4);
    });
}

#[test]
fn a_lock_taken_by_a_lone_thread_holds_against_one_that_it_starts() {
    check(&[TAKING, LETTING_GO], || {
        let guard = LOCK.lock();
        let other = spawn(|| assert_eq!(*LOCK.lock().data(), 1));
        *guard.data() += 1;
        drop(guard);
        other.join().unwrap();
    });
}

#[test]
fn two_stripes_and_all_stripes_do_not_deadlock() {
    static STRIPES: Striped<u32> = Striped::new(Rank::Leaf);
    /// The first has the later stripe.
    const APART: [usize; 2] = [1, 4];
    check(&[TAKING, LETTING_GO], || {
        let collect = || {
            let _all = STRIPES.lock_all();
            let values: Vec<_> = STRIPES.each().map(|guard| *guard.data()).collect();
            assert!(values == [0, 0] || values == [1, 1]);
        };
        race(collect, || {
            (STRIPES.lock_both(APART).iter()).for_each(|guard| *guard.data() += 1)
        });
    });
}
