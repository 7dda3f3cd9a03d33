//! x86-64's registers and faults, as Darwin shows them to signal handlers and through Mach.

#![expect(non_upper_case_globals, reason = "Darwin's names")]

use std::mem::offset_of;
use std::ops::Range;

use libc::ucontext_t;

use crate::prelude::*;

darwin! { u32:
    x86_THREAD_STATE64 = 4, x86_FLOAT_STATE64 = 5, x86_EXCEPTION_STATE64 = 6, x86_THREAD_STATE = 7,
    x86_FLOAT_STATE = 8, x86_EXCEPTION_STATE = 9, THREAD_STATE_FLAVORS = 26,
}
darwin! { u64:
    EXC_I386_INVOP = 1, EXC_I386_DIV = 1, EXC_I386_EXTERR = 5, EXC_I386_SSEEXTERR = 8,
    EXC_I386_SGL = 1, EXC_I386_BPT = 2, EXC_I386_DIVERR = 0, EXC_I386_BPTFLT = 3,
    EXC_I386_GPFLT = 13, EXC_I386_EXTERRFLT = 16,
}

/// The host's index of each register of Darwin's thread state, up to the flags.
pub const REGISTERS: [c_int; 18] = {
    use libc::*;
    [
        REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RDI, REG_RSI, REG_RBP, REG_RSP, REG_R8, REG_R9,
        REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP, REG_EFL,
    ]
};

/// The part of the `fxsave` area that holds registers. The kernel keeps its own notes after it.
type FloatRegisters = [u8; 416];

fn float_registers(host: &ucontext_t) -> Ptr<FloatRegisters> {
    // SAFETY: the kernel's context points to its `fxsave` area, or is null there.
    unsafe { Ptr::from_word(host.uc_mcontext.fpregs as u64) }
}

/// Mach's exception, thread and float states, one after the other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Machine {
    trap: u32,
    error: u32,
    fault_address: u64,
    /// [`REGISTERS`], and then cs, fs and gs.
    pub __ss: [u64; 21],
    __fs: [u8; 8],
    pub floats: FloatRegisters,
    reserved: [u8; 104],
}
layout! { Machine = "_STRUCT_MCONTEXT64", 712, __ss @ 16, __fs @ 184 }

zeroed!(Machine);

impl Machine {
    pub fn of(host: &ucontext_t) -> Self {
        let register = |index: c_int| host.uc_mcontext.gregs[index as usize] as u64;
        let mut machine = Self {
            trap: register(libc::REG_TRAPNO) as u32,
            error: register(libc::REG_ERR) as u32,
            fault_address: register(libc::REG_CR2),
            floats: float_registers(host).get().unwrap_or([0; _]),
            ..Self::zeroed()
        };
        machine.__ss[..REGISTERS.len()].copy_from_slice(&REGISTERS.map(register));
        machine.__ss[REGISTERS.len()] = register(libc::REG_CSGSFS) & 0xffff;
        machine
    }

    pub fn store_in(&self, host: &mut ucontext_t) {
        for (index, value) in REGISTERS.into_iter().zip(self.__ss) {
            host.uc_mcontext.gregs[index as usize] = value as i64;
        }
        float_registers(host).set(self.floats);
    }

    fn words(&mut self) -> Ptr<u32> {
        Ptr::from(self).cast()
    }
}

/// A kind of Mach thread state.
pub struct Flavor {
    /// Its words in a [`Machine`].
    place: Range<usize>,
    /// The flavors that serve both word sizes start with the exact flavor and its length.
    header: Option<[u32; 2]>,
}

impl Flavor {
    pub const LONGEST: usize = 133;

    /// Whether Darwin has such a flavor, here or not.
    pub fn exists(flavor: u32) -> bool {
        flavor < THREAD_STATE_FLAVORS
    }

    pub fn new(flavor: u32) -> Option<Self> {
        let (general, floats) = (offset_of!(Machine, __ss) / 4, offset_of!(Machine, __fs) / 4);
        let (exact, place) = match flavor {
            x86_EXCEPTION_STATE64 | x86_EXCEPTION_STATE => (x86_EXCEPTION_STATE64, 0..general),
            x86_THREAD_STATE64 | x86_THREAD_STATE => (x86_THREAD_STATE64, general..floats),
            x86_FLOAT_STATE64 | x86_FLOAT_STATE => (x86_FLOAT_STATE64, floats..floats + 131),
            _ => return None,
        };
        let header = (exact != flavor).then_some([exact, place.len() as u32]);
        Some(Self { place, header })
    }

    fn header(&self) -> &[u32] {
        self.header.as_slice().as_flattened()
    }

    /// Its length in words.
    pub fn length(&self) -> usize {
        self.header().len() + self.place.len()
    }

    pub fn get(&self, host: &ucontext_t, into: Ptr<u32>) {
        let mut machine = Machine::of(host);
        let words = machine.words().at(self.place.start);
        into.copy_from(self.header());
        into.at(self.header().len())
            .copy_from(words.slice(self.place.len()));
    }

    /// `None` if `state` is not of this flavor.
    pub fn set(&self, host: &mut ucontext_t, state: &[u32]) -> Option<()> {
        let words = state.strip_prefix(self.header())?.get(..self.place.len())?;
        let mut machine = Machine::of(host);
        machine.words().at(self.place.start).copy_from(words);
        machine.store_in(host);
        Some(())
    }
}

/// The first code of the exception for a fault, where the processor decides it.
pub fn fault_code(signal: c_int, host: &ucontext_t) -> u64 {
    match (
        signal,
        host.uc_mcontext.gregs[libc::REG_TRAPNO as usize] as u64,
    ) {
        (libc::SIGILL, _) => EXC_I386_INVOP,
        (libc::SIGFPE, EXC_I386_DIVERR) => EXC_I386_DIV,
        (libc::SIGFPE, EXC_I386_EXTERRFLT) => EXC_I386_EXTERR,
        (libc::SIGFPE, _) => EXC_I386_SSEEXTERR,
        (libc::SIGTRAP, EXC_I386_BPTFLT) => EXC_I386_BPT,
        (libc::SIGTRAP, _) => EXC_I386_SGL,
        _ => EXC_I386_GPFLT,
    }
}
