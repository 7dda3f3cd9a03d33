//! The count word, and the bias that lets one thread change it with a plain store.

use super::{NON_POINTER, Object, SOME_CLASS, count};
use crate::explore::{Lines, check, race};
use crate::heap::{HeapAddress, bias};
use crate::support::locking::{LETTING_GO, TAKING};
use crate::support::sync::Ordering::Relaxed;

const EXCHANGING: &[Lines] = &[("heap/bias.rs", "word.compare_exchange(")];

fn share_page_of(object: Object) {
    bias::revoke(HeapAddress::of(object.address()).unwrap());
}

fn both_release(object: Object) {
    count::retain(object);
    race(|| object.release(), move || object.release());
    assert!(object.has_ended());
}

#[test]
fn no_retain_is_lost_while_a_bias_is_revoked() {
    let needs: &[&[_]] = &[
        &[("heap/bias.rs", "membarrier(MembarrierCommand::Private")],
        &[("heap/bias.rs", "busy.load(")],
        &[("heap/bias.rs", "busy.store(0, Release)")],
    ];
    check(needs, || {
        let object = Object::packed();
        // The second finds the bias gone.
        let twice = || (0..2).for_each(|_| count::retain(object));
        race(twice, move || count::retain(object));
        assert_eq!(count::retain_count(object), 4);
    });
}

#[test]
fn a_third_thread_that_finds_a_page_shared_sees_the_owners_last_store() {
    let needs: &[&[_]] = &[
        &[("heap/bias.rs", "store(SHARED,")],
        &[("heap/bias.rs", "load(Acquire) != SHARED")],
    ];
    check(needs, || {
        let object = Object::packed();
        let third = crate::explore::spawn(move || {
            // Only a thread that finds the page shared does without the revoker's lock.
            count::HeapWord::of(Some(object)).and_then(count::HeapWord::retain_quickly);
        });
        race(|| count::retain(object), move || share_page_of(object));
        third.join().unwrap();
    });
}

#[test]
fn an_object_ends_once_and_after_its_last_use() {
    let storing = [("heap/bias.rs", "word.store(new")];
    let looking = [("object/count.rs", "(object.isa(), object.isa().load(")];
    check(&[&storing, &looking], || both_release(Object::packed()));
}

#[test]
fn so_does_one_with_a_raw_isa() {
    let looking = [("object/count.rs", "let seen = word.load(")];
    check(&[&looking], || both_release(Object::prefixed()));
}

#[test]
fn so_does_one_on_a_shared_page() {
    check(&[EXCHANGING], || {
        let object = Object::packed();
        share_page_of(object);
        both_release(object);
    });
}

#[test]
fn so_does_one_outside_the_heap() {
    let exchanging = [("object/count.rs", "word.fetch_update(")];
    check(&[&exchanging], || both_release(Object::outside()));
}

#[test]
fn a_count_survives_being_spilled_by_two_threads() {
    const FULL: usize = usize::MAX << objrun_arch::object::isa::COUNT_SHIFT;
    check(&[TAKING, LETTING_GO], || {
        let object = Object::packed();
        share_page_of(object);
        object.isa().store(FULL | SOME_CLASS | NON_POINTER, Relaxed);
        let before = count::retain_count(object);
        let retain = move || {
            count::retain(object);
            assert!((before + 1..=before + 2).contains(&count::retain_count(object)));
        };
        race(retain, retain);
        assert_eq!(count::retain_count(object), before + 2);
    });
}
