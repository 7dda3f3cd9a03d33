//! A trampoline's code, and the targets that turn a method's call into a block's.

use std::arch::naked_asm;
use std::mem::offset_of;

use crate::blocks::Block;
use crate::message::trampoline::Record;
use crate::support::PAGE;

/// Puts the address of the record, a page further on, in r11, and jumps to the record's target.
pub const CODE: [u8; 16] = {
    assert!(offset_of!(Record, target) == 0);
    let [a, b, c, d] = (PAGE as u32 - 7).to_le_bytes();
    // lea r11, [rip + PAGE - 7]; jmp [r11]; int3 ...
    [
        0x4c, 0x8d, 0x1d, a, b, c, d, 0x41, 0xff, 0x23, 0xcc, 0xcc, 0xcc, 0xcc, 0xcc, 0xcc,
    ]
};

macro_rules! adapter {
    ($name:ident, $first:literal, $second:literal) => {
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                concat!("mov ", $second, ", ", $first),
                concat!("mov ", $first, ", [r11 + {block}]"),
                concat!("jmp [", $first, " + {invoke}]"),
                ".cfi_endproc",
                block = const offset_of!(Record, context),
                invoke = const offset_of!(Block, invoke),
            )
        }
    };
}

adapter!(call_block, "rdi", "rsi");
adapter!(call_block_stret, "rsi", "rdx");
