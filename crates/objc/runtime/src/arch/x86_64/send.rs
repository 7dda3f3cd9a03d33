//! `objc_msgSend`: find the receiver's class, probe its cache, and jump to the method.
//!
//! # The problem
//!
//! A send is compiled as a call of `objc_msgSend` with the method's own signature. The method must
//! then start as if it had been called directly, with every argument in place and the caller's
//! return address on top of the stack. So a dispatcher cannot be written in Rust. It has no frame,
//! may change only r10, r11 and the flags, and ends in a jump. It also takes no lock and writes
//! nothing, while other threads change the cache: [`crate::message::cache`] says why that is safe.
//! The loads need acquire ordering, which x86-64 gives to every load.
//!
//! A hit is a dozen instructions, and costs little beside its last one. Processors predict an
//! indirect jump by where it is, and a single `objc_msgSend` has one jump for every method in the
//! program. So the dispatcher also comes in hundreds of copies, which [`crate::message::refs`] hands
//! out to selectors. A hit runs within the first 64 bytes of its copy, which is one cache line.
//!
//! # The variants
//!
//! | Variant | How it differs |
//! |---|---|
//! | `_stret` | The address for the result comes first, so the receiver is in rsi and the selector in rdx. |
//! | `_fpret`, `_fp2ret` | For nil, it leaves one or two zeros on the x87 stack. |
//! | `Super` | The receiver comes in a pair with the class to search first, and is not tested. |
//! | `Super2` | The pair has the sender's class, whose superclass may have changed since it was compiled. |
//! | By ref | The selector's register has the address of a message ref. |
//! | Hinted | By ref, with a jump of its own for each of eight classes. |
//!
//! All are the one text below, whose `.if`s are settled when it is assembled. A label ends in `\@`,
//! which numbers each use of an assembler macro. `objc_msgSend` itself is what is left with every
//! option off, and `tests/machine_code` has a listing of it.

#![expect(non_snake_case, reason = "copies are named after their originals")]

use std::mem::offset_of;

use objrun_arch::object::isa;
use objrun_arch::registers;

use crate::class::RawClass;
use crate::message::cache::{Bucket, PROBE_STEP};
use crate::message::{miss, refs};
use crate::object::tagged;

/// The body of a naked function: these definitions, and then `$use`.
macro_rules! assemble {
    ($use:literal $($operands:tt)*) => { std::arch::naked_asm!(r"
.ifndef .Lsend_is_defined
.set .Lsend_is_defined, 1

# One dispatcher. The labels for nil and for a miss are outside it, since its copies share them.
.macro dispatcher receiver, low_byte, selector, super, by_ref, hinted, nil, miss
  .if \by_ref
        mov \selector, [\selector + 8]          # A ref is a function and a selector.
  .endif

  .if \super
        mov r10, [\receiver + 8]
        mov \receiver, [\receiver]
    .if \super == 2
        mov r10, [r10 + {superclass}]
    .endif
        probe \selector, r10, r11, r11d, \miss, jump_to_method \miss
  .else
        load_class \receiver, \low_byte, .Lnil\@, .Ltagged\@
    .if \hinted
      .irp hint, 0, 1, 2, 3, 4, 5, 6, 7
        cmp r10, [rip + {hints} + {hints_size} * .Lcopy + 8 * \hint]
        je .Lhint\@_\hint
      .endr
    .endif
        try_first_bucket \selector, .Lsearch\@  # Nearly every send ends here.
    .if \hinted
      .irp hint, 0, 1, 2, 3, 4, 5, 6, 7
        .p2align 6
.Lhint\@_\hint:
        try_first_bucket \selector, .Lsearch\@  # The same, but predicted apart.
      .endr
    .endif

.Lnil\@:                                        # It is near, to keep the test for nil short.
        jmp \nil

.Lsearch\@:
        movabs r10, {class_mask}                # The first try overwrote the class.
        and r10, [\receiver]
.Lhas_class\@:
        probe \selector, r10, r11, r11d, \miss, jump_to_method \miss

.Ltagged\@:                                     # The class is in a table, by the pointer's low bits:
        lea r11d, [\receiver + 1]
        test r11b, 0xf
        mov r11, \receiver
        jz .Lextended\@                         # twelve of them if the lowest four are all set,
        and r11d, 0xf                           # and otherwise those four.
.Lextended\@:
        and r11d, 0xfff
        lea r10, [rip + {tagged_classes}]
        mov r10, [r10 + 4 * r11 - 4]            # Bit 0 is set, and is no part of the index.
        test r10, r10
        jnz .Lhas_class\@
        jmp \miss                               # With no class, the miss reports the tag.
  .endif
.endm

# Puts the class of an object in r10.
.macro load_class receiver, low_byte, nil, tagged
        test \receiver, \receiver
        jz \nil
        test \low_byte, 1
        jnz \tagged
        movabs r10, {class_mask}                # The rest of the isa is a count and flags.
        and r10, [\receiver]
.endm

# The first step of a probe. A send that was not predicted waits for its method's address, and this
# has it a cycle sooner by leaving the sum of table and offset to the loads. It costs the class.
.macro try_first_bucket selector, otherwise
        mov r11d, [r10 + {mask}]                # The mask before the table, which may be growing.
        mov r10, [r10 + {buckets}]
        and r11, \selector                      # A selector's address is its hash.
        cmp \selector, [r10 + r11]
        jne \otherwise
        mov r11, [r10 + r11 + {target}]
        jump_to_method \otherwise
.endm

.macro jump_to_method otherwise
        test r11, r11                           # An outgrown table can turn to zeros under a reader.
        jz \otherwise
        jmp r11
.endm

# A whole function: `copies` dispatchers, `size` bytes apart, and what they share.
.macro dispatchers stret=0, x87_zeros=0, super=0, by_ref=0, hinted=0, copies=1, size={copy_size}
.Lfirst\@:
  .set .Lcopy, 0
  .rept \copies
    .if \stret
        dispatcher rsi, sil, rdx, \super, \by_ref, \hinted, .Lnil\@, .Lmiss\@
    .else
        dispatcher rdi, dil, rsi, \super, \by_ref, \hinted, .Lnil\@, .Lmiss\@
    .endif
    .set .Lcopy, .Lcopy + 1
    .org .Lfirst\@ + \size * .Lcopy, 0xcc
  .endr

.Lnil\@:
  .if \super
  .elseif \stret
        mov rax, rdi                            # The caller clears the result itself.
        ret
  .else
    .rept \x87_zeros
        fldz
    .endr
        xor eax, eax                            # Zero, in every register that can hold a result.
        xor edx, edx
        xorps xmm0, xmm0
        xorps xmm1, xmm1
        cmp byte ptr [rip + {vectors}], {sse_only}
        je .Lcleared\@
        vxorps xmm0, xmm0, xmm0                 # This clears the whole of a wider vector.
.Lcleared\@:
        ret
  .endif

.Lmiss\@:                                       # Rust finds the method, and the send goes on to it.
        mov r11, r10
  .if \stret
        lea r10, [rip + {cache_miss_stret}]
  .else
        lea r10, [rip + {cache_miss}]
  .endif
        jmp {call_preserving_arguments}
.endm

# A dispatcher by ref that can be copied to any address. Whatever is not a hit goes on to
# objc_msgSend, whose address the copier puts in the last word.
.macro movable_dispatcher size
.Lfirst\@:
        mov rsi, [rsi + 8]
        load_class rdi, dil, .Lgive_up\@, .Lgive_up\@
        probe rsi, r10, r11, r11d, .Lgive_up\@, jump_to_method .Lgive_up\@
.Lgive_up\@:
        jmp [rip + .Lsend\@]
        .org .Lfirst\@ + \size - 8, 0xcc
.Lsend\@:
        .quad 0
.endm
.endif",
        crate::define_probe!(),
        ".p2align 6",
        ".cfi_startproc",
        $use,
        ".cfi_endproc",
        superclass = const offset_of!(RawClass, superclass),
        buckets = const offset_of!(RawClass, cache.buckets),
        mask = const offset_of!(RawClass, cache.mask),
        target = const offset_of!(Bucket, target),
        class_mask = const isa::CLASS_MASK,
        copy_size = const COPY_SIZE,
        tagged_classes = sym tagged::CLASSES,
        hints = sym refs::HINTS,
        hints_size = const size_of::<refs::Hints>(),
        vectors = sym registers::VECTORS,
        sse_only = const registers::SSE_ONLY,
        cache_miss = sym miss::cache_miss::<false>,
        cache_miss_stret = sym miss::cache_miss::<true>,
        call_preserving_arguments = sym registers::call_preserving_arguments
        $($operands)*
    ) };
}

/// Defines the assembler macro `probe`, apart from the rest because GCC's `objc_msg_lookup` uses it too.
#[macro_export]
macro_rules! define_probe {
    () => {
        r"
.ifndef .Lprobe_is_defined
.set .Lprobe_is_defined, 1

# Searches the whole cache of a class, and changes only `found`. With the selector's target there,
# which may be null, it runs `hit`, which must not fall through.
.macro probe selector, class, found, low_half, miss, hit:vararg
        mov \found, \selector
.Lbucket\@:
        and \low_half, [\class + 24]            # The mask makes it the offset of a bucket,
        add \found, [\class + 16]               # and the table an address.
        cmp \selector, [\found]
        jne .Lanother\@
        mov \found, [\found + 8]
        \hit
.Lanother\@:
        cmp qword ptr [\found], 0               # An empty bucket ends the search.
        je \miss
        sub \found, [\class + 16]
        add \low_half, 0x9e370
        jmp .Lbucket\@
.endm
.endif"
    };
}

// The numbers that `probe` spells out.
const _: () = {
    assert!(offset_of!(RawClass, cache.buckets) == 16);
    assert!(offset_of!(RawClass, cache.mask) == 24);
    assert!(offset_of!(Bucket, target) == 8);
    assert!(PROBE_STEP == 0x9e370);
};

/// The bytes from one copy of a dispatcher to the next.
pub const COPY_SIZE: usize = 192;
pub const HINTED_COPY_SIZE: usize = 832;
pub const MOVABLE_SIZE: usize = 128;

macro_rules! functions {
    ($($(#[$attribute:meta])* $name:ident($($assembly:tt)*);)+) => {$(
        /// # Safety
        /// It is called with the signature of the method that it will reach.
        $(#[$attribute])*
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            assemble!($($assembly)*)
        }
    )+};
}

functions! {
    #[unsafe(no_mangle)] objc_msgSend("dispatchers");
    #[unsafe(no_mangle)] objc_msgSend_stret("dispatchers stret=1");
    #[unsafe(no_mangle)] objc_msgSend_fpret("dispatchers x87_zeros=1");
    #[unsafe(no_mangle)] objc_msgSend_fp2ret("dispatchers x87_zeros=2");
    #[unsafe(no_mangle)] objc_msgSendSuper("dispatchers super=1");
    #[unsafe(no_mangle)] objc_msgSendSuper_stret("dispatchers super=1, stret=1");
    #[unsafe(no_mangle)] objc_msgSendSuper2("dispatchers super=2");
    #[unsafe(no_mangle)] objc_msgSendSuper2_stret("dispatchers super=2, stret=1");

    objc_msgSend_by_ref("dispatchers by_ref=1, copies={n}", n = const refs::COPIES);
    objc_msgSend_stret_by_ref("dispatchers by_ref=1, stret=1, copies={n}", n = const refs::STRET_COPIES);
    objc_msgSendSuper2_by_ref("dispatchers by_ref=1, super=2, copies={n}", n = const refs::SUPER_COPIES);
    objc_msgSend_hinted(
        "dispatchers by_ref=1, hinted=1, copies={n}, size={size}",
        n = const refs::HINTED_COPIES, size = const HINTED_COPY_SIZE
    );
    objc_msgSend_movable("movable_dispatcher {size}", size = const MOVABLE_SIZE);
}
