#[path = "../../../src/object/count.rs"]
mod count;
#[path = "../../../src/object/weak_table.rs"]
mod weak_table;

mod counting;
mod weak;

use std::ffi::c_void;
use std::fmt;
use std::ptr::NonNull;

use objrun_arch::object::isa::NON_POINTER;

use crate::class::Class;
use crate::explore::{keep, read, write};
use crate::heap::{self, Layout};
use crate::support::sync::Ordering::Relaxed;
use crate::support::sync::{AtomicUsize, forbid_racing_stores};

const SOME_CLASS: usize = 0x1000;

pub mod zombie {
    pub struct Freed;
    pub const FREED: Freed = Freed;

    impl Freed {
        pub fn address(self) -> usize {
            0x2000
        }
    }

    pub fn stop_if_freed(_: super::Object, _: &str) {}
}

mod weak_scan {
    pub struct Store;

    impl Store {
        pub fn any_under_way() -> bool {
            false
        }
    }
}

fn class_in(_: usize) -> Class {
    unreachable!("no model asks an object for its class")
}

#[derive(Clone, Copy, PartialEq)]
pub struct Object(NonNull<AtomicUsize>);
pub type Id = Option<Object>;

// SAFETY: it is only an address.
unsafe impl Send for Object {}

impl Object {
    /// One whose count is in its isa.
    fn packed() -> Self {
        let object = Self(NonNull::new(heap::allocate(Layout::Packed).address() as _).unwrap());
        object.isa().store(SOME_CLASS | NON_POINTER, Relaxed);
        forbid_racing_stores(object.address());
        object
    }

    /// One whose count is in the word before it.
    fn prefixed() -> Self {
        let object = Self(NonNull::new(heap::allocate(Layout::Prefixed).address() as _).unwrap());
        object.isa().store(SOME_CLASS, Relaxed);
        // SAFETY: the block has a prefix.
        let word: &AtomicUsize = unsafe { object.field(-(heap::PREFIX as isize)) };
        word.store(heap::SEAL, Relaxed);
        forbid_racing_stores(word.as_ptr().addr());
        object
    }

    /// One that is outside the heap, with its count in its isa.
    fn outside() -> Self {
        Self(NonNull::from_ref(keep(AtomicUsize::new(
            SOME_CLASS | NON_POINTER,
        ))))
    }

    /// Fails unless this is ordered before the object's end.
    fn touch(self) {
        assert!(!self.has_ended());
    }

    fn has_ended(self) -> bool {
        read(self.address() + 2) != 0
    }

    /// As `objc_release` does it.
    fn release(self) {
        self.touch();
        let is_pristine = count::HeapWord::of(Some(self)).is_some_and(count::HeapWord::is_pristine);
        if is_pristine || count::release_was_last(self) {
            if count::marks(self) & count::WEAKLY_REFERENCED != 0 {
                weak_table::clear_all(self);
            }
            self.touch();
            write(self.address() + 2, 1);
        }
    }

    unsafe fn from_ptr(pointer: *const c_void) -> Id {
        NonNull::new(pointer as _).map(Self)
    }

    unsafe fn field<T>(self, offset: isize) -> &'static T {
        // SAFETY: the caller's promise.
        unsafe { self.0.byte_offset(offset).cast().as_ref() }
    }

    fn isa(self) -> &'static AtomicUsize {
        // SAFETY: an object begins with its isa.
        unsafe { self.field(0) }
    }

    fn address(self) -> usize {
        self.0.addr().get()
    }

    fn is_tagged(self) -> bool {
        false
    }

    fn outlives_dealloc(self) -> bool {
        false
    }
}

impl fmt::Pointer for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
