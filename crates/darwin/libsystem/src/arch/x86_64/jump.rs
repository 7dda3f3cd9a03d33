//! `jmp_buf`, and the registers that it keeps.

use std::arch::naked_asm;
use std::mem::offset_of;

use crate::prelude::*;

#[repr(C, packed(4))]
#[derive(Clone, Copy)]
pub struct Buffer {
    /// rbx, rbp, rsp, r12 to r15, and rip.
    registers: [u64; 8],
    pub mxcsr: u32,
    pub control: u32,
    /// Darwin's `sigset_t`.
    pub mask: u32,
    pub has_mask: c_int,
    unused: [c_int; 17],
}
layout! { Buffer = "jmp_buf", 148 }

/// The body of a naked function that saves its caller's registers in its first argument, a
/// [`Buffer`], and goes on to `$next`.
macro_rules! save {
    ($next:path) => {
        std::arch::naked_asm!(
            "mov [rdi], rbx; mov [rdi + 8], rbp; lea rax, [rsp + 8]; mov [rdi + 16], rax",
            "mov [rdi + 24], r12; mov [rdi + 32], r13; mov [rdi + 40], r14; mov [rdi + 48], r15",
            "mov rax, [rsp]; mov [rdi + 56], rax; stmxcsr [rdi + {mxcsr}]; fnstcw [rdi + {control}]",
            "jmp {next}",
            mxcsr = const std::mem::offset_of!($crate::arch::jump::Buffer, mxcsr),
            control = const std::mem::offset_of!($crate::arch::jump::Buffer, control),
            next = sym $next,
        )
    };
}
pub(crate) use save;

/// The body of a naked function of one argument, which goes on to `$next` with `$value` too.
macro_rules! with_second_argument {
    ($value:expr => $next:path) => {
        std::arch::naked_asm!("mov esi, {}; jmp {}", const $value, sym $next)
    };
}
pub(crate) use with_second_argument;

/// Returns again, with `value`, from the call that saved `buffer`.
///
/// # Safety
/// The function that made that call has not returned.
#[unsafe(naked)]
pub unsafe extern "C" fn load(buffer: &Buffer, value: c_int) -> ! {
    naked_asm!(
        // A value of 0 becomes 1.
        "mov eax, esi; cmp eax, 1; adc eax, 0",
        "ldmxcsr [rdi + {mxcsr}]; fldcw [rdi + {control}]; mov rbx, [rdi]; mov rbp, [rdi + 8]",
        "mov r12, [rdi + 24]; mov r13, [rdi + 32]; mov r14, [rdi + 40]; mov r15, [rdi + 48]",
        "mov rdx, [rdi + 56]; mov rsp, [rdi + 16]; jmp rdx",
        mxcsr = const offset_of!(Buffer, mxcsr), control = const offset_of!(Buffer, control),
    )
}
