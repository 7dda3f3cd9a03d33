//! Message refs, which let each selector have a dispatcher that suits it.
//!
//! A ref is a function and a selector, and the caller calls the function with the ref's address.
//! Processors predict an indirect jump by where it is, and do so fastest if it has only one target.
//! So on its first use, a ref gets one of many copies of the dispatcher. If it then proves to reach
//! several methods, it gets a copy that tests for up to eight classes and has a jump for each.
//! With more classes than that, it settles in a plain copy for good.
//!
//! All of this only guides prediction: any copy is right for any ref, whatever its hints hold. So
//! threads may race here freely, and there is no lock.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::detour::Arguments;
use super::send::{self, COPY_SIZE, POLYMORPHIC_COPY_SIZE};
use super::{Imp, outposts};
use crate::class::Class;
use crate::imp;
use crate::selector::Sel;
use crate::support::ffi::Text;
use crate::support::slot::Slot;

pub(super) const COPIES: usize = 256;
pub(super) const SETTLED_COPIES: usize = 64;
pub(super) const POLYMORPHIC_COPIES: usize = 64;

#[repr(C)]
struct MessageRef {
    function: Slot<Imp>,
    /// A name until the first use, and a selector from then on.
    selector: Slot<Text>,
}

impl MessageRef {
    fn passed_in(arguments: &Arguments, stret: bool) -> &'static Self {
        // SAFETY: the caller passed the ref in the selector's place.
        unsafe { &*(arguments.registers[usize::from(stret) + 1] as *const Self) }
    }
}

fn copy(first: *const (), index: usize, size: usize) -> Imp {
    imp!(first.wrapping_byte_add(index * size))
}

/// Which of `count` copies `function` is.
fn index_of(function: Imp, first: *const (), count: usize, size: usize) -> Option<usize> {
    Some(function.address().wrapping_sub(first as usize) / size).filter(|&index| index < count)
}

/// A ref's first use. Uniquing the selector here, not at launch, makes a send that never runs free.
pub(super) extern "C-unwind" fn fix_up<const STRET: bool, const COUNT: usize>(
    arguments: &mut Arguments,
    first_copy: *const (),
) -> Imp {
    static HANDED_OUT: AtomicUsize = AtomicUsize::new(0);
    let message = MessageRef::passed_in(arguments, STRET);
    message
        .selector
        .set(Sel::register(message.selector.get()).name());
    let index = HANDED_OUT.fetch_add(1, Relaxed) % COUNT;
    let whole = |index| copy(first_copy, index, COPY_SIZE);
    let is_ordinary = first_copy == send::objc_msgSend_by_ref as *const ();
    let outposts = is_ordinary
        .then(|| outposts::serving(message.function.address(), |index| whole(index).address()));
    let dispatcher = outposts
        .flatten()
        .map_or(whole(index), |first| copy(first, index, outposts::SIZE));
    message.function.set(dispatcher);
    dispatcher
}

pub(super) extern "C-unwind" fn cache_miss<const STRET: bool>(
    arguments: &mut Arguments,
    class: Option<Class>,
) -> Imp {
    let message = MessageRef::passed_in(arguments, STRET);
    // SAFETY: a ref that has a dispatcher has been fixed up.
    *arguments.selector(STRET) = unsafe { Sel::from_registered(message.selector.get()) }.into();
    let target = send::cache_miss::<STRET>(arguments, class);
    if let Some(class) = class {
        observe(message, class, target);
    }
    target
}

/// The addresses of the classes that one polymorphic copy tests for, and then zeros.
#[repr(C, align(64))]
pub(super) struct Hints([Slot<usize>; 8]);

pub(super) static HINTS: [Hints; POLYMORPHIC_COPIES] =
    [const { Hints([const { Slot::new(0) }; _]) }; _];

impl Hints {
    /// Says whether there was room.
    fn add(&self, class: usize) -> bool {
        let hint = self
            .0
            .iter()
            .find(|hint| hint.get() == 0 || hint.get() == class);
        hint.map(|hint| hint.set(class)).is_some()
    }
}

/// Each class's first send through a ref is a miss, which shows what the ref reaches.
fn observe(message: &'static MessageRef, class: Class, target: Imp) {
    /// For each plain copy: the last ref that missed in it, and that miss's class and method.
    static LAST_MISSES: [[Slot<usize>; 3]; COPIES] = [const { [const { Slot::new(0) }; _] }; _];
    static HANDED_OUT: AtomicUsize = AtomicUsize::new(0);
    let plain = send::objc_msgSend_by_ref as *const ();
    let polymorphic = send::objc_msgSend_polymorphic as *const ();
    let (function, class) = (message.function.get(), class.address());

    if let Some(index) = index_of(function, plain, COPIES, COPY_SIZE) {
        let miss = [message.function.address(), class, target.address()];
        let [last_ref, last_class, last_target] = LAST_MISSES[index].each_ref().map(Slot::get);
        LAST_MISSES[index]
            .iter()
            .zip(miss)
            .for_each(|(slot, word)| slot.set(word));
        if last_ref == miss[0] && last_class != class && last_target != target.address() {
            let index = HANDED_OUT.fetch_add(1, Relaxed) % POLYMORPHIC_COPIES;
            let first_hints = [last_class, class].into_iter().chain(std::iter::repeat(0));
            HINTS[index]
                .0
                .iter()
                .zip(first_hints)
                .for_each(|(slot, hint)| slot.set(hint));
            message
                .function
                .set(copy(polymorphic, index, POLYMORPHIC_COPY_SIZE));
        }
    } else if let Some(index) = index_of(
        function,
        polymorphic,
        POLYMORPHIC_COPIES,
        POLYMORPHIC_COPY_SIZE,
    ) && !HINTS[index].add(class)
    {
        message
            .function
            .set(copy(plain, COPIES + index % SETTLED_COPIES, COPY_SIZE));
    }
}
