//! The registers, by their DWARF numbers.

use gimli::{Register, X86_64};

/// As many as libgcc's contexts hold: the sixteen general registers, the return address and one spare.
pub const COLUMNS: usize = 18;
pub type Registers = [usize; COLUMNS];

pub const STACK_POINTER: Register = X86_64::RSP;
/// It is also the last register that unwinding restores.
pub const RETURN_ADDRESS: Register = X86_64::RA;
/// Where an ordinary frame has it, from the CFA.
pub const RETURN_ADDRESS_OFFSET: isize = -8;

/// What a landing pad is given: the exception, and which clause matched.
pub const EXCEPTION: Register = X86_64::RAX;
pub const SELECTOR: Register = X86_64::RDX;

/// The registers that a function preserves for its caller.
pub const CALLEE_SAVED: [Register; 6] = [
    X86_64::RBX,
    X86_64::RBP,
    X86_64::R12,
    X86_64::R13,
    X86_64::R14,
    X86_64::R15,
];

pub const fn column(register: Register) -> usize {
    register.0 as usize
}

/// The column of each word of Darwin's `x86_thread_state64_t`, as far as rip.
pub const THREAD_STATE: [usize; 17] = [0, 3, 2, 1, 5, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

/// The registers of a thread that a signal stopped, and the address of its next instruction.
pub fn at_signal(signal: &libc::ucontext_t) -> (Registers, usize) {
    use libc::{REG_R8, REG_RAX, REG_RBP, REG_RBX, REG_RCX, REG_RDI, REG_RDX, REG_RSI, REG_RSP};
    let value = |index: libc::c_int| signal.uc_mcontext.gregs[index as usize] as usize;
    let low = [
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP,
    ];
    let mut registers = Registers::default();
    for (register, index) in registers
        .iter_mut()
        .zip(low.into_iter().chain(REG_R8..REG_R8 + 8))
    {
        *register = value(index);
    }
    (registers, value(libc::REG_RIP))
}
