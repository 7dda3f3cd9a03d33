//! `objc_msgSend` and its variants: find the class, probe its cache, jump.
//!
//! They may change only r10, r11 and the flags, and take no lock; [`super::cache`] says why the
//! probe is safe.
//!
//! A processor predicts an indirect jump by its address, so one jump shared by every selector
//! predicts slowly. Code that sends through message refs avoids that. A ref is a function and a
//! selector, and the caller calls the function with the ref's address. On a ref's first use it gets
//! one of many copies of the dispatcher, so that each selector has a jump of its own.

#![expect(non_snake_case, reason = "the copies are named after their originals, for backtraces")]

use std::arch::naked_asm;
use std::mem::offset_of;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::cache::{Bucket, PROBE_STEP};
use super::detour::{self, Arguments, detour};
use super::{Imp, forward, lookup};
use crate::class::methods::Method;
use crate::class::{Class, RawClass};
use crate::object::{CLASS_MASK, tagged};
use crate::selector::Sel;
use crate::support::ffi::Text;
use crate::support::slot::Slot;

/// With the class in r10, jumps to the method. Otherwise it goes to label 8, with the class in
/// r10, or to `$again` if the table vanished while it looked.
macro_rules! probe {
    ($selector:literal, $again:literal) => {
        concat!(
            "2: mov r11, ",
            $selector,
            "\n",
            "3: and r11d, [r10 + {mask}]
                add r11, [r10 + {buckets}]
                cmp ",
            $selector,
            ", [r11]
                jne 4f
                mov r10, [r11 + {target}]
                cmp ",
            $selector,
            ", [r11]
                jne ",
            $again,
            "
                jmp r10
             4: cmp qword ptr [r11], 0
                je 8f
                sub r11, [r10 + {buckets}]
                add r11d, {step}
                jmp 3b\n"
        )
    };
}

/// A whole dispatcher for an ordinary send. It goes to label 7 for nil.
macro_rules! to_receiver {
    ($receiver:literal, $selector:literal) => {
        concat!(
            "1: test ",
            $receiver,
            ", ",
            $receiver,
            "
                jz 7f
                test ",
            $receiver,
            ", 1
                jnz 5f
                movabs r10, {class_mask}
                and r10, [",
            $receiver,
            "]\n",
            probe!($selector, "1b"),
            // A tagged pointer's class is in a table, at its low 4 bits or, if all are set, 12.
            "5: mov r11, ",
            $receiver,
            "
                inc r11d
                test r11b, 0xf
                mov r11, ",
            $receiver,
            "
                jz 6f
                and r11d, 0xf
             6: and r11d, 0xfff
                lea r10, [rip + {tagged}]
                mov r10, [r10 + 4 * r11 - 4]
                test r10, r10
                jnz 2b
                jmp 8f\n"
        )
    };
}

/// A whole dispatcher for a send to `super`. `$adjust` turns the given class into the first to search.
macro_rules! to_super {
    ($receiver:literal, $selector:literal, $adjust:literal) => {
        concat!(
            "mov r10, [",
            $receiver,
            " + 8]
             mov ",
            $receiver,
            ", [",
            $receiver,
            "]\n",
            $adjust,
            "\nmov [rsp - 8], r10\n",
            probe!($selector, "5f"),
            "5: mov r10, [rsp - 8]
                jmp 2b\n"
        )
    };
}

/// Returns zero in every register that can hold a result, whole if it is a vector.
macro_rules! return_zero {
    () => {
        "xor eax, eax
         xor edx, edx
         xorps xmm0, xmm0
         xorps xmm1, xmm1
         cmp byte ptr [rip + {vectors}], {sse_only}
         je 9f
         vxorps xmm0, xmm0, xmm0
      9: ret\n"
    };
}

/// The bytes from one copy of a dispatcher to the next. A hit runs within the first 64.
const COPY_SIZE: usize = 192;

/// A function of `$copies` dispatchers, which share the code for nil and for a miss.
macro_rules! dispatcher {
    ($(#[$attribute:meta])* $name:ident, copies: $copies:expr, stret: $stret:literal, $body:expr, nil: $nil:expr) => {
        $(#[$attribute])*
        ///
        /// # Safety
        /// It is called with the signature of the method that it will reach.
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".p2align 6",
                ".cfi_startproc",
                ".rept {copies}",
                "0:",
                $body,
                ".org 0b + {copy_size}, 0xcc",
                ".endr",
                "7:",
                $nil,
                "8: mov r11, r10",
                "lea r10, [rip + {miss}]",
                "jmp {detour}",
                ".cfi_endproc",
                "/* Not every variant uses {class_mask} {tagged} {superclass} {vectors} {sse_only} */",
                copies = const $copies,
                copy_size = const COPY_SIZE,
                mask = const offset_of!(RawClass, cache.mask),
                buckets = const offset_of!(RawClass, cache.buckets),
                superclass = const offset_of!(RawClass, superclass),
                target = const offset_of!(Bucket, target),
                step = const PROBE_STEP,
                class_mask = const CLASS_MASK,
                tagged = sym tagged::CLASSES,
                vectors = sym detour::VECTORS,
                sse_only = const detour::SSE_ONLY,
                miss = sym cache_miss::<$stret>,
                detour = sym detour,
            )
        }
    };
}

/// A dispatcher under its own name, and behind `$fixup` for message refs.
macro_rules! variant {
    (
        $(#[$doc:meta])* $name:ident, $fixup:ident, $for_refs:ident, copies: $copies:literal,
        stret: $stret:literal, selector: $selector:literal, $body:expr, nil: $nil:expr
    ) => {
        dispatcher!($(#[$doc])* #[unsafe(no_mangle)] $name, copies: 1, stret: $stret, $body, nil: $nil);
        dispatcher!(
            /// The copies that message refs are given.
            $for_refs, copies: $copies, stret: $stret,
            concat!("mov ", $selector, ", [", $selector, " + 8]\n", $body), nil: $nil
        );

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
                dispatchers = sym $for_refs,
                fix_up = sym fix_up_message_ref::<$stret, $copies>,
                detour = sym detour,
            )
        }
    };
}

variant! {
    objc_msgSend, objc_msgSend_fixup, objc_msgSend_by_ref, copies: 256,
    stret: false, selector: "rsi", to_receiver!("rdi", "rsi"), nil: return_zero!()
}
variant! {
    /// For a result in memory. The caller clears it if the receiver is nil.
    objc_msgSend_stret, objc_msgSend_stret_fixup, objc_msgSend_stret_by_ref, copies: 16,
    stret: true, selector: "rdx", to_receiver!("rsi", "rdx"), nil: "mov rax, rdi\nret"
}
variant! {
    /// For a `long double` result.
    objc_msgSend_fpret, objc_msgSend_fpret_fixup, objc_msgSend_fpret_by_ref, copies: 1,
    stret: false, selector: "rsi", to_receiver!("rdi", "rsi"), nil: concat!("fldz\n", return_zero!())
}
variant! {
    /// For a `_Complex long double` result.
    objc_msgSend_fp2ret, objc_msgSend_fp2ret_fixup, objc_msgSend_fp2ret_by_ref, copies: 1,
    stret: false, selector: "rsi", to_receiver!("rdi", "rsi"), nil: concat!("fldz\nfldz\n", return_zero!())
}
variant! {
    /// Takes the receiver and the sender's class, whose superclass may have changed since compiling.
    objc_msgSendSuper2, objc_msgSendSuper2_fixup, objc_msgSendSuper2_by_ref, copies: 32,
    stret: false, selector: "rsi", to_super!("rdi", "rsi", "mov r10, [r10 + {superclass}]"), nil: ""
}
variant! {
    objc_msgSendSuper2_stret, objc_msgSendSuper2_stret_fixup, objc_msgSendSuper2_stret_by_ref, copies: 1,
    stret: true, selector: "rdx", to_super!("rsi", "rdx", "mov r10, [r10 + {superclass}]"), nil: ""
}
dispatcher! {
    /// Takes the receiver and the class to search first.
    #[unsafe(no_mangle)]
    objc_msgSendSuper, copies: 1, stret: false, to_super!("rdi", "rsi", ""), nil: ""
}
dispatcher! {
    #[unsafe(no_mangle)]
    objc_msgSendSuper_stret, copies: 1, stret: true, to_super!("rsi", "rdx", ""), nil: ""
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
        lookup::look_up_imp_or_forward(class, selector)
    });
    target.unwrap_or_else(|| forward::forward::<STRET>(arguments))
}

#[repr(C)]
struct MessageRef {
    function: Slot<Imp>,
    /// A name until the first use, and a selector from then on.
    selector: Slot<Text>,
}

/// Uniquing the selector here, not at launch, makes a send that never runs cost nothing. Two
/// threads may race to do it: both store the same selector, and either dispatcher will do.
extern "C-unwind" fn fix_up_message_ref<const STRET: bool, const COPIES: usize>(
    arguments: &mut Arguments,
    first_copy: *const (),
) -> Imp {
    static HANDED_OUT: AtomicUsize = AtomicUsize::new(0);
    // SAFETY: the caller passed the ref in the selector's place.
    let message = unsafe { &*(arguments.registers[usize::from(STRET) + 1] as *const MessageRef) };
    message
        .selector
        .set(Sel::register(message.selector.get()).name());
    let copy = HANDED_OUT.fetch_add(1, Relaxed) % COPIES;
    message
        .function
        .set(crate::imp!(first_copy.wrapping_byte_add(copy * COPY_SIZE)));
    message.function.get()
}

macro_rules! invoker {
    ($name:ident, $method:literal) => {
        /// Calls a method with no lookup.
        ///
        /// # Safety
        /// It is called with the method's signature, and the method in the selector's place.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                concat!("mov r11, [", $method, " + {imp}]"),
                concat!("mov ", $method, ", [", $method, " + {name}]"),
                "jmp r11",
                ".cfi_endproc",
                imp = const offset_of!(Method, imp),
                name = const offset_of!(Method, name),
            )
        }
    };
}

invoker!(method_invoke, "rsi");
invoker!(method_invoke_stret, "rdx");
