//! The registers of a `ucontext_t`: saving and loading them, and those that a made one starts with.

use std::arch::naked_asm;
use std::mem::offset_of;

use libc::{
    REG_R8, REG_R9, REG_R12, REG_RBP, REG_RBX, REG_RCX, REG_RDI, REG_RDX, REG_RIP, REG_RSI, REG_RSP,
};

use super::registers::{Machine, REGISTERS};
use crate::prelude::*;

const ARGUMENT_REGISTERS: [c_int; 6] = [REG_RDI, REG_RSI, REG_RDX, REG_RCX, REG_R8, REG_R9];

/// Checks the `Context` that is in scope, whose size is the processor's.
macro_rules! check_layout {
    () => {
        layout! { Context = "ucontext_t", 768, uc_stack @ 8, uc_link @ 32, uc_mcontext @ 48, __mcontext_data @ 56 }
    };
}
pub(crate) use check_layout;

/// The body of a naked function that saves its caller's state in the [`Machine`] that lies
/// `$machine` bytes into its first argument, and goes on to `$next`.
macro_rules! save {
    ($machine:expr => $next:path) => {
        std::arch::naked_asm!(
            "mov [rdi + {state} + 8], rbx; mov [rdi + {state} + 48], rbp",
            "mov [rdi + {state} + 96], r12; mov [rdi + {state} + 104], r13",
            "mov [rdi + {state} + 112], r14; mov [rdi + {state} + 120], r15",
            "lea rax, [rsp + 8]; mov [rdi + {state} + 56], rax",
            "mov rax, [rsp]; mov [rdi + {state} + 128], rax",
            "fnstcw [rdi + {floats}]; stmxcsr [rdi + {floats} + 24]",
            "jmp {next}",
            state = const $machine + std::mem::offset_of!($crate::arch::registers::Machine, __ss),
            floats = const $machine + std::mem::offset_of!($crate::arch::registers::Machine, floats),
            next = sym $next,
        )
    };
}
pub(crate) use save;

/// Loads the registers that survive a call, and those that carry arguments, and returns 0 there.
///
/// # Safety
/// They were saved in a frame that has not returned, or made by [`FirstCall::prepare`].
#[unsafe(naked)]
pub unsafe extern "C" fn load(machine: Ptr<Machine>) -> ! {
    naked_asm!(
        "fldcw [rdi + {floats}]; ldmxcsr [rdi + {floats} + 24]; add rdi, {state}",
        "mov rbx, [rdi + 8]; mov rcx, [rdi + 16]; mov rdx, [rdi + 24]; mov rsi, [rdi + 40]",
        "mov rbp, [rdi + 48]; mov r8, [rdi + 64]; mov r9, [rdi + 72]; mov r12, [rdi + 96]",
        "mov r13, [rdi + 104]; mov r14, [rdi + 112]; mov r15, [rdi + 120]; mov r11, [rdi + 128]",
        "mov r10, [rdi + 56]; mov rdi, [rdi + 32]; mov rsp, r10; xor eax, eax; jmp r11",
        state = const offset_of!(Machine, __ss), floats = const offset_of!(Machine, floats),
    )
}

/// The body of [`FirstCall::start`]. It calls the function, and then `$finish` with the link.
macro_rules! start {
    ($finish:path) => {
        std::arch::naked_asm!(".cfi_startproc; .cfi_undefined rip; call r12; mov rdi, rbx; call {}; .cfi_endproc", sym $finish)
    };
}
pub(crate) use start;

/// What a made context does.
pub struct FirstCall {
    pub start: extern "C" fn(),
    pub function: u64,
    pub link: u64,
    pub stack_top: usize,
}

impl FirstCall {
    /// # Safety
    /// Below `stack_top` there is room for the arguments.
    pub unsafe fn prepare(
        self,
        machine: &mut Machine,
        mut arguments: impl ExactSizeIterator<Item = u64>,
    ) {
        let on_stack = arguments.len().saturating_sub(ARGUMENT_REGISTERS.len());
        let top = (self.stack_top - on_stack * 8) as u64 & !15;
        let fixed = [
            (REG_RSP, top),
            (REG_RBP, 0),
            (REG_RIP, self.start as usize as u64),
            (REG_R12, self.function),
            (REG_RBX, self.link),
        ];
        let passed = ARGUMENT_REGISTERS.into_iter().zip(&mut arguments);
        for (register, value) in passed.chain(fixed) {
            if let Some(index) = REGISTERS.iter().position(|&known| known == register) {
                machine.__ss[index] = value;
            }
        }
        // SAFETY: the caller's promise.
        let stack = unsafe { Ptr::from_word(top) };
        for (index, value) in arguments.enumerate() {
            stack.at(index).set(value);
        }
    }
}
