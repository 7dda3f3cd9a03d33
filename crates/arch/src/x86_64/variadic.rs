//! `<stdarg.h>`: defining C-variadic functions, and reading their arguments.

const INTEGER_BYTES: u32 = 6 * 8;
const SAVED_BYTES: u32 = INTEGER_BYTES + 8 * 16;

/// Whether Darwin and the host pass `...` and a `va_list` alike, so that the program may call the
/// host's functions that take them, and the host the program's.
pub const SAME_AS_HOST: bool = true;

/// The type encoding of what a [`VaListParameter`] points to.
pub const ENCODING: &str = "{__va_list_tag=II^v^v}";

/// The arguments that are yet to be read from a `va_list` of Darwin's. On x86-64 the host's is the
/// same.
///
/// Only a C caller can make one, and that it holds what is read from it is that caller's promise.
#[repr(C)]
pub struct VaList {
    next_integer: u32,
    next_float: u32,
    stack: *const u8,
    registers: *const u8,
}

/// A `va_list` as a parameter, such as the last of `vprintf`. It dereferences to the list. On
/// x86-64 that is all it does, but Darwin's arm64 passes the list itself.
pub type VaListParameter<'a> = &'a mut VaList;

/// A `va_list` for the host's C library. It is passed by reference.
#[repr(transparent)]
pub struct HostList(VaList);

impl HostList {
    /// Lends a list of integers, pointers and the bits of `double`s.
    pub fn of_words<R>(words: &[u64], lend: impl FnOnce(&mut Self) -> R) -> R {
        lend(&mut Self::in_memory(words.as_ptr().cast()))
    }

    /// Lends a list that holds just `bits`: a `double` or a `long double`.
    pub fn of_float<R>(bits: u128, lend: impl FnOnce(&mut Self) -> R) -> R {
        lend(&mut Self::in_memory((&raw const bits).cast()))
    }

    /// Its registers are used up, so that every value comes from `stack`.
    fn in_memory(stack: *const u8) -> Self {
        Self(VaList {
            next_integer: INTEGER_BYTES,
            next_float: SAVED_BYTES,
            stack,
            registers: std::ptr::null(),
        })
    }
}

impl VaList {
    /// Lends the remaining arguments to the host's C library. This list does not move on.
    #[inline]
    pub fn for_host<R>(&self, lend: impl FnOnce(&mut HostList) -> R) -> R {
        lend(&mut HostList(Self { ..*self }))
    }

    /// The next integer or pointer. Bits beyond its own width are undefined.
    #[inline]
    pub fn word(&mut self) -> u64 {
        if self.next_integer >= INTEGER_BYTES {
            return self.pop();
        }
        self.next_integer += 8;
        self.saved(self.next_integer - 8)
    }

    /// The bits of the next `double`.
    #[inline]
    pub fn double(&mut self) -> u64 {
        if self.next_float >= SAVED_BYTES {
            return self.pop();
        }
        self.next_float += 16;
        self.saved(self.next_float - 16)
    }

    /// The bits of the next `long double`.
    #[inline]
    pub fn long_double(&mut self) -> u128 {
        self.stack = self.stack.wrapping_add(self.stack.addr() % 16);
        self.pop()
    }

    #[inline]
    fn saved(&self, offset: u32) -> u64 {
        let register = self.registers.wrapping_add(offset as usize);
        // SAFETY: the offset is within the saved registers.
        unsafe { register.cast::<u64>().read_unaligned() }
    }

    #[inline]
    fn pop<T>(&mut self) -> T {
        // SAFETY: the list's maker promised that the argument is there.
        let value = unsafe { self.stack.cast::<T>().read_unaligned() };
        self.stack = self.stack.wrapping_add(size_of::<T>());
        value
    }
}

/// Passes the list that [`variadic!`] has built, after so many fixed arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! pass_list {
    // No register is left. The stack's first word is free, since the first argument is never saved.
    (6) => {
        "lea rax, [rsp + 176]; mov [rsp], rax"
    };
    // So is its second. The last fixed argument is the first on the stack, and not the list's.
    (7) => {
        "lea rax, [rsp + 176]; mov [rsp + 8], rax; mov dword ptr [rax], 48; add qword ptr [rax + 8], 8
        mov rax, [rsp + 208]; mov [rsp], rax"
    };
    ($fixed:tt) => {
        concat!("lea ", $crate::argument_register!($fixed), ", [rsp + 176]")
    };
}

/// Defines variadic functions. `printf(1) => vprintf` has one fixed argument, and passes it to
/// `vprintf` followed by the rest as a [`VaListParameter`].
///
/// `words: ioctl(2 + 1) => control` reads one integer or pointer after the two fixed arguments, and
/// passes it as a third. That needs no frame, whose return would be mispredicted after a system call.
#[macro_export]
macro_rules! variadic {
    (words: $($name:ident($fixed:tt + $more:tt) => $target:path),* $(,)?) => {$(
        // They are already in the registers that fixed arguments would be in.
        const _: () = assert!(matches!($fixed + $more, 0..=6));
        #[unsafe(naked)]
        unsafe extern "C-unwind" fn $name() {
            $crate::tail_call!($target)
        }
    )*};
    ($($(#[$attribute:meta])* $name:ident($fixed:tt) => $target:path),* $(,)?) => {$(
        $(#[$attribute])*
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
                // The `VaList` follow the saved registers.
                concat!("mov dword ptr [rsp + 176], 8 * ", $fixed),
                "mov dword ptr [rsp + 180], 48",
                "lea rax, [rsp + 208]; mov [rsp + 184], rax; mov [rsp + 192], rsp",
                $crate::pass_list!($fixed),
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
