use std::arch::{asm, global_asm};

/// The stub has pushed the offset of its lazy bind, then an address inside its image. `$bind` takes
/// the address and the offset, and gives the function to go on to.
macro_rules! stub_binder {
    ($bind:path) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            ".cfi_def_cfa_offset 24",
            // `rax` counts a variadic call's vector arguments.
            ".irp register, rax, rdi, rsi",
            "push \\register",
            ".cfi_adjust_cfa_offset 8",
            ".endr",
            "mov rdi, [rsp + 24]",
            "mov rsi, [rsp + 32]",
            "lea rax, [rip + {bind}]",
            "call {preserving}",
            "mov r11, rax",
            ".irp register, rsi, rdi, rax",
            "pop \\register",
            ".cfi_adjust_cfa_offset -8",
            ".endr",
            "add rsp, 16",
            ".cfi_adjust_cfa_offset -16",
            "jmp r11",
            ".cfi_endproc",
            bind = sym $bind,
            preserving = sym objrun_arch::registers::call_preserving_registers,
        )
    };
}
pub(crate) use stub_binder;

// Stable Rust cannot name a thread-local in assembly, so that defines it.
global_asm!(
    ".pushsection .tbss, \"awT\", @nobits",
    ".p2align 3",
    ".globl objrun_thread_blocks",
    ".hidden objrun_thread_blocks",
    "objrun_thread_blocks: .zero 16",
    ".popsection",
);

/// The start of this thread's table of blocks, and its size in bytes. Both are zero at first.
pub fn thread_blocks() -> *mut [usize; 2] {
    let table;
    // SAFETY: this only reads the thread pointer.
    unsafe {
        asm!("mov {0}, fs:[0]", "lea {0}, [{0} + objrun_thread_blocks@tpoff]", out(reg) table, options(nostack, readonly));
    }
    table
}

/// The descriptor is in `rdi`, and only `rax` may change. Its second word is the place in the table
/// of the block's address, and its third the offset in the block. `$instantiate` takes the
/// descriptor of a variable whose block is missing.
macro_rules! thread_local_getter {
    ($instantiate:path) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            "mov rax, [rdi + 8]",
            "cmp rax, fs:[objrun_thread_blocks@tpoff + 8]",
            "jae 2f",
            "add rax, fs:[objrun_thread_blocks@tpoff]",
            "mov rax, [rax]",
            "test rax, rax",
            "jz 2f",
            "add rax, [rdi + 16]",
            "ret",
            "2:",
            "lea rax, [rip + {instantiate}]",
            "jmp {preserving}",
            ".cfi_endproc",
            instantiate = sym $instantiate,
            preserving = sym objrun_arch::registers::call_preserving_registers,
        )
    };
}
pub(crate) use thread_local_getter;

/// Jumps to `entry` with a copy of `words` on top of the stack, as the kernel would.
///
/// # Safety
/// `entry` is code that expects that, and `count` words can be read.
pub unsafe fn enter_with_stack(entry: u64, words: *const usize, count: usize) -> ! {
    // SAFETY: the caller's promise. Nothing returns to the frames above.
    unsafe {
        asm!(
            "lea rdx, [8 * rcx]",
            "sub rsp, rdx",
            "and rsp, -16",
            "mov rdi, rsp",
            "rep movsq",
            "xor ebp, ebp",
            "jmp rax",
            in("rax") entry,
            in("rsi") words,
            in("rcx") count,
            options(noreturn),
        )
    }
}

macro_rules! just_return {
    () => {
        std::arch::naked_asm!("ret")
    };
}
pub(crate) use just_return;

/// # Safety
/// An instruction can be read at `code`.
pub unsafe fn is_breakpoint(code: *const ()) -> bool {
    const INT3: u8 = 0xcc;
    // SAFETY: the caller's promise.
    unsafe { code.cast::<u8>().read_volatile() == INT3 }
}
