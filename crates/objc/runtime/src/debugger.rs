//! What debuggers and heap tools read and call, to make sense of a process that they have stopped.

use std::ffi::c_uint;

use objrun_arch::object::isa::NON_POINTER;
use objrun_arch::object::tag::{BASIC, EXTENDED, basic_slot};

use crate::class::{Class, Flags};
use crate::message::Imp;
use crate::object::Id;
use crate::selector::Sel;
use crate::state;
use crate::support::ffi::{Out, malloc_list};
use crate::support::slot::Slot;

macro_rules! constants {
    ($($name:ident: $type:ty = $value:expr;)+) => {$(
        #[unsafe(no_mangle)]
        static $name: $type = $value;
    )+};
}

// An isa holds more than a class if its bits under the mask have the value.
constants! {
    objc_debug_isa_magic_mask: usize = NON_POINTER;
    objc_debug_isa_magic_value: usize = NON_POINTER;
}

// A pointer is tagged if it has the bits of the mask. Its class is then in the table at
// `pointer >> slot_shift & slot_mask`, and its payload is `pointer << lshift >> rshift`.
constants! {
    objc_debug_taggedpointer_mask: usize = BASIC.mask;
    objc_debug_taggedpointer_slot_shift: c_uint = BASIC.slot_shift;
    objc_debug_taggedpointer_slot_mask: usize = BASIC.slot_mask;
    objc_debug_taggedpointer_payload_lshift: c_uint = BASIC.payload_left_shift;
    objc_debug_taggedpointer_payload_rshift: c_uint = BASIC.payload_right_shift;
    objc_debug_taggedpointer_classes: [Slot<Option<Class>>; BASIC.slot_mask + 1] = [const { Slot::new(None) }; _];

    objc_debug_taggedpointer_ext_mask: usize = EXTENDED.mask;
    objc_debug_taggedpointer_ext_slot_shift: c_uint = EXTENDED.slot_shift;
    objc_debug_taggedpointer_ext_slot_mask: usize = EXTENDED.slot_mask;
    objc_debug_taggedpointer_ext_payload_lshift: c_uint = EXTENDED.payload_left_shift;
    objc_debug_taggedpointer_ext_payload_rshift: c_uint = EXTENDED.payload_right_shift;
    objc_debug_taggedpointer_ext_classes: [Slot<Option<Class>>; EXTENDED.slot_mask + 1] = [const { Slot::new(None) }; _];
}

/// Sends use one table of another shape, so a valid tag's class is entered in these as well.
pub(crate) fn publish_tag(tag: u16, class: Option<Class>) {
    match usize::from(tag) {
        tag @ ..8 => objc_debug_taggedpointer_classes[basic_slot(tag)].set(class),
        tag => objc_debug_taggedpointer_ext_classes[tag - 8].set(class),
    }
}

/// The class, if it is a registered one. This does not read what the pointer leads to.
#[unsafe(no_mangle)]
extern "C" fn gdb_class_getClass(address: usize) -> Option<Class> {
    let runtime = state::lock();
    let mut halves = runtime
        .all_classes()
        .flat_map(|class| [class, class.metaclass()]);
    halves.find(|half| half.address() == address)
}

#[unsafe(no_mangle)]
extern "C" fn gdb_object_getClass(object: Id) -> Option<Class> {
    gdb_class_getClass(object?.class_if_any()?.address())
}

/// Returns how many classes are realized, or all ones if a thread holds the runtime lock. It does
/// not allocate, since a stopped thread may be inside `malloc` too.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` classes.
#[unsafe(no_mangle)]
unsafe extern "C" fn _objc_getRealizedClassList_trylock(
    buffer: *mut Class,
    capacity: usize,
) -> usize {
    let Some(runtime) = state::try_lock() else {
        return usize::MAX;
    };
    let mut count = 0;
    for class in runtime
        .all_classes()
        .filter(|class| class.has(Flags::REALIZED))
    {
        if !buffer.is_null() && count < capacity {
            // SAFETY: the caller's promise.
            unsafe { buffer.add(count).write(class) };
        }
        count += 1;
    }
    count
}

/// `objc_imp_cache_entry`.
#[repr(C)]
#[derive(Clone, Copy)]
struct CacheEntry(Sel, Imp);

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyImpCache(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut CacheEntry {
    let (class, runtime) = (class.map(Class::checked), &state::lock());
    let entries = class.into_iter().flat_map(|class| {
        // The cache may hold a trampoline, which would tell the reader nothing.
        let entry = move |selector| {
            Some(CacheEntry(
                selector,
                class.find_method(selector, runtime)?.code()?,
            ))
        };
        class.0.cache.ready_selectors(runtime).filter_map(entry)
    });
    malloc_list(entries, count)
}
