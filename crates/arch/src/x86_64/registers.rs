//! Calls Rust from the middle of a call that the program has already set up.
//!
//! [`call_preserving_arguments`] keeps only the argument registers, and is quick enough for every
//! cache miss of a send. [`call_preserving_registers`] keeps them all, as thread-local
//! variables must.

use std::arch::naked_asm;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::convention::Location;

/// How this processor's vector registers are saved.
pub static VECTORS: AtomicU8 = AtomicU8::new(SSE_ONLY);
pub const SSE_ONLY: u8 = 0;
/// It has AVX, so the upper halves need saving too, but only when they hold something.
const AVX: u8 = 1;
const AVX512: u8 = 2;

/// Finds out what has to be saved. This comes before either routine is used.
pub fn detect_vectors() {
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

/// Starts a function with a frame that can be unwound, and pushes the registers.
macro_rules! open_frame {
    ($registers:literal) => {
        concat!(
            ".cfi_startproc
            push rbp
            .cfi_def_cfa_offset 16
            .cfi_offset rbp, -16
            mov rbp, rsp
            .cfi_def_cfa_register rbp
            .irp register, ",
            $registers,
            "
            push \\register
            .endr"
        )
    };
}

/// Pops the registers, which take `saved` bytes, and the frame.
macro_rules! close_frame {
    ($registers:literal) => {
        concat!(
            "lea rsp, [rbp - {saved}]
            .irp register, ",
            $registers,
            ", rbp
            pop \\register
            .endr
            .cfi_def_cfa rsp, 8
            .cfi_restore rbp"
        )
    };
}

/// A call's integer arguments, as [`call_preserving_arguments`] saved them. Changes take effect when
/// the call goes on.
#[repr(C)]
pub struct SavedArguments {
    /// rdi, rsi, rdx, rcx, r8 and r9.
    pub integers: [usize; 6],
    /// A variadic call's count of vector arguments.
    rax: usize,
}

impl SavedArguments {
    /// Where the word at `location` is. It is null for a vector register, whose place varies.
    #[inline(always)]
    pub fn word(&mut self, location: Location) -> *mut usize {
        let offset = match location {
            Location::Integer(number) => 8 * usize::from(number),
            // The saved rbp and the return address lie between.
            Location::Stack(offset) => size_of::<Self>() + 16 + offset,
            Location::Vector(_) | Location::X87(_) => return std::ptr::null_mut(),
        };
        (std::ptr::from_mut(self).expose_provenance() + offset) as *mut usize
    }
}

/// Calls r10 with the [`SavedArguments`] and with r11, and jumps to the result as if
/// the first caller had called it.
///
/// Restoring a whole ymm or zmm register would slow later SSE code on some processors, so whole
/// registers are saved only if an upper part is not zero.
///
/// # Safety
/// It is jumped to, with a call's arguments and return address in place.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn call_preserving_arguments() {
    naked_asm!(
        open_frame!("rax, r9, r8, rcx, rdx, rsi, rdi"),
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
        close_frame!("rdi, rsi, rdx, rcx, r8, r9, rax"),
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
        saved = const size_of::<SavedArguments>(),
    )
}

/// x87, SSE, AVX and AVX-512. Their standard layout ends at byte 2,688.
const VECTOR_STATE: u32 = 0b1110_0111;
const SAVE_AREA: usize = 2688;

/// Calls the function in `rax` with `rdi` and `rsi`, and changes no register but `rax`, its result.
///
/// # Safety
/// `rax` holds a function that takes those two arguments. The stack may have any alignment.
#[unsafe(naked)]
pub unsafe extern "C" fn call_preserving_registers() {
    naked_asm!(
        open_frame!("rdi, rsi, rdx, rcx, r8, r9, r10, r11"),
        "sub rsp, {area}",
        "and rsp, -64",
        "mov r11, rax",
        "cmp byte ptr [rip + {vectors}], {sse_only}",
        "je 2f",
        // `xrstor` insists on a clean header, and `xsave` writes only part of it.
        "xor edx, edx",
        ".irp offset, 512, 520, 528, 536, 544, 552, 560, 568",
        "mov [rsp + \\offset], rdx",
        ".endr",
        "mov eax, {state}",
        "xsave [rsp]",
        "call r11",
        "mov r11, rax",
        "mov eax, {state}",
        "xor edx, edx",
        "xrstor [rsp]",
        "mov rax, r11",
        "jmp 3f",
        "2:",
        "fxsave [rsp]",
        "call r11",
        "fxrstor [rsp]",
        "3:",
        close_frame!("r11, r10, r9, r8, rcx, rdx, rsi, rdi"),
        "ret",
        ".cfi_endproc",
        area = const SAVE_AREA,
        state = const VECTOR_STATE,
        vectors = sym VECTORS,
        sse_only = const SSE_ONLY,
        saved = const 8 * 8,
    )
}
