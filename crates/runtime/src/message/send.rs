//! `objc_msgSend` and its variants: find the class, probe its cache, jump.
//!
//! They may change only r10, r11 and the flags, and take no lock; [`super::cache`] says why the
//! probe is safe. Each also comes in copies for message refs, which [`super::refs`] hands out.
//!
//! In the assembly, `\receiver` and `\selector` are rdi and rsi or, in the `_stret` variants where
//! the result's address comes first, rsi and rdx.

#![expect(non_snake_case, reason = "copies are named after their originals")]

use std::arch::naked_asm;
use std::mem::offset_of;

use super::detour::{self, Arguments, detour};
use super::probe::{dispatch, dispatch_at_once};
use super::{Imp, forward, lookup, refs};
use crate::class::methods::Method;
use crate::class::{Class, RawClass};
use crate::object::{CLASS_MASK, tagged, zombie};

/// A whole dispatcher for an ordinary send. For nil it goes to label 7.
macro_rules! to_receiver {
    ($first_try:expr) => {
        concat! {
            r"
                test \receiver, \receiver
                jz 9f
                test \receiver_byte, 1
                jnz 6f
                movabs r10, {class_mask}
                and r10, [\receiver]
            ", $first_try, r"
            9:  jmp 7f
            5:  movabs r10, {class_mask}
                and r10, [\receiver]
            2:
            ", dispatch!(r"\selector"),
            // A tagged pointer's class is in a table, at its low 4 bits or, if all are set, 12.
            r"
            6:  lea r11d, [\receiver + 1]
                test r11b, 0xf
                mov r11, \receiver
                jz 12f
                and r11d, 0xf
            12: and r11d, 0xfff
                lea r10, [rip + {tagged}]
                mov r10, [r10 + 4 * r11 - 4]
                test r10, r10
                jnz 2b
                jmp 8f
            "
        }
    };
}

/// A whole dispatcher for a send to `super`, whose receiver comes in a pair with a class.
/// `$adjust` turns that class into the first to search.
macro_rules! to_super {
    ($adjust:literal) => {
        concat! {
            r"
                mov r10, [\receiver + 8]
                mov \receiver, [\receiver]
            ", $adjust, "\n", dispatch!(r"\selector")
        }
    };
}

/// Returns zero in every register that can hold a result, whole if it is a vector.
macro_rules! return_zero {
    ($x87_zeros:literal) => {
        concat! {
            ".rept ", $x87_zeros, r"
                fldz
            .endr
                xor eax, eax
                xor edx, edx
                xorps xmm0, xmm0
                xorps xmm1, xmm1
                cmp byte ptr [rip + {vectors}], {sse_only}
                je 9f
                vxorps xmm0, xmm0, xmm0
            9:  ret
            "
        }
    };
}

/// A probe for each class that this copy's hints name, and one for any other.
macro_rules! probe_by_hint {
    ($($hint:literal)+) => {
        concat! {
            $("cmp r10, [rip + {hints} + {hints_size} * .Lcopy + 8 * ", $hint, "]; je 2", $hint, "f\n",)+
            dispatch_at_once!(),
            $(".p2align 6\n2", $hint, ":", dispatch_at_once!(),)+
        }
    };
}

/// Runs `$code` with the registers named for a send whose result is, or is not, in memory.
macro_rules! with_registers {
    (stret: false, $code:expr) => {
        concat! { ".irp receiver, rdi\n.irp receiver_byte, dil\n.irp selector, rsi\n", $code, "\n.endr\n.endr\n.endr" }
    };
    (stret: true, $code:expr) => {
        concat! { ".irp receiver, rsi\n.irp receiver_byte, sil\n.irp selector, rdx\n", $code, "\n.endr\n.endr\n.endr" }
    };
}

/// The bytes from one copy of a dispatcher to the next. A hit runs within the first 64.
pub(super) const COPY_SIZE: usize = 192;
pub(super) const POLYMORPHIC_COPY_SIZE: usize = 832;

/// A function of `$copies` dispatchers, which share the code for nil and for a miss.
macro_rules! dispatchers {
    (
        $(#[$attribute:meta])* $name:ident, copies: $copies:expr, size: $size:expr, stret: $stret:tt,
        $body:expr, nil: $nil:expr
    ) => {
        $(#[$attribute])*
        ///
        /// # Safety
        /// It is called with the signature of the method that it will reach.
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".p2align 6",
                ".cfi_startproc",
                ".set .Lcopy, 0",
                ".rept {copies}",
                "0:",
                with_registers!(stret: $stret, $body),
                ".org 0b + {copy_size}, 0xcc",
                ".set .Lcopy, .Lcopy + 1",
                ".endr",
                "7:",
                $nil,
                "8: mov r11, r10",
                "lea r10, [rip + {miss}]",
                "jmp {detour}",
                ".cfi_endproc",
                "/* Not all use {class_mask} {tagged} {superclass} {vectors} {sse_only} {hints} {hints_size} */",
                copies = const $copies,
                copy_size = const $size,
                superclass = const offset_of!(RawClass, superclass),
                class_mask = const CLASS_MASK,
                tagged = sym tagged::CLASSES,
                vectors = sym detour::VECTORS,
                sse_only = const detour::SSE_ONLY,
                hints = sym refs::HINTS,
                hints_size = const size_of::<refs::Hints>(),
                miss = sym cache_miss::<$stret>,
                detour = sym detour,
            )
        }
    };
}

/// One exported dispatcher, which takes a selector.
macro_rules! by_selector {
    ($(#[$doc:meta])* $name:ident, stret: $stret:tt, $body:expr, nil: $nil:expr) => {
        dispatchers! {
            $(#[$doc])* #[unsafe(no_mangle)] $name, copies: 1, size: COPY_SIZE, stret: $stret,
            $body, nil: $nil
        }
    };
}

/// Copies that take a message ref in the selector's place.
macro_rules! by_ref {
    ($name:ident, copies: $copies:expr, size: $size:expr, stret: $stret:tt, $body:expr, nil: $nil:expr) => {
        dispatchers! {
            /// Copies for message refs.
            $name, copies: $copies, size: $size, stret: $stret,
            concat!(r"mov \selector, [\selector + 8]", $body),
            nil: $nil
        }
    };
}

/// A dispatcher under its own name, and behind `$fixup` for message refs.
macro_rules! variant {
    (
        $(#[$doc:meta])* $name:ident, $fixup:ident, $by_ref:ident, copies: $copies:expr,
        stret: $stret:tt, $body:expr, nil: $nil:expr
    ) => {
        by_selector!($(#[$doc])* $name, stret: $stret, $body, nil: $nil);
        by_ref!($by_ref, copies: $copies, size: COPY_SIZE, stret: $stret, $body, nil: $nil);

        /// What a message ref calls until its first use.
        ///
        /// # Safety
        /// It is called through a message ref.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub unsafe extern "C-unwind" fn $fixup() {
            naked_asm!(
                ".cfi_startproc",
                "lea r11, [rip + {dispatchers}]",
                "lea r10, [rip + {fix_up}]",
                "jmp {detour}",
                ".cfi_endproc",
                dispatchers = sym $by_ref,
                fix_up = sym refs::fix_up::<$stret, { $copies }>,
                detour = sym detour,
            )
        }
    };
}

variant! {
    objc_msgSend, objc_msgSend_fixup, objc_msgSend_by_ref, copies: refs::COPIES,
    stret: false, to_receiver!(dispatch_at_once!()), nil: return_zero!(0)
}
by_ref! {
    objc_msgSend_polymorphic, copies: refs::POLYMORPHIC_COPIES, size: POLYMORPHIC_COPY_SIZE,
    stret: false, to_receiver!(probe_by_hint!(0 1 2 3 4 5 6 7)), nil: return_zero!(0)
}
variant! {
    /// For a result in memory. The caller clears it if the receiver is nil.
    objc_msgSend_stret, objc_msgSend_stret_fixup, objc_msgSend_stret_by_ref, copies: 16,
    stret: true, to_receiver!(dispatch_at_once!()), nil: "mov rax, rdi; ret"
}
variant! {
    /// For a `long double` result.
    objc_msgSend_fpret, objc_msgSend_fpret_fixup, objc_msgSend_fpret_by_ref, copies: 1,
    stret: false, to_receiver!(dispatch_at_once!()), nil: return_zero!(1)
}
variant! {
    /// For a `_Complex long double` result.
    objc_msgSend_fp2ret, objc_msgSend_fp2ret_fixup, objc_msgSend_fp2ret_by_ref, copies: 1,
    stret: false, to_receiver!(dispatch_at_once!()), nil: return_zero!(2)
}
variant! {
    /// Takes the sender's class, whose superclass may have changed since it was compiled.
    objc_msgSendSuper2, objc_msgSendSuper2_fixup, objc_msgSendSuper2_by_ref, copies: 32,
    stret: false, to_super!("mov r10, [r10 + {superclass}]"), nil: ""
}
variant! {
    objc_msgSendSuper2_stret, objc_msgSendSuper2_stret_fixup, objc_msgSendSuper2_stret_by_ref, copies: 1,
    stret: true, to_super!("mov r10, [r10 + {superclass}]"), nil: ""
}
by_selector! {
    /// Takes the class to search first.
    objc_msgSendSuper, stret: false, to_super!(""), nil: ""
}
by_selector! {
    objc_msgSendSuper_stret, stret: true, to_super!(""), nil: ""
}

extern "C-unwind" fn cache_miss<const STRET: bool>(
    arguments: &mut Arguments,
    class: Option<Class>,
) -> Imp {
    let Some(class) = class else {
        tagged::unregistered(*arguments.receiver(STRET))
    };
    let selector = arguments.selector(STRET).get();
    let target = selector.and_then(|selector| {
        *arguments.selector(STRET) = selector.into();
        zombie::stop_if_sent_to_freed(*arguments.receiver(STRET), selector);
        lookup::look_up_imp_or_forward(class, selector)
            .inspect(|&target| refs::observe_miss(class, selector, target))
    });
    target.unwrap_or_else(|| forward::forward::<STRET>(arguments))
}

macro_rules! invoker {
    ($name:ident, stret: $stret:tt) => {
        /// Calls a method with no lookup.
        ///
        /// # Safety
        /// It is called with the method's signature, and the method in the selector's place.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                with_registers!(stret: $stret, r"mov r11, [\selector + {imp}]; mov \selector, [\selector + {name}]"),
                "jmp r11",
                ".cfi_endproc",
                imp = const offset_of!(Method, imp),
                name = const offset_of!(Method, name),
            )
        }
    };
}

invoker!(method_invoke, stret: false);
invoker!(method_invoke_stret, stret: true);
