//! `<setjmp.h>`. As on BSD, plain `setjmp` saves the signal mask.

use std::arch::naked_asm;
use std::mem::offset_of;

use super::{Set, mask};
use crate::prelude::*;

#[repr(C, packed(4))]
#[derive(Clone, Copy)]
struct Buffer {
    /// rbx, rbp, rsp, r12 to r15, and rip.
    registers: [u64; 8],
    mxcsr: u32,
    control: u32,
    mask: Set,
    has_mask: c_int,
    unused: [c_int; 17],
}
layout! { Buffer = "jmp_buf", 148 }

#[unsafe(naked)]
extern "C" fn sigsetjmp(buffer: &mut Buffer, saves_mask: c_int) -> c_int {
    extern "C" fn finish(buffer: &mut Buffer, saves_mask: c_int) -> c_int {
        buffer.has_mask = saves_mask;
        if saves_mask != 0 {
            buffer.mask = mask::current();
        }
        0
    }
    naked_asm!(
        "mov [rdi], rbx; mov [rdi + 8], rbp; lea rax, [rsp + 8]; mov [rdi + 16], rax",
        "mov [rdi + 24], r12; mov [rdi + 32], r13; mov [rdi + 40], r14; mov [rdi + 48], r15",
        "mov rax, [rsp]; mov [rdi + 56], rax; stmxcsr [rdi + {mxcsr}]; fnstcw [rdi + {control}]",
        "jmp {finish}",
        mxcsr = const offset_of!(Buffer, mxcsr), control = const offset_of!(Buffer, control), finish = sym finish,
    )
}

#[unsafe(naked)]
extern "C" fn setjmp<const SAVES_MASK: c_int>(buffer: &mut Buffer) -> c_int {
    naked_asm!("mov esi, {}; jmp {}", const SAVES_MASK, sym sigsetjmp)
}

#[unsafe(naked)]
extern "C" fn _longjmp(buffer: &Buffer, value: c_int) -> ! {
    naked_asm!(
        // A value of 0 becomes 1.
        "mov eax, esi; cmp eax, 1; adc eax, 0",
        "ldmxcsr [rdi + {mxcsr}]; fldcw [rdi + {control}]; mov rbx, [rdi]; mov rbp, [rdi + 8]",
        "mov r12, [rdi + 24]; mov r13, [rdi + 32]; mov r14, [rdi + 40]; mov r15, [rdi + 48]",
        "mov rdx, [rdi + 56]; mov rsp, [rdi + 16]; jmp rdx",
        mxcsr = const offset_of!(Buffer, mxcsr), control = const offset_of!(Buffer, control),
    )
}

extern "C" fn longjmp(buffer: &Buffer, value: c_int) -> ! {
    if buffer.has_mask != 0 {
        mask::set(buffer.mask);
    }
    _longjmp(buffer, value)
}

exports! {
    own: [sigsetjmp, longjmp, _longjmp],
    named: ["setjmp" => setjmp::<1>, "_setjmp" => setjmp::<0>, "siglongjmp" => longjmp],
}
