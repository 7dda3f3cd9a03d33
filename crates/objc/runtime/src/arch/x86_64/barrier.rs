//! The frame in which a framework catches an exception, since Rust's own cannot.

use std::arch::naked_asm;
use std::ffi::c_void;

use objrun_unwind::Exception;

use crate::exceptions::barrier::{Body, personality};

/// Calls `body`, and returns null or the exception that [`personality`] stopped here.
///
/// # Safety
/// `body` may be called with `context`.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn call_guarded(context: *mut c_void, body: Body) -> *mut Exception {
    naked_asm!(
        ".cfi_startproc",
        ".cfi_personality 0x1b, {personality}",
        ".cfi_lsda 0x1b, .Lbarrier_table",
        "2: push rbp",
        ".cfi_adjust_cfa_offset 8",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        "call rsi",
        "xor eax, eax",
        "3: pop rbp",
        ".cfi_adjust_cfa_offset -8",
        "ret",
        ".cfi_endproc",
        // No base and no types, then four bytes for the one call site: start, length, pad and action.
        ".Lbarrier_table: .byte 0xff, 0xff, 1, 4, 0, 3b - 2b, 3b - 2b, 0",
        personality = sym personality,
    )
}
