//! The initial-exec thread-local storage that holds each [`Thread`].

use std::arch::{asm, global_asm};

use objrun_arch::system::thread_pointer;

use crate::thread::Thread;

global_asm!(
    ".pushsection .tbss.objrun_thread, \"awT\", @nobits",
    ".globl objrun_thread",
    ".hidden objrun_thread",
    ".p2align 6",
    "objrun_thread: .zero {size}",
    ".popsection",
    size = const size_of::<Thread>(),
);

#[inline(always)]
pub fn block() -> *const Thread {
    let offset: usize;
    // SAFETY: reads the block's offset, which the dynamic linker fixed.
    unsafe {
        asm!(
            "mov {}, qword ptr [rip + objrun_thread@GOTTPOFF]",
            out(reg) offset,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    thread_pointer().wrapping_add(offset) as *const Thread
}

/// `pthread_self()`. glibc keeps a thread's record at its thread pointer.
#[inline(always)]
pub fn pthread() -> usize {
    thread_pointer()
}
