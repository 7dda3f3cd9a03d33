//! A message whose send has stopped to call Rust: for a miss, a ref's first use or forwarding.

use objrun_arch::convention::Location;
use objrun_arch::registers::SavedArguments;

use crate::object::Id;
use crate::selector::SelRef;

/// Changes take effect when the send goes on.
#[repr(transparent)]
pub struct SavedMessage(SavedArguments);

impl SavedMessage {
    /// With `stret`, the address for a returned structure comes first and the rest move up.
    pub fn receiver(&mut self, stret: bool) -> &mut Id {
        // SAFETY: a message's first argument is an object or nil.
        unsafe { self.word(Location::Integer(stret.into())) }
    }

    pub fn selector(&mut self, stret: bool) -> &mut SelRef {
        // SAFETY: a message's second argument is a selector.
        unsafe { self.word(Location::Integer(1 + u8::from(stret))) }
    }

    /// # Safety
    /// The call passes a `T` there, in an integer register or on the stack.
    #[inline(always)]
    pub unsafe fn word<T>(&mut self, location: Location) -> &mut T {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.0.word(location).cast() }
    }
}
