//! `<ucontext.h>` and `siginfo_t`: what a handler is told, and switching between contexts.

use std::mem::offset_of;

use libc::{siginfo_t, ucontext_t};

use super::stack::{SS_ONSTACK, Stack};
use super::{HostSet, Set, mask, set_to_darwin, set_to_host, to_darwin};
use crate::arch::context as processor;
use crate::arch::registers::Machine;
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
processor::check_layout!();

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

#[unsafe(naked)]
extern "C" fn getcontext() {
    processor::save!(offset_of!(Context, __mcontext_data) => finish_saving)
}

#[unsafe(naked)]
extern "C" fn swapcontext() {
    processor::save!(offset_of!(Context, __mcontext_data) => finish_swapping)
}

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
    status(|| -> Result<()> {
        let context = context.object()?;
        mask::set(context.uc_sigmask);
        // SAFETY: the program asks to go on from a context that it saved or made.
        unsafe { processor::load(context.uc_mcontext) }
    })
}

/// Where a made context starts.
#[unsafe(naked)]
extern "C" fn start() {
    extern "C" fn finish(link: Ptr<Context>) -> ! {
        setcontext(link);
        linked!(exit(0));
        unreachable!("exit returned")
    }
    processor::start!(finish)
}

extern "C" fn make(context: &mut Context, function: u64, count: c_int, list: VaListParameter) {
    context.address();
    let call = processor::FirstCall {
        start,
        function,
        link: context.uc_link.as_ptr() as u64,
        stack_top: context.uc_stack.ss_sp + context.uc_stack.ss_size,
    };
    let arguments = (0..count).map(|_| list.word());
    // SAFETY: the program has given the context a stack.
    unsafe { call.prepare(&mut context.__mcontext_data, arguments) };
}

variadic! { makecontext(3) => make }

exports! {
    own: [getcontext, setcontext, swapcontext, makecontext],
}
