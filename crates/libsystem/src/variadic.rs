//! `<stdarg.h>`: defining C-variadic functions, and reading their arguments.

use crate::pointer::{Ptr, Text};

const INTEGER_BYTES: u32 = 6 * 8;
const SAVED_BYTES: u32 = INTEGER_BYTES + 8 * 16;

/// What a `va_list` points to. It is the same on Darwin and on Linux.
#[repr(C)]
pub struct Arguments {
    next_integer: u32,
    next_float: u32,
    stack: Ptr<u8>,
    registers: Ptr<u8>,
}

impl Arguments {
    /// A list that holds just `value`, which must outlive it: a `double` or a `long double`.
    pub fn of(value: &mut u128) -> Self {
        let stack = Ptr::from(value).cast();
        Self {
            next_integer: INTEGER_BYTES,
            next_float: SAVED_BYTES,
            stack,
            registers: Ptr::NULL,
        }
    }

    /// The next integer or pointer. Bits beyond its own width are undefined.
    pub fn word(&mut self) -> u64 {
        if self.next_integer >= INTEGER_BYTES {
            return self.pop();
        }
        self.next_integer += 8;
        self.saved(self.next_integer - 8)
    }

    pub fn pointer<T>(&mut self) -> Ptr<T> {
        Ptr::from_word(self.word())
    }

    pub fn text(&mut self) -> Text {
        self.pointer().text()
    }

    /// The bits of the next `double`.
    pub fn double(&mut self) -> u64 {
        if self.next_float >= SAVED_BYTES {
            return self.pop();
        }
        self.next_float += 16;
        self.saved(self.next_float - 16)
    }

    /// The bits of the next `long double`.
    pub fn long_double(&mut self) -> u128 {
        self.stack = self.stack.at(self.stack.as_ptr().addr() % 16);
        self.pop()
    }

    fn saved(&self, offset: u32) -> u64 {
        self.registers
            .at(offset as usize)
            .cast()
            .get()
            .unwrap_or_default()
    }

    fn pop<T: Copy + Default>(&mut self) -> T {
        let value = self.stack.cast().get().unwrap_or_default();
        self.stack = self.stack.at(size_of::<T>());
        value
    }
}

/// Defines variadic functions. `printf(1) => vprintf` has one fixed argument, and passes it to
/// `vprintf` followed by the rest as `&mut Arguments`.
#[macro_export]
macro_rules! variadic {
    (@register 1) => { "rsi" };
    (@register 2) => { "rdx" };
    (@register 3) => { "rcx" };
    (@register 4) => { "r8" };
    (@register 5) => { "r9" };
    ($($name:ident($fixed:tt) => $target:path),* $(,)?) => {$(
        #[unsafe(naked)]
        unsafe extern "C-unwind" fn $name() {
            std::arch::naked_asm!(
                ".cfi_startproc",
                "sub rsp, 200",
                ".cfi_adjust_cfa_offset 200",
                "mov [rsp + 8], rsi; mov [rsp + 16], rdx; mov [rsp + 24], rcx",
                "mov [rsp + 32], r8; mov [rsp + 40], r9",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "movaps [rsp + 48 + 16 * \\n], xmm\\n",
                ".endr",
                // The `Arguments` follow the saved registers.
                concat!("mov dword ptr [rsp + 176], 8 * ", $fixed),
                "mov dword ptr [rsp + 180], 48",
                "lea rax, [rsp + 208]; mov [rsp + 184], rax; mov [rsp + 192], rsp",
                concat!("lea ", $crate::variadic!(@register $fixed), ", [rsp + 176]"),
                "call {target}",
                "add rsp, 200",
                ".cfi_adjust_cfa_offset -200",
                "ret",
                ".cfi_endproc",
                target = sym $target,
            )
        }
    )*};
}
