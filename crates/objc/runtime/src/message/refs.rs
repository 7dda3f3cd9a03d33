//! Message refs, which let each selector have a dispatcher that suits it.
//!
//! A ref is a function and a selector, and the caller calls the function with the ref's address.
//! Processors predict an indirect jump by where it is, and do so fastest if it has only one target.
//! So on its first use, a ref gets one of many copies of the dispatcher. If it then proves to reach
//! several methods, it gets a copy that tests for up to eight classes and has a jump for each.
//! With more classes than that, it goes back to a plain copy for good.
//!
//! All of this only guides prediction: any copy is right for any ref, whatever its hints hold. So
//! threads may race here freely, and there is no lock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use objrun_arch::convention::Location;

use super::near_copies::{NearCopy, filled_in};
use super::{Imp, SavedMessage};
use crate::arch::send::{self, COPY_SIZE, HINTED_COPY_SIZE, MOVABLE_SIZE};
use crate::class::Class;
use crate::selector::{self, Sel};
use crate::support::ffi::Text;
use crate::support::slot::Slot;
use crate::{image, imp, state};

pub(crate) const COPIES: usize = 256;
pub(crate) const STRET_COPIES: usize = 16;
pub(crate) const SUPER_COPIES: usize = 32;
pub(crate) const HINTED_COPIES: usize = 64;

#[repr(C)]
struct MessageRef {
    function: Slot<Imp>,
    /// A name until the first use, and a selector from then on.
    selector: Slot<Text>,
}

/// Each call gives the next of `count` copies, round and round.
fn next_index(count: usize) -> usize {
    static HANDED_OUT: AtomicUsize = AtomicUsize::new(0);
    HANDED_OUT.fetch_add(1, Relaxed) % count
}

fn copy(first: *const (), index: usize, size: usize) -> Imp {
    imp!(first.wrapping_byte_add(index * size))
}

/// A ref's first use. Uniquing the selector here, not at launch, makes a send that never runs free.
pub(crate) extern "C-unwind" fn fix_up<const STRET: bool, const COUNT: usize>(
    saved: &mut SavedMessage,
    first_copy: *const (),
) -> Imp {
    // SAFETY: the caller passed the ref in the selector's place.
    let message = *unsafe { saved.word::<&MessageRef>(Location::Integer(1 + u8::from(STRET))) };
    let selector = Sel::register(message.selector.get());
    message.selector.set(selector.name());

    let mut copies = (first_copy, COPY_SIZE);
    if first_copy == send::objc_msgSend_by_ref as *const () {
        match dispatchers_near(message.function.address()) {
            Some(first) => copies = (first, MOVABLE_SIZE),
            None if !may_be_unmapped(message) => Watch::of(selector).begin(message),
            None => {}
        }
    }
    let dispatcher = copy(copies.0, next_index(COUNT), copies.1);
    message.function.set(dispatcher);
    dispatcher
}

/// The first of [`COPIES`] dispatchers for a message ref at `caller`, if it needs its own.
fn dispatchers_near(caller: usize) -> Option<*const ()> {
    static DISPATCHERS: NearCopy = NearCopy::unmapped();
    DISPATCHERS.serving(caller, || {
        let fallback = send::objc_msgSend as *const ();
        // SAFETY: the dispatcher pads itself to this size, and ends in room for that address.
        unsafe { filled_in(send::objc_msgSend_movable as _, MOVABLE_SIZE, &fallback) }
            .repeat(COPIES)
    })
}

/// Set before any code in a bundle runs.
pub(crate) static BUNDLES_EXIST: AtomicBool = AtomicBool::new(false);

fn may_be_unmapped(message: &MessageRef) -> bool {
    BUNDLES_EXIST.load(Relaxed)
        && image::containing(&state::lock().images, message.function.address())
            .is_none_or(|image| image.is_bundle)
}

/// The addresses of the classes that one hinted copy tests for, and then zeros.
#[repr(C, align(64))]
pub(crate) struct Hints([Slot<usize>; 8]);

pub(crate) static HINTS: [Hints; HINTED_COPIES] = [const { Hints([const { Slot::new(0) }; _]) }; _];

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

/// A ref, and the first class and method that it reached. Selectors that collide share one.
struct Watch {
    message: Slot<Option<&'static MessageRef>>,
    class: Slot<usize>,
    target: Slot<Option<Imp>>,
}

impl Watch {
    #[inline(always)]
    fn of(selector: Sel) -> &'static Self {
        static WATCHES: [Watch; 512] = [const {
            Watch {
                message: Slot::new(None),
                class: Slot::new(0),
                target: Slot::new(None),
            }
        }; _];
        &WATCHES[selector.address() / selector::ALIGNMENT % WATCHES.len()]
    }

    fn begin(&self, message: &'static MessageRef) {
        self.target.set(None);
        self.message.set(Some(message));
    }
}

/// Each class's first send of a selector is a miss, which shows what the selector's ref reaches.
#[inline(always)]
pub(super) fn observe_miss(class: Class, selector: Sel, target: Imp) {
    let watch = Watch::of(selector);
    let is_for_selector =
        |message: &&MessageRef| message.selector.get().as_ptr() == selector.name().as_ptr();
    let Some(message) = watch.message.get().filter(is_for_selector) else {
        return;
    };
    let hinted = send::objc_msgSend_hinted as *const ();
    let index = message
        .function
        .get()
        .address()
        .wrapping_sub(hinted as usize)
        / HINTED_COPY_SIZE;

    match (HINTS.get(index), watch.target.get()) {
        (Some(hints), _) if hints.add(class.address()) => {}
        (Some(_), _) => {
            watch.message.set(None);
            let plain = send::objc_msgSend_by_ref as *const ();
            message
                .function
                .set(copy(plain, next_index(COPIES), COPY_SIZE));
        }
        (None, None) => {
            watch.class.set(class.address());
            watch.target.set(Some(target));
        }
        (None, Some(first)) if first == target || watch.class.get() == class.address() => {}
        (None, Some(_)) => {
            let index = next_index(HINTED_COPIES);
            let hints = [watch.class.get(), class.address()]
                .into_iter()
                .chain(std::iter::repeat(0));
            HINTS[index]
                .0
                .iter()
                .zip(hints)
                .for_each(|(slot, hint)| slot.set(hint));
            message.function.set(copy(hinted, index, HINTED_COPY_SIZE));
        }
    }
}
