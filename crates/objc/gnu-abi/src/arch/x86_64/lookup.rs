//! `objc_msg_lookup`, which GCC's code calls for every message, to learn what to call next.
//!
//! It is `objc_msgSend`'s probe, and takes no lock. Code that is far from the runtime gets a copy
//! beside it, so the assembly reaches everything else through a table of [`Words`].

use std::mem::offset_of;

use objrun_runtime::internals::Alias;
use objrun_runtime::{Id, Imp, SelRef, define_probe};

use crate::lookup::{WORDS, Words};

/// The bytes in a movable copy, with the table at its end.
pub const MOVABLE_SIZE: usize = 256;

/// The body of a naked function: these definitions, and then `$use`.
macro_rules! assemble {
    ($use:literal) => { std::arch::naked_asm!(r"
.ifndef .Llookup_is_defined
.set .Llookup_is_defined, 1

# A hit just fits in one line of 64 bytes, and is measurably slower if it does not.
.macro lookup super=0, movable=0, words={words}
.Lfirst\@:
  .if \super
        mov rcx, [rdi + 8]                      # The receiver comes with the class to search first.
        mov rdi, [rdi]
        test rdi, rdi
        jz .Lnil\@
  .else
        test rdi, rdi
        jz .Lnil\@
        test dil, 1
        jnz .Ltagged\@
        mov rcx, [rdi]                          # Where there is code from GCC, an isa is a plain pointer.
  .endif
        mov rdx, [rsi]
        cmp dl, {registered}
        jne .Lnot_an_alias\@
        shr rdx, 8
.Lhas_selector\@:
        probe rdx, rcx, rax, eax, .Lmiss\@, return_if_direct \words, .Lnot_direct\@

.Lnot_an_alias\@:                               # Or it is not yet registered, and matches nothing.
        mov rdx, rsi
        jmp .Lhas_selector\@
.Lnot_direct\@:
        test rax, rax
        jz .Lmiss\@
        mov rdi, rcx
        mov rsi, rdx
        mov rdx, rax
        jmp [rip + \words + {routed_entry}]
.Lmiss\@:
        mov rdx, rsi
        mov rsi, rcx
        jmp [rip + \words + {search}]
.Ltagged\@:
        jmp [rip + \words + {of_tagged}]
.Lnil\@:
        lea rax, [rip + .Lmethod_of_nil\@]
        ret

.Lmethod_of_nil\@:
        mov rax, rdi                            # Nil, or the address for a result: either is right.
        xor edx, edx
        xorps xmm0, xmm0
        xorps xmm1, xmm1
        ret

  .if \movable
        .org .Lfirst\@ + {size} - {words_size}, 0xcc
\words:
        .zero {words_size}
  .endif
.endm

# Returns the method in rax, unless it is null or may need a thunk.
.macro return_if_direct words, otherwise
        mov r8, [rip + \words + {direct}]
        cmp rax, [r8]
        jb \otherwise
        cmp rax, [r8 + 8]
        jae \otherwise
        ret
.endm
.endif",
        define_probe!(),
        ".p2align 6",
        ".cfi_startproc",
        $use,
        ".cfi_endproc",
        registered = const Alias::REGISTERED,
        words = sym WORDS,
        direct = const offset_of!(Words, direct),
        routed_entry = const offset_of!(Words, routed_entry),
        search = const offset_of!(Words, search),
        of_tagged = const offset_of!(Words, of_tagged),
        size = const MOVABLE_SIZE,
        words_size = const size_of::<Words>(),
    ) };
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_msg_lookup(receiver: Id, selector: SelRef) -> Imp {
    assemble!("lookup")
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup_super(message: &[Id; 2], selector: SelRef) -> Imp {
    assemble!("lookup super=1")
}

/// Only a copy can be called, once its table is filled in.
#[unsafe(naked)]
pub unsafe extern "C" fn movable_lookup() {
    assemble!("lookup movable=1, words=.Lwords_of_lookup")
}

#[unsafe(naked)]
pub unsafe extern "C" fn movable_lookup_super() {
    assemble!("lookup super=1, movable=1, words=.Lwords_of_lookup_super")
}
