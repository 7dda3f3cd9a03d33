//! Ways into a send that compilers do not use: other names for the dispatchers, and the
//! `objc_msgLookup` family, which finds the method and leaves the call to its caller.

use std::arch::naked_asm;

use objrun_arch::convention::Location;

use super::detour::{Arguments, detour};
use super::send::*;
use super::{Imp, forward, lookup};
use crate::class::Class;
use crate::imp;
use crate::object::Id;

macro_rules! other_names {
    ($($name:ident = $original:ident,)+) => {$(
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name() {
            naked_asm!(".cfi_startproc", "jmp {}", ".cfi_endproc", sym $original)
        }
    )+};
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

/// Each is called with a message's arguments, and returns with them intact and the method in r11.
/// `$dispatcher` is the method of nil.
macro_rules! lookups {
    ($($name:ident, $dispatcher:ident, stret: $stret:literal, super: $super:literal;)+) => {$(
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                "mov r11, [rip + {dispatcher}@GOTPCREL]",
                "push r11",
                ".cfi_adjust_cfa_offset 8",
                "lea r10, [rip + {look_up}]",
                "call {detour}",
                "pop r11",
                ".cfi_adjust_cfa_offset -8",
                "ret",
                ".cfi_endproc",
                dispatcher = sym $dispatcher,
                look_up = sym look_up::<$stret, $super>,
                detour = sym detour,
            )
        }
    )+};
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
    arguments: &mut Arguments,
) -> Imp {
    #[unsafe(naked)]
    extern "C" fn just_return() {
        naked_asm!(".cfi_startproc", "ret", ".cfi_endproc")
    }
    let class = match SUPER {
        // SAFETY: the receiver's place has a pair of the receiver and the sender's class.
        true => unsafe { arguments.word::<&SuperPair>(Location::Integer(STRET.into())) }
            .1
            .superclass(),
        false => arguments.receiver(STRET).map(|receiver| receiver.class()),
    };
    if let Some(class) = class {
        let selector = arguments.selector(STRET).get();
        let found = selector.and_then(|selector| lookup::implementation(class, selector));
        // SAFETY: the entry pushed that word.
        *unsafe { arguments.word(Location::Stack(0)) } = found.unwrap_or(match STRET {
            true => imp!(forward::_objc_msgForward_stret),
            false => forward::forwarding_imp(),
        });
    }
    imp!(just_return)
}

#[repr(C)]
struct SuperPair(Id, Class);
