//! For a Base that was linked with `-Bsymbolic-functions`, as Ubuntu links every library.
//!
//! It calls its own allocator and blocks runtime directly, with no import to rebind. So each of those
//! functions is made to begin with a jump to ours, before any of Base's code has run. Link-time
//! optimisation also copies some of them into their callers, and those copies are met one by one.
//!
//! There is no lock here.

use std::cell::Cell;
use std::ffi::{CStr, c_void};

use objrun_arch::code;
use objrun_gnu_abi::variants;
use objrun_runtime::ffi::{
    _objc_rootDealloc, _objc_rootRelease, _objc_rootRetain, _objc_rootRetainCount,
};
use objrun_runtime::internals::{LoadedObject, ObjcImage, Runtime, Slot};
use objrun_runtime::{Class, Id, methods};

/// The header of Base's image, if it is of this kind.
static REDIRECTED: Slot<usize> = Slot::new(0);

const FUNCTIONS: [&CStr; 10] = [
    c"NSAllocateObject",
    c"NSCopyObject",
    c"NSDeallocateObject",
    c"NSDecrementExtraRefCountWasZero",
    c"NSExtraRefCount",
    c"NSIncrementExtraRefCount",
    c"_Block_copy",
    c"_Block_object_assign",
    c"_Block_object_dispose",
    c"_Block_release",
];

/// GCC starts each function at a multiple of this when it optimises, so each has this much room.
const ALIGNMENT: usize = 16;
const _: () = assert!(code::JUMP_SIZE <= ALIGNMENT);

pub struct Entries(Vec<(&'static CStr, *const ())>);

impl Entries {
    /// `None` if a function is missing, or may be too short for a jump.
    pub fn of(base: &LoadedObject) -> Option<Self> {
        let entry = |name| {
            let address = base.definition(name)?;
            (address.addr().is_multiple_of(ALIGNMENT)).then_some((name, address))
        };
        FUNCTIONS
            .into_iter()
            .map(entry)
            .collect::<Option<_>>()
            .map(Self)
    }

    pub fn redirect(self, image: &ObjcImage, replacement: impl Fn(&[u8]) -> Option<*const ()>) {
        REDIRECTED.set(image.header);
        for (name, entry) in self.0 {
            let ours = replacement(name.to_bytes()).expect("each function has a replacement");
            let jump = code::jump(ours.addr());
            // SAFETY: the function has this much room, and nothing is running it.
            let room: &[Cell<u8>] = unsafe { std::slice::from_raw_parts(entry.cast(), jump.len()) };
            let write = |(cell, &byte): (&Cell<u8>, _)| cell.set(byte);
            image.patch(room, || room.iter().zip(&jump).for_each(write));
            code::flush_instruction_cache(entry.addr()..entry.addr() + jump.len());
        }
    }
}

/// A copy of `NSDeallocateObject` gives the object this class, and then frees the header before it.
const DEAD: usize = 0xdead_face;
const HEADER: usize = 16;

thread_local! {
    /// Where Base believes the header to be, for an object that has just been freed.
    static ALREADY_FREED: Cell<usize> = const { Cell::new(0) };
}

/// What such a Base must use in place of an import.
pub fn replacement(name: &[u8], image: &ObjcImage) -> Option<*const ()> {
    match name {
        _ if image.header != REDIRECTED.get() => None,
        b"object_setClass" => Some(set_class as _),
        b"free" => Some(free as _),
        _ => None,
    }
}

unsafe extern "C-unwind" fn set_class(object: Id, class: usize) -> usize {
    let Some(dying) = object.filter(|_| class == DEAD) else {
        // SAFETY: the first word of an object is its isa.
        return variants::set_class(object.map(|object| unsafe { object.field(0) }), class);
    };
    // SAFETY: Base marks an object so only at the end of its `-dealloc`.
    unsafe { _objc_rootDealloc(dying) };
    ALREADY_FREED.set(dying.address() - HEADER);
    0
}

unsafe extern "C" fn free(block: *mut c_void) {
    if ALREADY_FREED.take() != block.addr() {
        // SAFETY: the caller's block is `malloc`'s.
        unsafe { libc::free(block) };
    }
}

/// Replaces the methods that may hold copies of Base's counting.
pub fn class_added(runtime: &mut Runtime, class: Class) {
    extern "C" fn keep() {}
    if REDIRECTED.get() == 0 {
        return;
    }
    let methods = match class.name().bytes() {
        b"NSProxy" => methods! {
            c"retain", c"@16@0:8" => _objc_rootRetain;
            c"release", c"Vv16@0:8" => _objc_rootRelease;
            c"retainCount", c"Q16@0:8" => _objc_rootRetainCount;
        },
        // Their instances are shared through a table, whose lock only Base's `-release` can take.
        b"NSBundle" | b"NSIndexPath" => methods! { c"release", c"Vv16@0:8" => keep; },
        _ => return,
    };
    crate::methods::add_in_front(runtime, class, methods);
}
