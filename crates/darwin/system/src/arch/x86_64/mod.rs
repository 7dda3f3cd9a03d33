pub const TRAMPOLINE_SIZE: usize = 5;

/// The body of a naked function of `$count` trampolines. Each calls `$called` with its own end.
macro_rules! trampolines {
    ($count:expr => $called:path) => {
        std::arch::naked_asm!(
            ".rept {count}",
            "call 2f",
            ".endr",
            "2:",
            "pop rdi",
            "jmp {called}",
            count = const $count,
            called = sym $called,
        )
    };
}
pub(crate) use trampolines;
