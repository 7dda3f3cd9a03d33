//! The client request sequence of `<valgrind.h>`.

/// Gives valgrind's answer, or zero on a real processor.
pub fn request(words: &[usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to none, so on a real processor this changes nothing.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") words,
            inout("rdx") answer,
            options(nostack),
        );
    }
    answer
}
