//! The way from the middle of a send into Rust and back, with every argument register intact.
//!
//! Cache misses, message-ref fixups and forwarding all come through [`detour`].

use std::arch::naked_asm;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::object::Id;
use crate::selector::SelRef;

/// A message's integer argument registers. Changes take effect when the detour ends.
#[repr(C)]
pub struct Arguments {
    /// rdi, rsi, rdx, rcx, r8 and r9.
    pub registers: [usize; 6],
    /// A variadic call's count of vector arguments.
    rax: usize,
}

impl Arguments {
    /// With `stret`, the address for a returned structure comes first and the rest move up.
    pub fn receiver(&mut self, stret: bool) -> &mut Id {
        // SAFETY: a message's first argument is an object or nil.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret)]).cast() }
    }

    /// The word at `index`, counting the registers and then the caller's stack.
    ///
    /// # Safety
    /// The call passes that word, and it is a `T`.
    pub unsafe fn word<T>(&mut self, index: usize) -> &mut T {
        // rax, the saved rbp and the return address lie between the two.
        let gap = if index < self.registers.len() { 0 } else { 3 };
        let address = std::ptr::from_mut(self).expose_provenance() + 8 * (index + gap);
        // SAFETY: the caller's promise.
        unsafe { &mut *(address as *mut T) }
    }

    pub fn selector(&mut self, stret: bool) -> &mut SelRef {
        // SAFETY: a message's second argument is a selector.
        unsafe { &mut *std::ptr::from_mut(&mut self.registers[usize::from(stret) + 1]).cast() }
    }
}

/// How this processor's vector registers are saved.
pub(super) static VECTORS: AtomicU8 = AtomicU8::new(SSE_ONLY);
pub(super) const SSE_ONLY: u8 = 0;
/// It has AVX, so the upper halves need saving too, but only when they hold something.
const AVX: u8 = 1;
const AVX512: u8 = 2;

/// Finds out what a cache miss has to save.
pub(crate) fn cache_init() {
    // glibc has already asked the processor. Asking again would trap, in a virtual machine.
    #[repr(C)]
    struct Leaf {
        supported: [u32; 4],
        usable: [u32; 4],
    }
    unsafe extern "C" {
        safe fn __x86_get_cpuid_feature_leaf(index: u32) -> &'static Leaf;
    }
    // The leaves and bits are those of <sys/platform/x86.h>.
    let avx = __x86_get_cpuid_feature_leaf(0).usable[2] & 1 << 28 != 0;
    let avx512 = __x86_get_cpuid_feature_leaf(1).usable[1] & 1 << 16 != 0;
    VECTORS.store(
        if avx512 {
            AVX512
        } else if avx {
            AVX
        } else {
            SSE_ONLY
        },
        Relaxed,
    );
}

/// Calls r10 as `fn(&mut Arguments, r11) -> Imp`, and jumps to the result as if the caller of the
/// send had called it.
///
/// Restoring a whole ymm or zmm register would slow later SSE code on some processors, so whole
/// registers are saved only if an upper part is not zero.
///
/// # Safety
/// It is jumped to, with a call's arguments and return address in place.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn detour() {
    naked_asm!(
        ".cfi_startproc",
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        ".irp register, rax, r9, r8, rcx, rdx, rsi, rdi",
        "push \\register",
        ".endr",
        "mov rdi, rsp",
        "mov rsi, r11",
        "sub rsp, 8 + 8 * 64",
        "cmp byte ptr [rip + {vectors}], {avx}",
        "jb 2f",
        "ja 4f",
        "vorps ymm8, ymm0, ymm1",
        ".irp n, 2, 3, 4, 5, 6, 7",
        "vorps ymm8, ymm8, ymm\\n",
        ".endr",
        "vextractf128 xmm8, ymm8, 1",
        "vptest xmm8, xmm8",
        "jnz 3f",
        "1:",
        "vzeroupper",
        "2:",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps [rsp + 16 * \\n], xmm\\n",
        ".endr",
        "call r10",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps xmm\\n, [rsp + 16 * \\n]",
        ".endr",
        "5:",
        ".cfi_remember_state",
        "mov r11, rax",
        "lea rsp, [rbp - {saved}]",
        ".irp register, rdi, rsi, rdx, rcx, r8, r9, rax, rbp",
        "pop \\register",
        ".endr",
        ".cfi_def_cfa rsp, 8",
        ".cfi_restore rbp",
        "jmp r11",
        ".cfi_restore_state",
        "3:",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "vmovups [rsp + 32 * \\n], ymm\\n",
        ".endr",
        "vzeroupper",
        "call r10",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "vmovups ymm\\n, [rsp + 32 * \\n]",
        ".endr",
        "jmp 5b",
        "4:",
        "vporq zmm16, zmm0, zmm1",
        ".irp n, 2, 3, 4, 5, 6, 7",
        "vporq zmm16, zmm16, zmm\\n",
        ".endr",
        "vptestmq k1, zmm16, zmm16",
        "kmovw eax, k1",
        // One bit for each 64-bit lane; the lowest two are the xmm register.
        "test al, 0xfc",
        "jz 1b",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "vmovups [rsp + 64 * \\n], zmm\\n",
        ".endr",
        "vzeroupper",
        "call r10",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "vmovups zmm\\n, [rsp + 64 * \\n]",
        ".endr",
        "jmp 5b",
        ".cfi_endproc",
        vectors = sym VECTORS,
        avx = const AVX,
        saved = const size_of::<Arguments>(),
    )
}
