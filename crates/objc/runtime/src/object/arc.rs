//! Strong references: the calls that ARC emits, and NSObject's own behaviour behind them.
//!
//! Each call does the work itself if the class has not overridden the message, and otherwise sends it.
//!
//! Any of them may run program code, so the caller must not hold the runtime lock.

use std::hint::cold_path;

use super::count::{self, HeapWord};
use super::{Id, Object, lifecycle, zombie};
use crate::class::{Class, Flags, defaults, initialize};
use crate::selector::known;
use crate::support::slot::Slot;
use crate::{state, thread};

impl Object {
    /// Whether NSObject's counting applies to it. Classes and tagged pointers live for ever.
    #[inline(always)]
    pub(crate) fn is_counted(self) -> bool {
        !self.is_tagged() && !self.class().realized().has(Flags::META)
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retain(object: Id) -> Id {
    retain(object)
}

#[inline(always)]
pub fn retain(object: Id) -> Id {
    if retain_quickly(object).is_some() {
        return object;
    }
    cold_path();
    retain_slowly(object?)
}

/// [`retain`], where `+initialize` must not run. It may instead give a class, for the caller to
/// initialize with no stripe held, and then try again.
#[inline(always)]
pub(super) fn retain_under_stripe(object: Id) -> Result<Id, Class> {
    #[inline(never)]
    fn retain_if_ready(object: Object) -> Result<Id, Class> {
        if object.is_tagged() || initialize::is_ready(object.class()) {
            return Ok(retain_slowly(object));
        }
        zombie::stop_if_sent_to_freed(Some(object), known::RETAIN);
        Err(object.class())
    }
    if retain_quickly(object).is_some() {
        return Ok(object);
    }
    cold_path();
    object.map_or(Ok(None), retain_if_ready)
}

#[inline(always)]
fn retain_quickly(object: Id) -> Option<()> {
    HeapWord::with(
        object,
        #[inline(always)]
        |word| {
            word.class()
                .has(Flags::DEFAULT_COUNTING)
                .then_some(word)?
                .retain_quickly()
        },
    )
}

#[inline(never)]
extern "C-unwind" fn retain_slowly(object: Object) -> Id {
    if object.is_tagged() || object.class().has(Flags::DEFAULT_COUNTING) {
        return _objc_rootRetain(object);
    }
    object.ask(known::RETAIN)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_release(object: Id) {
    release(object);
}

#[inline(always)]
pub fn release(object: Id) {
    #[inline(never)]
    extern "C-unwind" fn release_slowly(object: Object) {
        if object.is_tagged() || object.class().has(Flags::DEFAULT_COUNTING) {
            return _objc_rootRelease(object);
        }
        object.tell(known::RELEASE);
    }
    /// With no code to run at its end, nothing can find the object again, on any thread.
    #[inline(always)]
    fn ends_quietly(word: HeapWord, flags: Flags) -> bool {
        word.is_pristine()
            && flags & (Flags::DEFAULT_DEALLOC | Flags::DESTRUCTS_IVARS) == Flags::DEFAULT_DEALLOC
    }
    let released = HeapWord::with(
        object,
        #[inline(always)]
        |word| {
            let flags = Some(word.class().flags())
                .filter(|flags| flags.contains(Flags::DEFAULT_COUNTING))?;
            if word.has_extra_count() {
                return word.release_quickly();
            }
            cold_path();
            if ends_quietly(word, flags) {
                // SAFETY: that was the only reference.
                unsafe { word.free() };
            } else {
                release_counted(object?);
            }
            Some(())
        },
    );
    if let (None, Some(object)) = (released, object) {
        cold_path();
        release_slowly(object);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autorelease(object: Id) -> Id {
    autorelease(object)
}

#[inline(always)]
pub fn autorelease(object: Id) -> Id {
    #[inline(never)]
    extern "C-unwind" fn autorelease_slowly(object: Object) -> Id {
        if object.is_tagged() || object.class().has(Flags::DEFAULT_AUTORELEASE) {
            return _objc_rootAutorelease(object);
        }
        object.ask(known::AUTORELEASE)
    }
    let object = object?;
    if goes_straight_to_pool(object) && thread::current().pools.add_quickly(object) {
        return Some(object);
    }
    autorelease_slowly(object)
}

#[inline(always)]
pub(super) fn goes_straight_to_pool(object: Object) -> bool {
    !object.is_tagged()
        && object.class().flags() & (Flags::DEFAULT_AUTORELEASE | Flags::META)
            == Flags::DEFAULT_AUTORELEASE
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainAutorelease(object: Id) -> Id {
    autorelease(retain(object))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retain_autorelease(object: Id) -> Id {
    objc_retainAutorelease(object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_storeStrong(location: &Slot<Id>, object: Id) {
    let old = location.get();
    if old != object {
        retain(object);
        location.set(object);
        release(old);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetain(object: Object) -> Id {
    if object.is_counted() {
        count::retain(object);
    }
    Some(object)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootTryRetain(object: Object) -> bool {
    !object.is_counted() || count::try_retain(object)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootReleaseWasZero(object: Object) -> bool {
    object.is_counted() && count::release_was_last(object)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRelease(object: Object) {
    if object.is_counted() {
        release_counted(object);
    }
}

#[inline(never)]
extern "C-unwind" fn release_counted(object: Object) {
    if !count::release_was_last(object) {
        return;
    }
    let flags = object.class().flags();
    if flags.contains(Flags::DEFAULT_DEALLOC) {
        // SAFETY: that was the last reference.
        unsafe { lifecycle::_objc_rootDealloc(object) };
    } else if flags.contains(Flags::INITIATES_DEALLOC) {
        object.tell(known::INITIATE_DEALLOC);
    } else {
        object.tell(known::DEALLOC);
    }
}

/// Makes the last release of an instance, a subclass's too, send `_objc_initiateDealloc`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _class_setCustomDeallocInitiation(class: Class) {
    let (class, runtime) = (class.realized(), &mut *state::lock());
    class.visit_family(runtime, |heir| heir.set(Flags::INITIATES_DEALLOC, runtime));
    defaults::note_override(runtime, class, known::DEALLOC);
}

/// What such a method hands to a queue, to finish there.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_deallocOnMainThreadHelper(object: Object) {
    object.tell(known::DEALLOC);
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootAutorelease(object: Object) -> Id {
    if object.is_counted() {
        thread::current().pools.add(object);
    }
    Some(object)
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootRetainCount(object: Object) -> usize {
    if object.is_counted() {
        count::retain_count(object)
    } else {
        usize::MAX
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootIsDeallocating(object: Object) -> bool {
    object.is_counted() && count::is_deallocating(object)
}

// Before ARC had bridging casts, these moved a pointer across its border. They change no count.

#[unsafe(no_mangle)]
pub extern "C" fn objc_retainedObject(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_unretainedObject(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_unretainedPointer(object: Id) -> Id {
    object
}
