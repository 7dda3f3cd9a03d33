//! Makes and receives calls whose signature is known only at run time.

use std::arch::naked_asm;
use std::mem::offset_of;

use crate::convention::{Call, Location, Passing};

/// The registers of a call: first its arguments, and then its result.
#[repr(C, align(16))]
pub struct CallFrame {
    vectors: [u128; 8],
    x87: [u128; 2],
    /// rdi, rsi, rdx, rcx, r8 and r9. Afterwards the first two are rax and rdx.
    integers: [usize; 6],
    stack: *mut u8,
    /// How many values the result has on the x87 stack, which must be left balanced.
    x87_count: usize,
}

impl CallFrame {
    /// `stack` is where the arguments that have no register are kept until the call is made.
    #[inline]
    pub fn new(stack: *mut u8) -> Self {
        Self {
            vectors: [0; _],
            x87: [0; _],
            integers: [0; _],
            stack,
            x87_count: 0,
        }
    }

    /// Where the bytes of an argument or of the result are.
    #[inline]
    pub fn place(&mut self, location: Location) -> *mut u8 {
        match location {
            Location::Integer(number) => (&raw mut self.integers[usize::from(number)]).cast(),
            Location::Vector(number) => (&raw mut self.vectors[usize::from(number)]).cast(),
            Location::X87(number) => (&raw mut self.x87[usize::from(number)]).cast(),
            Location::Stack(offset) => self.stack.wrapping_add(offset),
        }
    }

    /// An integer register.
    #[inline]
    pub fn word(&mut self, number: usize) -> &mut usize {
        &mut self.integers[number]
    }

    #[inline]
    fn expect(&mut self, result: &Passing) {
        self.x87_count = match result {
            Passing::Direct(pieces)
                if matches!(result.first_location(), Some(Location::X87(_))) =>
            {
                pieces.len()
            }
            _ => 0,
        };
    }

    /// Makes a received call's result zero, ready to be filled. The address of one in memory is kept.
    #[inline]
    pub fn clear_result(&mut self, result: &Passing) {
        self.expect(result);
        self.vectors[..4].fill(0);
        self.x87.fill(0);
        if let Passing::Direct(_) = result {
            self.integers[..2].fill(0);
        }
    }

    /// Calls `function` with these arguments, which its result replaces.
    ///
    /// # Safety
    /// `call` describes the function, and the frame holds valid arguments for it.
    #[inline]
    pub unsafe fn call(&mut self, function: *const (), call: &Call) {
        self.expect(&call.result);
        let alignment = call.stack_alignment.next_power_of_two();
        // SAFETY: the caller's promise.
        unsafe { make(self, function, call.stack_size, alignment) }
    }
}

/// `naked_asm!`, in a frame that can be unwound and with the offsets of a [`CallFrame`].
macro_rules! framed {
    ($($line:literal),+; $($operands:tt)*) => {
        naked_asm!(
            ".cfi_startproc",
            "push rbp",
            ".cfi_def_cfa_offset 16",
            ".cfi_offset rbp, -16",
            "mov rbp, rsp",
            ".cfi_def_cfa_register rbp",
            $($line,)+
            "leave",
            ".cfi_def_cfa rsp, 8",
            "ret",
            ".cfi_endproc",
            x87 = const offset_of!(CallFrame, x87),
            integers = const offset_of!(CallFrame, integers),
            stack = const offset_of!(CallFrame, stack),
            x87_count = const offset_of!(CallFrame, x87_count),
            $($operands)*
        )
    };
}

const _: () = assert!(offset_of!(CallFrame, vectors) == 0);

#[unsafe(naked)]
unsafe extern "C-unwind" fn make(
    frame: *mut CallFrame,
    function: *const (),
    stack_size: usize,
    alignment: usize,
) {
    framed!(
        "push rdi",
        "mov r10, rdi",
        "mov r11, rsi",
        "sub rsp, rdx",
        "neg rcx",
        "and rsp, rcx",
        // From the top down, so that no guard page is skipped.
        "mov rsi, [r10 + {stack}]",
        "jmp 3f",
        "2: mov rax, [rsi + rdx]",
        "mov [rsp + rdx], rax",
        "3: sub rdx, 8",
        "jae 2b",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps xmm\\n, [r10 + 16 * \\n]",
        ".endr",
        "mov rdi, [r10 + {integers}]",
        "mov rsi, [r10 + {integers} + 8]",
        "mov rdx, [r10 + {integers} + 16]",
        "mov rcx, [r10 + {integers} + 24]",
        "mov r8, [r10 + {integers} + 32]",
        "mov r9, [r10 + {integers} + 40]",
        // A variadic function is told that every vector register may be in use.
        "mov eax, 8",
        "call r11",
        "mov r10, [rbp - 8]",
        "mov [r10 + {integers}], rax",
        "mov [r10 + {integers} + 8], rdx",
        ".irp n, 0, 1, 2, 3",
        "movaps [r10 + 16 * \\n], xmm\\n",
        ".endr",
        "cmp qword ptr [r10 + {x87_count}], 1",
        "jb 4f",
        "fstp tbyte ptr [r10 + {x87}]",
        "je 4f",
        "fstp tbyte ptr [r10 + {x87} + 16]",
        "4:";
    )
}

/// Calls r10 with the [`CallFrame`] of the call in progress, and returns the result that it leaves.
///
/// # Safety
/// Only [`receive_calls!`](crate::receive_calls) jumps here.
#[doc(hidden)]
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn receive() {
    framed!(
        "sub rsp, {size}",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps [rsp + 16 * \\n], xmm\\n",
        ".endr",
        "mov [rsp + {integers}], rdi",
        "mov [rsp + {integers} + 8], rsi",
        "mov [rsp + {integers} + 16], rdx",
        "mov [rsp + {integers} + 24], rcx",
        "mov [rsp + {integers} + 32], r8",
        "mov [rsp + {integers} + 40], r9",
        "lea rax, [rbp + 16]",
        "mov [rsp + {stack}], rax",
        "mov qword ptr [rsp + {x87_count}], 0",
        "mov rdi, rsp",
        "call r10",
        "mov rax, [rsp + {integers}]",
        "mov rdx, [rsp + {integers} + 8]",
        ".irp n, 0, 1, 2, 3",
        "movaps xmm\\n, [rsp + 16 * \\n]",
        ".endr",
        "cmp qword ptr [rsp + {x87_count}], 1",
        "jb 3f",
        "je 2f",
        "fld tbyte ptr [rsp + {x87} + 16]",
        "2: fld tbyte ptr [rsp + {x87}]",
        "3:";
        size = const size_of::<CallFrame>(),
    )
}

/// Defines a function of any signature, whose calls go to an `extern "C-unwind" fn(&mut CallFrame)`.
#[macro_export]
macro_rules! receive_calls {
    ($name:ident => $handler:path) => {
        #[unsafe(naked)]
        unsafe extern "C-unwind" fn $name() {
            ::std::arch::naked_asm!(
                ".cfi_startproc",
                "lea r10, [rip + {}]",
                "jmp {}",
                ".cfi_endproc",
                sym $handler,
                sym $crate::frames::receive,
            )
        }
    };
}
