//! The way from the middle of a send into Rust and back, with every argument register intact.
//!
//! Cache misses, message-ref fixups and forwarding all come through [`detour`].

pub(super) use objrun_registers::{SSE_ONLY, VECTORS};
pub use objrun_registers::{detect_vectors as cache_init, detour};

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

const _: () = assert!(size_of::<Arguments>() == objrun_registers::SAVED_ARGUMENTS);

impl Arguments {
    /// With `stret`, the address for a returned structure comes first and the rest move up.
    pub fn receiver(&mut self, stret: bool) -> &mut Id {
        // SAFETY: a message's first argument is an object or nil.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret)]).cast() }
    }

    /// The word at `index`, counting the registers and then the caller's stack.
    ///
    /// # Safety
    /// The call passes that word, and it is a `T`.
    pub unsafe fn word<T>(&mut self, index: usize) -> &mut T {
        // rax, the saved rbp and the return address lie between the two.
        let gap = if index < self.registers.len() { 0 } else { 3 };
        let address = std::ptr::from_mut(self).expose_provenance() + 8 * (index + gap);
        // SAFETY: the caller's promise.
        unsafe { &mut *(address as *mut T) }
    }

    pub fn selector(&mut self, stret: bool) -> &mut SelRef {
        // SAFETY: a message's second argument is a selector.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret) + 1]).cast() }
    }
}
