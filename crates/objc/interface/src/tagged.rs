//! Tagged pointers: objects whose whole value is in the pointer.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use objrun_arch::object::tag;

use crate::object::RawId;
use crate::{AnyObject, ClassType, Retained, ffi};

/// How many bits a tagged pointer holds.
pub const PAYLOAD_BITS: u32 = usize::BITS - tag::BASIC.payload_right_shift;

/// One of the seven basic tags. Apple has 2 for strings, 3 for numbers, 4 for index paths and 6 for dates.
pub struct Tag<const NUMBER: usize>(AtomicBool);

impl<const NUMBER: usize> Tag<NUMBER> {
    pub const fn unregistered() -> Self {
        Self(AtomicBool::new(false))
    }

    /// Call it [on load](crate::on_load). It does nothing if tagged pointers are disabled.
    pub fn register<T: ClassType>(&self) {
        let is_allowed = ffi::objrun_register_tag(NUMBER as u16, T::CLASS);
        self.0.store(is_allowed, Relaxed);
    }

    /// The object for the low [`PAYLOAD_BITS`] of `payload`, unless tagged pointers are disabled.
    #[inline(always)]
    pub fn make<T: ClassType>(&self, payload: usize) -> Option<Retained<T>> {
        let pointer = std::ptr::without_provenance(tag::basic_pointer(NUMBER, payload));
        // SAFETY: with its tag registered it is an object, which is not counted.
        (self.0.load(Relaxed)).then(|| unsafe { Retained::from_raw(RawId(pointer)) })
    }

    /// What the object holds, if it has this tag.
    #[inline(always)]
    pub fn payload(&self, object: &AnyObject) -> Option<usize> {
        let (pointer, form) = (object.address(), &tag::BASIC);
        (pointer >> form.slot_shift & form.slot_mask == tag::basic_slot(NUMBER))
            .then_some(pointer << form.payload_left_shift >> form.payload_right_shift)
    }
}
