//! Instructions that are written at run time, and the bodies of one-jump functions.

use std::ops::Range;

/// Comes between writing instructions and running them. x86-64 keeps its caches in step by itself.
#[inline(always)]
pub fn flush_instruction_cache(_written: Range<usize>) {}

/// Ends the program as a Mac's failed checks do, with an illegal instruction.
#[inline(always)]
pub fn trap() -> ! {
    // SAFETY: the instruction only raises SIGILL.
    unsafe { std::arch::asm!("ud2", options(noreturn)) }
}

/// The body of a naked function that is another name for `$target`, whatever its arguments are.
#[macro_export]
macro_rules! tail_call {
    ($target:path) => {
        ::std::arch::naked_asm!(".cfi_startproc", "jmp {}", ".cfi_endproc", sym $target)
    };
}

/// The body of a naked function that goes on to `$target`, with the address that the call returns to
/// as the integer argument after the first `$count`. The others stay as they are.
#[macro_export]
macro_rules! pass_return_address {
    ($count:tt => $target:path) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            concat!("mov ", $crate::argument_register!($count), ", [rsp]"),
            "jmp {}",
            ".cfi_endproc",
            sym $target,
        )
    };
}

#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! argument_register {
    (0) => { "rdi" };
    (1) => { "rsi" };
    (2) => { "rdx" };
    (3) => { "rcx" };
    (4) => { "r8" };
    (5) => { "r9" };
}

/// The address of a symbol that was in the process at start-up, or 0. No library is linked for it.
#[macro_export]
macro_rules! weak_symbol {
    ($name:expr) => {{
        let address: usize;
        // SAFETY: this reads the symbol's GOT slot, which the linker provides.
        unsafe {
            ::std::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, qword ptr [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        address
    }};
}
