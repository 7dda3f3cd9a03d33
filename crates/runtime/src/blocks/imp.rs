//! Blocks as method implementations.
//!
//! A block takes itself and then the receiver, where a method takes the receiver and then the
//! selector. So a trampoline only has to rewrite two registers; the other arguments are in place.

use std::arch::naked_asm;
use std::mem::offset_of;

use super::{_Block_copy, _Block_release, Block};
use crate::imp;
use crate::message::Imp;
use crate::message::trampoline::{Record, Trampoline};

macro_rules! adapter {
    ($name:ident, $first:literal, $second:literal) => {
        #[unsafe(naked)]
        unsafe extern "C-unwind" fn $name() {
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

#[unsafe(no_mangle)]
pub extern "C-unwind" fn imp_implementationWithBlock(block: Option<&'static Block>) -> Option<Imp> {
    let block = _Block_copy(block)?;
    let adapter = if block.returns_in_memory() {
        imp!(call_block_stret)
    } else {
        imp!(call_block)
    };
    Some(Trampoline::new(adapter, block.as_object().address()).imp())
}

fn find(imp: Option<Imp>) -> Option<(Trampoline, &'static Block)> {
    let adapters = [Some(imp!(call_block)), Some(imp!(call_block_stret))];
    let trampoline =
        Trampoline::at(imp?).filter(|trampoline| adapters.contains(&trampoline.target()))?;
    // SAFETY: the context of a trampoline that leads to an adapter is a block that it owns.
    Some((trampoline, unsafe {
        &*(trampoline.context() as *const Block)
    }))
}

#[unsafe(no_mangle)]
pub extern "C" fn imp_getBlock(imp: Option<Imp>) -> Option<&'static Block> {
    find(imp).map(|(_, block)| block)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn imp_removeBlock(imp: Option<Imp>) -> bool {
    let Some((trampoline, block)) = find(imp) else {
        return false;
    };
    trampoline.free();
    _Block_release(Some(block));
    true
}
