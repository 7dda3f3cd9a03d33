//! The commpage: facts about the processor, at an address that programs have built in.
//!
//! Few programs read it, and its address may lie where the stack could grow. So it is mapped only
//! when a read of it faults. Everything here is safe in a signal handler.

use objrun_arch::pages::MACHO as PAGE;

use super::machine::logical_processors;
use crate::arch::cpu::{self, COMMPAGE};
use crate::pointer::Ptr;
use crate::sys;

extern "C" fn _get_cpu_capabilities() -> u64 {
    cpu::capabilities(processors())
}

fn processors() -> u8 {
    logical_processors().min(255) as u8
}

/// Maps the page if a fault at `address` was for want of it. True if the access may be tried again.
pub fn supply(address: usize) -> bool {
    use libc::{MAP_ANONYMOUS, MAP_PRIVATE, MREMAP_FIXED, MREMAP_MAYMOVE, PROT_READ, PROT_WRITE};
    if address & !(PAGE - 1) != COMMPAGE {
        return false;
    }
    let Ok(page) = sys!(
        SYS_mmap,
        0,
        PAGE,
        PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS,
        -1,
        0
    ) else {
        return false;
    };
    // SAFETY: the page has just been mapped.
    cpu::fill_commpage(unsafe { Ptr::from_word(page as u64) }, processors());
    // Filled first and then moved, so that no other thread sees it empty.
    sys!(
        SYS_mremap,
        page,
        PAGE,
        PAGE,
        MREMAP_MAYMOVE | MREMAP_FIXED,
        COMMPAGE
    )
    .is_ok()
}

objrun_exports::exports! {
    own: [_get_cpu_capabilities],
}
