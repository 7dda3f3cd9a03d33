//! Where code finds its thread's keys, and the frame that a thread exits from.

use std::arch::naked_asm;
use std::sync::atomic::AtomicUsize;

use crate::prelude::*;

/// Has the calling thread's inline reads of its keys find `slots`. They read from the GS base.
pub fn set_key_base(slots: &[AtomicUsize]) -> Result<()> {
    const ARCH_SET_GS: c_int = 0x1001;
    sys!(SYS_arch_prctl, ARCH_SET_GS, slots).map(drop)
}

/// Calls `function` with `argument` from a frame that claims to be the outermost.
///
/// # Safety
/// `function` is a C function of one word that does not return.
#[unsafe(naked)]
pub unsafe extern "C" fn call_as_outermost(argument: usize, function: *const ()) -> ! {
    naked_asm!(
        ".cfi_startproc",
        ".cfi_undefined rip",
        "push rax",
        "call rsi",
        "ud2",
        ".cfi_endproc",
    )
}
