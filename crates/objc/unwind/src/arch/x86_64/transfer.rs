//! From the processor's registers into the unwinder, and back.

use std::arch::asm;
use std::mem::offset_of;

use gimli::X86_64;

use super::registers::column;
use crate::Context;

/// The state of a function at its call of an [`entry_point`].
#[repr(C)]
pub(crate) struct Caller {
    /// In the order of [`super::registers::CALLEE_SAVED`].
    pub saved: [usize; 6],
    pub sp: usize,
    pub ip: usize,
}

/// The body of a naked function that calls `$target(a, b, c, &Caller)` with its own arguments.
macro_rules! entry_point {
    ($target:path) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            "sub rsp, 56",
            ".cfi_adjust_cfa_offset 56",
            "mov [rsp], rbx",
            "mov [rsp + 8], rbp",
            "mov [rsp + 16], r12",
            "mov [rsp + 24], r13",
            "mov [rsp + 32], r14",
            "mov [rsp + 40], r15",
            // The last field, `ip`, is the return address where the call left it.
            "lea rax, [rsp + 64]",
            "mov [rsp + 48], rax",
            "mov rcx, rsp",
            "call {target}",
            "add rsp, 56",
            ".cfi_adjust_cfa_offset -56",
            "ret",
            ".cfi_endproc",
            target = sym $target,
        )
    };
}
pub(crate) use entry_point;

/// Goes on at the context's address, with its registers.
///
/// # Safety
/// The context is that of a live frame, and nothing below that frame is needed again.
#[inline(always)]
pub unsafe fn enter(context: &Context) -> ! {
    const fn slot(register: gimli::Register) -> usize {
        offset_of!(Context, registers) + 8 * column(register)
    }
    // SAFETY: all is loaded before the stack pointer moves and exposes the context to signals.
    unsafe {
        asm!(
            "mov rax, [rdi + {rax}]",
            "mov rdx, [rdi + {rdx}]",
            "mov rbx, [rdi + {rbx}]",
            "mov rbp, [rdi + {rbp}]",
            "mov r12, [rdi + {r12}]",
            "mov r13, [rdi + {r13}]",
            "mov r14, [rdi + {r14}]",
            "mov r15, [rdi + {r15}]",
            "mov rsp, rsi",
            "jmp rcx",
            rax = const slot(X86_64::RAX),
            rdx = const slot(X86_64::RDX),
            rbx = const slot(X86_64::RBX),
            rbp = const slot(X86_64::RBP),
            r12 = const slot(X86_64::R12),
            r13 = const slot(X86_64::R13),
            r14 = const slot(X86_64::R14),
            r15 = const slot(X86_64::R15),
            in("rdi") context,
            in("rsi") context.sp(),
            in("rcx") context.ip,
            options(noreturn),
        )
    }
}
