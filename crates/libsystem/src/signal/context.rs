//! `<ucontext.h>` and `siginfo_t`: what a handler is told, and switching between contexts.

use std::arch::naked_asm;
use std::mem::offset_of;

use libc::{siginfo_t, ucontext_t};

use super::registers::{Machine, REGISTERS};
use super::stack::{SS_ONSTACK, Stack};
use super::{HostSet, Set, mask, set_to_darwin, set_to_host, to_darwin};
use crate::prelude::*;

const ILLEGAL_CODES: Values = Values(rows! {
    ILL_ILLOPC = 1 => 1, ILL_ILLOPC = 1 => 2, ILL_ILLADR = 5 => 3, ILL_ILLTRP = 2 => 4,
    ILL_PRVOPC = 3 => 5, ILL_PRVREG = 6 => 6, ILL_COPROC = 7 => 7, ILL_BADSTK = 8 => 8,
});

const ARITHMETIC_CODES: Values = Values(rows! {
    FPE_INTDIV = 7 => 1, FPE_INTOVF = 8 => 2, FPE_FLTDIV = 1 => 3, FPE_FLTOVF = 2 => 4,
    FPE_FLTUND = 3 => 5, FPE_FLTRES = 4 => 6, FPE_FLTINV = 5 => 7, FPE_FLTSUB = 6 => 8,
});

#[repr(C)]
#[derive(Default)]
pub struct Information {
    si_signo: c_int,
    si_errno: c_int,
    si_code: c_int,
    si_pid: c_int,
    si_uid: u32,
    pub si_status: c_int,
    si_addr: usize,
    si_value: usize,
    si_band: c_long,
    padding: [u64; 7],
}
layout! { Information = "siginfo_t", 104, si_code @ 8, si_pid @ 12, si_status @ 20, si_addr @ 24 }

impl From<&siginfo_t> for Information {
    fn from(host: &siginfo_t) -> Self {
        // SAFETY: these read integers from a union, all of whose bytes the kernel initialises.
        let (si_pid, si_uid, status, address) = unsafe {
            (
                host.si_pid(),
                host.si_uid(),
                host.si_status(),
                host.si_addr(),
            )
        };
        let (signal, code) = (host.si_signo, host.si_code);
        let plain = Self {
            si_signo: to_darwin(signal),
            ..Self::default()
        };
        let fault = |si_code| Self {
            si_code,
            si_addr: address as usize,
            ..plain
        };
        match signal {
            // Whatever its headers say, Darwin gives code 0 for a signal that a process sent.
            _ if code <= 0 => Self {
                si_pid,
                si_uid,
                ..plain
            },
            libc::SIGCHLD => {
                let si_status = if code == libc::CLD_EXITED {
                    status
                } else {
                    to_darwin(status)
                };
                Self {
                    si_code: code,
                    si_pid,
                    si_uid,
                    si_status,
                    ..plain
                }
            }
            libc::SIGILL => fault(ILLEGAL_CODES.to_darwin(code).unwrap_or(0)),
            libc::SIGFPE => fault(ARITHMETIC_CODES.to_darwin(code).unwrap_or(0)),
            // `SI_KERNEL` is a breakpoint or a wild address, and each of those is code 1.
            libc::SIGSEGV | libc::SIGBUS | libc::SIGTRAP => {
                fault(if code == libc::SI_KERNEL { 1 } else { code })
            }
            _ => plain,
        }
    }
}

#[repr(C)]
pub struct Context {
    uc_onstack: c_int,
    uc_sigmask: Set,
    uc_stack: Stack,
    uc_link: Ptr<Context>,
    uc_mcsize: usize,
    uc_mcontext: Ptr<Machine>,
    __mcontext_data: Machine,
}
layout! { Context = "ucontext_t", 768, uc_stack @ 8, uc_link @ 32, uc_mcontext @ 48, __mcontext_data @ 56 }

zeroed!(Context);

impl Context {
    /// The context that a signal interrupted.
    pub fn interrupted(host: &mut ucontext_t) -> Self {
        let mut context = Self::zeroed();
        context.uc_sigmask =
            set_to_darwin(Ptr::from(&mut host.uc_sigmask).cast().get().unwrap_or(0));
        context.uc_stack = host.uc_stack.into();
        context.uc_onstack = context.uc_stack.ss_flags & SS_ONSTACK;
        context.__mcontext_data = Machine::of(host);
        context
    }

    /// Points the context at its own registers, now that it will not move, and gives its address.
    pub fn address(&mut self) -> usize {
        self.uc_mcontext = Ptr::from(&mut self.__mcontext_data);
        self.uc_mcsize = size_of::<Machine>();
        &raw mut *self as usize
    }

    /// Passes on what a handler changed, for the kernel to resume with.
    pub fn resume_in(&self, host: &mut ucontext_t) {
        let mask = Ptr::from(&mut host.uc_sigmask).cast::<HostSet>();
        mask.set(mask.get().unwrap_or(0) & !set_to_host(!0) | set_to_host(self.uc_sigmask));
        self.uc_mcontext
            .get()
            .inspect(|machine| machine.store_in(host));
    }
}

const STATE: usize = offset_of!(Context, __mcontext_data.__ss);
const FLOATS: usize = offset_of!(Context, __mcontext_data.floats);

/// Defines a function that saves its caller's state in its first argument, and goes on to `$next`.
macro_rules! saving {
    ($name:ident => $next:ident) => {
        #[unsafe(naked)]
        extern "C" fn $name() {
            naked_asm!(
                "mov [rdi + {state} + 8], rbx; mov [rdi + {state} + 48], rbp",
                "mov [rdi + {state} + 96], r12; mov [rdi + {state} + 104], r13",
                "mov [rdi + {state} + 112], r14; mov [rdi + {state} + 120], r15",
                "lea rax, [rsp + 8]; mov [rdi + {state} + 56], rax",
                "mov rax, [rsp]; mov [rdi + {state} + 128], rax",
                "fnstcw [rdi + {floats}]; stmxcsr [rdi + {floats} + 24]",
                "jmp {next}",
                state = const STATE, floats = const FLOATS, next = sym $next,
            )
        }
    };
}
saving!(getcontext => finish_saving);
saving!(swapcontext => finish_swapping);

extern "C" fn finish_saving(context: &mut Context) -> c_int {
    context.address();
    (context.uc_onstack, context.uc_sigmask) = (0, mask::current());
    0
}

extern "C" fn finish_swapping(old: &mut Context, new: Ptr<Context>) -> c_int {
    finish_saving(old);
    setcontext(new)
}

extern "C" fn setcontext(mut context: Ptr<Context>) -> c_int {
    /// Loads the registers that survive a call, and those that carry arguments, and returns 0 there.
    #[unsafe(naked)]
    extern "C" fn load(machine: Ptr<Machine>) -> ! {
        naked_asm!(
            "fldcw [rdi + {floats}]; ldmxcsr [rdi + {floats} + 24]; add rdi, {state}",
            "mov rbx, [rdi + 8]; mov rcx, [rdi + 16]; mov rdx, [rdi + 24]; mov rsi, [rdi + 40]",
            "mov rbp, [rdi + 48]; mov r8, [rdi + 64]; mov r9, [rdi + 72]; mov r12, [rdi + 96]",
            "mov r13, [rdi + 104]; mov r14, [rdi + 112]; mov r15, [rdi + 120]; mov r11, [rdi + 128]",
            "mov r10, [rdi + 56]; mov rdi, [rdi + 32]; mov rsp, r10; xor eax, eax; jmp r11",
            state = const offset_of!(Machine, __ss), floats = const offset_of!(Machine, floats),
        )
    }
    status(|| -> Result<()> {
        let context = context.object()?;
        mask::set(context.uc_sigmask);
        load(context.uc_mcontext)
    })
}

/// Where a made context starts: it calls r12, and then goes on to the context in rbx.
#[unsafe(naked)]
extern "C" fn start() {
    extern "C" fn finish(link: Ptr<Context>) -> ! {
        setcontext(link);
        crate::stdlib::exit(0)
    }
    naked_asm!(".cfi_startproc; .cfi_undefined rip; call r12; mov rdi, rbx; call {}; .cfi_endproc", sym finish)
}

extern "C" fn make(context: &mut Context, function: u64, count: c_int, list: &mut Arguments) {
    const ARGUMENT_REGISTERS: [c_int; 6] = [
        libc::REG_RDI,
        libc::REG_RSI,
        libc::REG_RDX,
        libc::REG_RCX,
        libc::REG_R8,
        libc::REG_R9,
    ];
    context.address();
    let on_stack = (count.max(0) as usize).saturating_sub(ARGUMENT_REGISTERS.len());
    let top = (context.uc_stack.ss_sp + context.uc_stack.ss_size - on_stack * 8) as u64 & !15;
    let link = context.uc_link.as_ptr() as u64;
    let fixed = [
        (libc::REG_RSP, top),
        (libc::REG_RBP, 0),
        (libc::REG_RIP, start as *const () as u64),
        (libc::REG_R12, function),
        (libc::REG_RBX, link),
    ];
    let passed = ARGUMENT_REGISTERS
        .into_iter()
        .take(count as usize)
        .map(|register| (register, list.word()));
    for (register, value) in passed.chain(fixed) {
        if let Some(index) = REGISTERS.iter().position(|&known| known == register) {
            context.__mcontext_data.__ss[index] = value;
        }
    }
    Ptr::from_word(top)
        .slice_mut(on_stack)
        .fill_with(|| list.word());
}

variadic! { makecontext(3) => make }

exports! {
    own: [getcontext, setcontext, swapcontext, makecontext],
}
