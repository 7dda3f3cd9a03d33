//! Calls Rust from the middle of a call that the program has already set up.

use std::arch::naked_asm;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static HAS_XSAVE: AtomicBool = AtomicBool::new(false);

/// x87, SSE, AVX and AVX-512. Their standard layout ends at byte 2,688.
const VECTOR_STATE: u32 = 0b1110_0111;
const SAVE_AREA: usize = 2688;

/// The address of a trampoline that uses [`call_preserving_registers`], made ready to call.
pub fn ready(trampoline: unsafe extern "C" fn()) -> *const () {
    unsafe extern "C" {
        /// From `<sys/platform/x86.h>`. In a virtual machine, our own `cpuid` would cost a trap.
        safe fn __x86_get_cpuid_feature_leaf(leaf: u32) -> &'static [u32; 4];
    }
    const OSXSAVE: u32 = 1 << 27;
    HAS_XSAVE.store(__x86_get_cpuid_feature_leaf(0)[2] & OSXSAVE != 0, Relaxed);
    trampoline as *const ()
}

/// Calls the function in `rax` with `rdi` and `rsi`, and changes no register but `rax`, its result.
///
/// The stack may have any alignment.
#[unsafe(naked)]
pub unsafe extern "C" fn call_preserving_registers() {
    naked_asm!(
        ".cfi_startproc",
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        ".irp register, rdi, rsi, rdx, rcx, r8, r9, r10, r11",
        "push \\register",
        ".endr",
        "sub rsp, {area}",
        "and rsp, -64",
        "mov r11, rax",
        "cmp byte ptr [rip + {has_xsave}], 0",
        "je 2f",
        // `xrstor` insists on a clean header, and `xsave` writes only part of it.
        "xor edx, edx",
        ".irp offset, 512, 520, 528, 536, 544, 552, 560, 568",
        "mov [rsp + \\offset], rdx",
        ".endr",
        "mov eax, {state}",
        "xsave [rsp]",
        "call r11",
        "mov r11, rax",
        "mov eax, {state}",
        "xor edx, edx",
        "xrstor [rsp]",
        "mov rax, r11",
        "jmp 3f",
        "2:",
        "fxsave [rsp]",
        "call r11",
        "fxrstor [rsp]",
        "3:",
        "lea rsp, [rbp - 64]",
        ".irp register, r11, r10, r9, r8, rcx, rdx, rsi, rdi",
        "pop \\register",
        ".endr",
        "pop rbp",
        ".cfi_def_cfa rsp, 8",
        "ret",
        ".cfi_endproc",
        area = const SAVE_AREA,
        state = const VECTOR_STATE,
        has_xsave = sym HAS_XSAVE,
    )
}
