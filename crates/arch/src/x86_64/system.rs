//! The thread pointer and system calls.

use std::arch::asm;
use std::ffi::c_long;

/// What thread-local storage is found from. No other live thread has the same, and it is not zero.
#[inline(always)]
pub fn thread_pointer() -> usize {
    let pointer;
    // SAFETY: the ELF TLS ABI keeps the thread pointer at fs:0.
    unsafe {
        asm!("mov {}, qword ptr fs:0", out(reg) pointer, options(pure, nomem, nostack, preserves_flags));
    }
    pointer
}

/// Makes a Linux system call, and leaves `errno` alone. A result from -4095 to -1 is an error.
///
/// # Safety
/// The arguments are what that call needs.
#[inline(always)]
pub unsafe fn system_call(number: c_long, [a, b, c, d, e, f]: [usize; 6]) -> isize {
    let result;
    // SAFETY: the kernel changes only rax, rcx and r11, and the rest is the caller's promise.
    unsafe {
        asm!("syscall", inlateout("rax") number => result, in("rdi") a, in("rsi") b,
            in("rdx") c, in("r10") d, in("r8") e, in("r9") f, out("rcx") _, out("r11") _,
            options(nostack));
    }
    result
}
