//! One frame as a personality routine sees it, and the `_Unwind_*` functions that read it.
//!
//! The layout is libgcc's, which is fixed because its own copies pass contexts to each other. The
//! functions here therefore accept libgcc's contexts, and libgcc's accept ours.

#![allow(non_snake_case)]

use std::ffi::c_int;

use crate::arch::registers::{COLUMNS, Registers, STACK_POINTER, column};

/// The frame was stopped by a signal, so `ip` is the next instruction and not a return address.
const INTERRUPTED: usize = 1 << 63;
/// The fields after `flags` exist.
const EXTENDED: usize = 1 << 62;

/// `_Unwind_Context`.
#[repr(C)]
pub struct Context {
    /// A register's value if `by_value` says so, as it does in all our contexts; else its address.
    pub(crate) registers: Registers,
    /// The stack pointer, which the ABI calls the CFA of the frame below.
    pub(crate) sp: usize,
    pub(crate) ip: usize,
    pub(crate) lsda: usize,
    text_base: usize,
    data_base: usize,
    pub(crate) function: usize,
    flags: usize,
    version: usize,
    /// Bytes of arguments that were pushed for the call, and that a landing pad expects gone.
    pub(crate) pushed_arguments: usize,
    by_value: [bool; COLUMNS],
}

impl Context {
    pub(crate) fn new(registers: Registers, ip: usize) -> Self {
        Self {
            registers,
            sp: registers[column(STACK_POINTER)],
            ip,
            lsda: 0,
            text_base: 0,
            data_base: 0,
            function: 0,
            flags: EXTENDED,
            version: 0,
            pushed_arguments: 0,
            by_value: [true; COLUMNS],
        }
    }

    /// Makes this the frame that a call returns to.
    #[inline]
    pub(crate) fn return_to(&mut self, ip: usize, sp: usize) {
        (self.ip, self.sp, self.registers[column(STACK_POINTER)]) = (ip, sp, sp);
        self.set_interrupted(false);
    }

    pub fn ip(&self) -> usize {
        self.ip
    }

    /// An address inside the frame's current instruction. A return address is past it.
    pub fn pc(&self) -> usize {
        self.ip.wrapping_sub(usize::from(!self.is_interrupted()))
    }

    /// The stack pointer without pushed arguments, which is the same at each of a function's calls.
    pub fn sp(&self) -> usize {
        self.sp + self.pushed_arguments
    }

    /// The start of the frame's function, if that has exception tables.
    pub fn function(&self) -> usize {
        self.function
    }

    /// Tells this frame from all others on the stack.
    pub(crate) fn identity(&self) -> usize {
        self.sp - usize::from(self.is_interrupted())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.flags & INTERRUPTED != 0
    }

    pub(crate) fn set_interrupted(&mut self, interrupted: bool) {
        self.flags = EXTENDED | if interrupted { INTERRUPTED } else { 0 };
    }

    fn holds_value(&self, index: usize) -> bool {
        self.flags & EXTENDED != 0 && self.by_value[index]
    }

    pub(crate) fn set(&mut self, index: usize, value: usize) {
        if self.holds_value(index) {
            self.registers[index] = value;
        } else {
            // SAFETY: libgcc made this context, and points it at the registers' live stack slots.
            unsafe { (self.registers[index] as *mut usize).write(value) }
        }
    }
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn _Unwind_GetGR(context: &Context, index: c_int) -> usize {
    let held = context.registers[index as usize];
    if context.holds_value(index as usize) {
        return held;
    }
    // SAFETY: the caller asks for a register that was saved, so libgcc recorded its stack slot.
    unsafe { (held as *const usize).read() }
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_SetGR(context: &mut Context, index: c_int, value: usize) {
    context.set(index as usize, value);
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetIP(context: &Context) -> usize {
    context.ip
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetIPInfo(context: &Context, before_instruction: &mut c_int) -> usize {
    *before_instruction = context.is_interrupted().into();
    context.ip
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_SetIP(context: &mut Context, ip: usize) {
    context.ip = ip;
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetCFA(context: &Context) -> usize {
    context.sp
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetLanguageSpecificData(context: &Context) -> usize {
    context.lsda
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetRegionStart(context: &Context) -> usize {
    context.function
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetDataRelBase(context: &Context) -> usize {
    context.data_base
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_GetTextRelBase(context: &Context) -> usize {
    context.text_base
}

objrun_exports::exports! {
    own: [
        _Unwind_GetGR, _Unwind_SetGR, _Unwind_GetIP, _Unwind_GetIPInfo, _Unwind_SetIP,
        _Unwind_GetCFA, _Unwind_GetLanguageSpecificData, _Unwind_GetRegionStart,
        _Unwind_GetDataRelBase, _Unwind_GetTextRelBase,
    ],
}
