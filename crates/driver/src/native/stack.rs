//! `-stack_size` for ELF. Linux grows the main thread's stack up to whatever the limit is at the
//! time, so the program raises its own limit before its constructors run.

use anyhow::Result;
use fs_err as fs;

use crate::Clang;

const RAISE_LIMIT: &str = "
    .section .preinit_array, \"aw\", @preinit_array
    .p2align 3
    .quad raise_stack_limit
    .section .note.GNU-stack, \"\", @progbits
    .text
raise_stack_limit:
    movl $97, %eax          # getrlimit
    movl $3, %edi           # RLIMIT_STACK
    leaq -16(%rsp), %rsi    # the soft limit, then the hard one
    syscall
    movabsq $size, %rax
    cmpq 8(%rsi), %rax
    cmovaq 8(%rsi), %rax
    cmpq (%rsi), %rax
    jbe 1f
    movq %rax, (%rsi)
    movl $160, %eax         # setrlimit
    syscall
1:  ret
";

pub fn allow(size: u64, clang: &mut Clang) -> Result<()> {
    let source = clang.scratch()?.join("stack-size.s");
    fs::write(&source, format!(".set size, {size}{RAISE_LIMIT}"))?;
    clang.add([source]);
    Ok(())
}
