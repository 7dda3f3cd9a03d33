use std::arch::naked_asm;
use std::ffi::c_int;
use std::ptr::NonNull;

/// Calls `function` from a frame at which a thrower's search for a handler fails.
///
/// # Safety
/// `function` is a C function of these arguments, or of the first few.
#[unsafe(naked)]
pub unsafe extern "C" fn call_out(
    a: usize,
    b: usize,
    c: usize,
    d: usize,
    e: usize,
    function: NonNull<()>,
) -> usize {
    extern "C" fn refuse() -> c_int {
        const FATAL_PHASE_1_ERROR: c_int = 3;
        FATAL_PHASE_1_ERROR
    }
    naked_asm!(
        ".cfi_startproc",
        ".cfi_personality 0x1b, {refuse}",
        "push rbp",
        ".cfi_adjust_cfa_offset 8",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        "call r9",
        "pop rbp",
        ".cfi_adjust_cfa_offset -8",
        "ret",
        ".cfi_endproc",
        refuse = sym refuse,
    )
}
