//! The commpage: facts about the processor, at an address that programs have built in.
//!
//! Few programs read it, and its address may lie where the stack could grow. So it is mapped only
//! when a read of it faults. Everything here is safe in a signal handler.

use super::machine::{FEATURES, logical_processors};
use super::malloc::PAGE;
use crate::pointer::Ptr;
use crate::sys;

const ADDRESS: usize = 0x7FFF_FFE0_0000;
const VERSION: u16 = 14;
const CACHE_LINE: u16 = 64;

extern "C" fn _get_cpu_capabilities() -> u64 {
    /// 64-byte cache lines, thread-locals at the GS base, and 64-bit code.
    const ALWAYS: u64 = 0x2A0;
    let present = FEATURES.iter().filter(|feature| (feature.is_present)());
    let processors = u64::from(logical_processors().min(255));
    present.fold(ALWAYS | processors << 16, |all, feature| {
        all | 1 << feature.bit
    })
}

/// Maps the page if a fault at `address` was for want of it. True if the access may be tried again.
pub fn supply(address: usize) -> bool {
    use libc::{MAP_ANONYMOUS, MAP_PRIVATE, MREMAP_FIXED, MREMAP_MAYMOVE, PROT_READ, PROT_WRITE};
    if address & !(PAGE - 1) != ADDRESS {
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
    let field = |offset| Ptr::<u8>::from_word(page as u64).at(offset);
    let (capabilities, processors) = (_get_cpu_capabilities(), logical_processors().min(255) as u8);
    field(0).copy_from(b"commpage 64-bit");
    field(0x10).cast().set(capabilities);
    field(0x1E).cast().set(VERSION);
    field(0x20).cast().set(capabilities as u32);
    field(0x26).cast().set(CACHE_LINE);
    field(0x34).copy_from(&[processors; 3]);
    // Filled first and then moved, so that no other thread sees it empty.
    sys!(
        SYS_mremap,
        page,
        PAGE,
        PAGE,
        MREMAP_MAYMOVE | MREMAP_FIXED,
        ADDRESS
    )
    .is_ok()
}

objrun_exports::exports! {
    own: [_get_cpu_capabilities],
}
