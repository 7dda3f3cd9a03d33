//! The targets of thunks. Each is entered from a trampoline, with its record in r11.

use std::arch::naked_asm;
use std::mem::offset_of;

use objrun_arch::registers::call_preserving_arguments;
use objrun_runtime::internals::{Alias, Record};

use crate::route::{self, Route};

/// The thunk for the usual method, whose only selector is `_cmd`, in its usual place.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn resolve_command() {
    naked_asm!(
        ".cfi_startproc",
        "test rsi, rsi",
        "jz {resolve_all}",
        "cmp byte ptr [rsi], {registered}",
        "jne {resolve_all}",
        "mov rsi, [rsi]",
        "shr rsi, 8",
        "mov r11, [r11 + {route}]",
        "jmp [r11 + {method}]",
        ".cfi_endproc",
        registered = const Alias::REGISTERED,
        route = const offset_of!(Record, context),
        method = const offset_of!(Route, method),
        resolve_all = sym resolve_all,
    )
}

/// The thunk for any other.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn resolve_all() {
    naked_asm!(
        ".cfi_startproc",
        "mov r11, [r11 + {route}]",
        "lea r10, [rip + {resolve}]",
        "jmp {call_preserving_arguments}",
        ".cfi_endproc",
        route = const offset_of!(Record, context),
        resolve = sym route::resolve_arguments,
        call_preserving_arguments = sym call_preserving_arguments,
    )
}

/// Wraps a method that returns a selector, and has no arguments on the stack.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn resolve_result() {
    naked_asm!(
        ".cfi_startproc",
        "push rax",
        ".cfi_def_cfa_offset 16",
        "call [r11 + {method}]",
        "pop rdi",
        ".cfi_def_cfa_offset 8",
        "mov rdi, rax",
        "jmp {resolve}",
        ".cfi_endproc",
        method = const offset_of!(Record, context),
        resolve = sym route::resolve,
    )
}
