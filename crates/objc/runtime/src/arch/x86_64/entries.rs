//! The functions that are entered with a message's arguments, besides the dispatchers of [`super::send`].

#![expect(non_snake_case, reason = "helpers are named after their originals")]

use std::arch::naked_asm;
use std::mem::offset_of;

use objrun_arch::convention::Location;
use objrun_arch::registers::call_preserving_arguments;

use super::send::*;
use crate::class::methods::Method;
use crate::imp;
use crate::message::{Imp, SavedMessage, forward, miss, refs};

/// Functions of a few instructions, with unwind tables.
macro_rules! functions {
    ($($(#[$attribute:meta])* $name:ident($($line:literal),+; $($operands:tt)*);)+) => {$(
        $(#[$attribute])*
        ///
        /// # Safety
        /// It is called with the signature of the method that it stands for.
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(".cfi_startproc", $($line,)+ ".cfi_endproc", $($operands)*)
        }
    )+};
}

functions! {
    /// The implementation of every method that a class lacks.
    #[unsafe(no_mangle)]
    _objc_msgForward(
        "lea r10, [rip + {}]", "jmp {}";
        sym forward::forward::<false>, sym call_preserving_arguments
    );
    #[unsafe(no_mangle)]
    _objc_msgForward_stret(
        "lea r10, [rip + {}]", "jmp {}";
        sym forward::forward::<true>, sym call_preserving_arguments
    );

    /// Calls a method with no lookup. The method comes in the selector's place.
    #[unsafe(no_mangle)]
    method_invoke(
        "mov r11, [rsi + {}]", "mov rsi, [rsi + {}]", "jmp r11";
        const offset_of!(Method, imp), const offset_of!(Method, name)
    );
    #[unsafe(no_mangle)]
    method_invoke_stret(
        "mov r11, [rdx + {}]", "mov rdx, [rdx + {}]", "jmp r11";
        const offset_of!(Method, imp), const offset_of!(Method, name)
    );

    /// Sends of these three kinds are too rare to have copies, so their refs lead to the originals.
    objc_msgSend_fpret_by_ref("mov rsi, [rsi + 8]", "jmp {}"; sym objc_msgSend_fpret);
    objc_msgSend_fp2ret_by_ref("mov rsi, [rsi + 8]", "jmp {}"; sym objc_msgSend_fp2ret);
    objc_msgSendSuper2_stret_by_ref("mov rdx, [rdx + 8]", "jmp {}"; sym objc_msgSendSuper2_stret);

    just_return("ret";);
}

/// What a message ref calls until its first use.
macro_rules! fixups {
    ($($name:ident => $first_copy:ident, copies: $copies:expr, stret: $stret:literal;)+) => {
        functions! {$(
            #[unsafe(no_mangle)]
            $name(
                "lea r11, [rip + {}]", "lea r10, [rip + {}]", "jmp {}";
                sym $first_copy, sym refs::fix_up::<$stret, { $copies }>, sym call_preserving_arguments
            );
        )+}
    };
}

fixups! {
    objc_msgSend_fixup => objc_msgSend_by_ref, copies: refs::COPIES, stret: false;
    objc_msgSend_stret_fixup => objc_msgSend_stret_by_ref, copies: refs::STRET_COPIES, stret: true;
    objc_msgSendSuper2_fixup => objc_msgSendSuper2_by_ref, copies: refs::SUPER_COPIES, stret: false;
    objc_msgSend_fpret_fixup => objc_msgSend_fpret_by_ref, copies: 1, stret: false;
    objc_msgSend_fp2ret_fixup => objc_msgSend_fp2ret_by_ref, copies: 1, stret: false;
    objc_msgSendSuper2_stret_fixup => objc_msgSendSuper2_stret_by_ref, copies: 1, stret: true;
}

macro_rules! other_names {
    ($($name:ident = $original:ident,)+) => {
        functions! { $(#[unsafe(no_mangle)] $name("jmp {}"; sym $original);)+ }
    };
}

other_names! {
    objc_msgSend_noarg = objc_msgSend,
    objc_msgSend_debug = objc_msgSend,
    objc_msgSend_stret_debug = objc_msgSend_stret,
    objc_msgSend_fpret_debug = objc_msgSend_fpret,
    objc_msgSend_fp2ret_debug = objc_msgSend_fp2ret,
    objc_msgSendSuper2_debug = objc_msgSendSuper2,
    objc_msgSendSuper2_stret_debug = objc_msgSendSuper2_stret,
}

/// Each returns with the message's arguments intact and the method in r11, for its caller to call.
/// `$dispatcher` is the method of nil.
macro_rules! lookups {
    ($($name:ident, $dispatcher:ident, stret: $stret:literal, super: $super:literal;)+) => {
        functions! {$(
            #[unsafe(no_mangle)]
            $name(
                "mov r11, [rip + {}@GOTPCREL]",
                "push r11",
                ".cfi_adjust_cfa_offset 8",
                "lea r10, [rip + {}]",
                "call {}",
                "pop r11",
                ".cfi_adjust_cfa_offset -8",
                "ret";
                sym $dispatcher, sym look_up::<$stret, $super>, sym call_preserving_arguments
            );
        )+}
    };
}

lookups! {
    objc_msgLookup, objc_msgSend, stret: false, super: false;
    objc_msgLookup_stret, objc_msgSend_stret, stret: true, super: false;
    objc_msgLookup_fpret, objc_msgSend_fpret, stret: false, super: false;
    objc_msgLookup_fp2ret, objc_msgSend_fp2ret, stret: false, super: false;
    objc_msgLookupSuper2, objc_msgSend, stret: false, super: true;
    objc_msgLookupSuper2_stret, objc_msgSend_stret, stret: true, super: true;
}

/// Leaves the method in the word that the entry pushed.
extern "C-unwind" fn look_up<const STRET: bool, const SUPER: bool>(
    message: &mut SavedMessage,
) -> Imp {
    if let Some(method) = miss::look_up_only::<STRET, SUPER>(message) {
        // SAFETY: the entry pushed that word.
        *unsafe { message.word(Location::Stack(0)) } = method;
    }
    imp!(just_return)
}
