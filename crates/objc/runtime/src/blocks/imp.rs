//! Blocks as method implementations.
//!
//! A block takes itself and then the receiver, where a method takes the receiver and then the
//! selector. So a trampoline only has to rewrite two registers; the other arguments are in place.

use super::{_Block_copy, _Block_release, Block};
use crate::arch::trampoline::{call_block, call_block_stret};
use crate::imp;
use crate::message::Imp;
use crate::message::trampoline::Trampoline;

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
