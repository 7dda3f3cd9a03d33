//! A method cache's reader against its writer.

use std::num::NonZero;
use std::ptr::NonNull;

use super::Imp;
use super::cache::{self, Entry};
use crate::class::Class;
use crate::explore::{check, keep, race, read, write};
use crate::selector::Sel;
use crate::state;
use crate::support::sync::AtomicUsize;
use crate::support::sync::Ordering::Relaxed;

/// In a table of 16 buckets both want bucket 1. In one of 64 they are apart.
const SENT: Sel = Sel::number(17);
const RIVAL: Sel = Sel::number(33);

const OLD: Imp = Imp(NonZero::new(1).unwrap());
const NEW: Imp = Imp(NonZero::new(2).unwrap());
const GARBAGE: usize = 3;

#[repr(align(16))]
struct Block([[AtomicUsize; 2]; 64]);

/// Its memory has been used before. Wherever [`SENT`] could be looked for, it is there with garbage.
pub struct Slab;

impl Slab {
    pub fn allocate(&mut self, size: usize) -> NonNull<u8> {
        let mut block = Block([const { [const { AtomicUsize::new(0) }; _] }; _]);
        for index in [1, 17] {
            block.0[index] = [SENT.address(), GARBAGE].map(AtomicUsize::new);
        }
        let block = keep(block);
        for index in [1, 17].into_iter().filter(|index| 16 * index < size) {
            block.0[index]
                .iter()
                .for_each(|word| word.store(0, Relaxed));
        }
        NonNull::from_ref(block).cast()
    }

    pub unsafe fn free(&mut self, _: usize, _: usize) {
        panic!("a table was freed while another thread could be in it");
    }
}

fn fill(class: Class, selector: Sel, target: Imp) {
    cache::fill(&mut state::lock(), class, selector, Entry::Ready(target));
}

/// A miss is always allowed.
fn send(class: Class) -> Option<Imp> {
    match class.0.cache.get(SENT)? {
        Entry::Ready(target) => Some(target),
        _ => panic!("the cache denies the method"),
    }
}

#[test]
fn a_send_gets_the_old_method_or_the_whole_of_the_new() {
    const STATE_OF_NEW: usize = 1;
    let writing = [("support/slot.rs", ".store(")];
    let reading = [("support/slot.rs", ".load(")];
    check(&[&writing, &reading], || {
        let class = Class::new(None, |_| {});
        fill(class, SENT, OLD);
        let call = || match send(class) {
            Some(NEW) => assert_eq!(read(STATE_OF_NEW), 1),
            other => assert!(other.is_none_or(|target| target == OLD)),
        };
        race(call, move || {
            write(STATE_OF_NEW, 1);
            class.0.cache.forget(SENT, &state::lock());
            fill(class, SENT, NEW);
        });
        assert!(send(class) == Some(NEW));
    });
}

#[test]
fn a_send_stays_within_a_whole_table_while_the_cache_grows() {
    let needs: &[&[_]] = &[
        &[("message/cache.rs", "mask.store(grown")],
        &[("message/cache.rs", "offset & self.mask.load(")],
        &[("support/slot.rs", ".store(")],
        &[("support/slot.rs", ".load(")],
    ];
    check(needs, || {
        let class = Class::new(None, |_| {});
        fill(class, SENT, OLD);
        // SAFETY: the slab made it.
        let outgrown = unsafe { &*class.0.cache.buckets.get().cast::<Block>() };
        let call = || assert!(send(class).is_none_or(|target| target == OLD));
        race(call, move || {
            fill(class, RIVAL, NEW);
            // The kernel does this to a larger table.
            (outgrown.0[1].iter().rev()).for_each(|word| word.store(0, Relaxed));
        });
        assert!(send(class) == Some(OLD));
    });
}
