//! `objc_msg_lookup`, which GCC's code calls for every message, to learn what to call next.
//!
//! It is `objc_msgSend`'s probe, and takes no lock. Code that is far from the runtime gets a copy
//! beside it, so the assembly reaches everything else through a table of [`Words`].

use std::arch::naked_asm;
use std::mem::offset_of;

use objrun_runtime::message::outposts::{Outpost, filled_in};
use objrun_runtime::selector::Alias;
use objrun_runtime::support::slot::Slot;
use objrun_runtime::{Class, Id, Imp, Object, Sel, SelRef, probe};

use crate::{crossing, lookup};

#[repr(C)]
struct Words {
    direct: &'static [Slot<usize>; 2],
    routed_entry: extern "C" fn(Class, Sel, Imp) -> Imp,
    search: extern "C-unwind" fn(Id, Class, SelRef) -> Imp,
    of_tagged: extern "C-unwind" fn(Object, SelRef) -> Imp,
}

static WORDS: Words = Words {
    direct: &crossing::DIRECT,
    routed_entry: crossing::routed_entry,
    search: lookup::search,
    of_tagged,
};

extern "C-unwind" fn of_tagged(receiver: Object, selector: SelRef) -> Imp {
    lookup::implementation(Some(receiver), receiver.class(), selector)
}

/// The bytes in a copy, with its table.
const SIZE: usize = 256;

/// `$find_class` leaves the receiver in rdi and the class in rcx, or goes to label 7 for nil.
/// A hit just fits in one line of 64 bytes, and is measurably slower if it does not.
macro_rules! lookup {
    ($(#[$attribute:meta])* $name:ident($($parameter:tt)*), $find_class:expr, words: $words:literal) => {
        $(#[$attribute])*
        #[unsafe(naked)]
        pub(crate) extern "C-unwind" fn $name($($parameter)*, selector: SelRef) -> Imp {
            naked_asm!(
                ".p2align 6",
                ".cfi_startproc",
                "20:",
                $find_class,
                // An alias that is not yet registered is taken for a selector, and matches nothing.
                "mov rdx, [rsi]",
                "cmp dl, {registered}",
                "jne 21f",
                "shr rdx, 8",
                "22:",
                probe! {
                    key: "rdx", class: "rcx", scratch: ["rax", "eax"],
                    hit: concat! {
                        "mov r8, [rip + ", $words, " + {direct}]
                         cmp rax, [r8]
                         jb 6f
                         cmp rax, [r8 + 8]
                         jae 6f
                         ret"
                    },
                    miss: "8f"
                },
                "21: mov rdx, rsi",
                "jmp 22b",
                "6: test rax, rax",
                "jz 8f",
                "mov rdi, rcx",
                "mov rsi, rdx",
                "mov rdx, rax",
                concat!("jmp [rip + ", $words, " + {routed_entry}]"),
                "8: mov rdx, rsi",
                "mov rsi, rcx",
                concat!("jmp [rip + ", $words, " + {search}]"),
                concat!("9: jmp [rip + ", $words, " + {of_tagged}]"),
                "7: lea rax, [rip + 23f]",
                "ret",
                // The method of nil. Its first argument is nil, or the address for a returned
                // structure, and either is the right result.
                "23: mov rax, rdi",
                "xor edx, edx",
                "xorps xmm0, xmm0",
                "xorps xmm1, xmm1",
                "ret",
                ".cfi_endproc",
                ".org 20b + {size} - {words_size}, 0xcc",
                "24: .zero {words_size}",
                "/* Not all use {words} */",
                registered = const Alias::REGISTERED,
                words = sym WORDS,
                direct = const offset_of!(Words, direct),
                routed_entry = const offset_of!(Words, routed_entry),
                search = const offset_of!(Words, search),
                of_tagged = const offset_of!(Words, of_tagged),
                size = const SIZE,
                words_size = const size_of::<Words>(),
            )
        }
    };
}

/// The exported function, and the template for its copies, which have the table at their end.
macro_rules! with_template {
    ($name:ident, $template:ident, ($($parameter:tt)*), $find_class:literal) => {
        lookup!(#[unsafe(no_mangle)] $name($($parameter)*), $find_class, words: "{words}");
        lookup!($template($($parameter)*), $find_class, words: "24f");
    };
}

// Where there is GCC's code, every isa is a plain pointer.
with_template! {
    objc_msg_lookup, lookup_template, (receiver: Id),
    "test rdi, rdi
     jz 7f
     test dil, 1
     jnz 9f
     mov rcx, [rdi]"
}

// It takes the receiver, and the class to search first.
with_template! {
    objc_msg_lookup_super, lookup_super_template, (message: &[Id; 2]),
    "mov rcx, [rdi + 8]
     mov rdi, [rdi]
     test rdi, rdi
     jz 7f"
}

/// A copy of the function of this name, if code at `caller` is better served by one.
pub(crate) fn outpost(name: &[u8], caller: usize) -> Option<*const ()> {
    static COPIES: Outpost = Outpost::unmapped();
    let index = match name {
        b"objc_msg_lookup" => 0,
        b"objc_msg_lookup_super" => 1,
        _ => return None,
    };
    let first = COPIES.serving(caller, || {
        let templates = [lookup_template as _, lookup_super_template as _];
        // SAFETY: each template pads itself to this size, and ends in room for the table.
        (templates.map(|template| unsafe { filled_in(template, SIZE, &WORDS) })).concat()
    })?;
    Some(first.wrapping_byte_add(index * SIZE))
}
