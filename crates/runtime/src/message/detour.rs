//! The way from the middle of a send into Rust and back, with every argument register intact.
//!
//! Cache misses, message-ref fixups and forwarding all come through [`detour`].

use objrun_arch::convention::Location;
use objrun_arch::registers::SavedArguments;
pub(super) use objrun_arch::registers::{SSE_ONLY, VECTORS};
pub use objrun_arch::registers::{
    call_preserving_arguments as detour, detect_vectors as cache_init,
};

use crate::object::Id;
use crate::selector::SelRef;

/// A message's integer argument registers. Changes take effect when the detour ends.
#[repr(C)]
pub struct Arguments {
    /// rdi, rsi, rdx, rcx, r8 and r9.
    pub registers: [usize; 6],
    /// A variadic call's count of vector arguments.
    rax: usize,
}

const _: () = assert!(size_of::<Arguments>() == size_of::<SavedArguments>());

impl Arguments {
    /// With `stret`, the address for a returned structure comes first and the rest move up.
    pub fn receiver(&mut self, stret: bool) -> &mut Id {
        // SAFETY: a message's first argument is an object or nil.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret)]).cast() }
    }

    /// # Safety
    /// The call passes a `T` there, in an integer register or on the stack.
    pub unsafe fn word<T>(&mut self, location: Location) -> &mut T {
        // SAFETY: the two layouts are the same, and the rest is the caller's promise.
        unsafe {
            &mut *(*std::ptr::from_mut(self).cast::<SavedArguments>())
                .word(location)
                .cast()
        }
    }

    pub fn selector(&mut self, stret: bool) -> &mut SelRef {
        // SAFETY: a message's second argument is a selector.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret) + 1]).cast() }
    }
}
