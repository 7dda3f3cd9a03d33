//! Dispatchers for shared libraries, when the runtime is in the executable.
//!
//! The two lie terabytes apart, and a send that goes there and back takes twice as long. So a
//! library's message refs get outposts: copies of just the cache-hit path, mapped among the
//! libraries. For anything but a hit, an outpost goes on to `objc_msgSend`.

use std::arch::naked_asm;
use std::mem::offset_of;

use super::cache::Bucket;
use super::refs::COPIES;
use crate::class::RawClass;
use crate::object::CLASS_MASK;
use crate::support::code::map_code;
use crate::support::slot::Slot;

pub(super) const SIZE: usize = 128;

/// Between the longest branch measured to be fast, 2^34 bytes, and the shortest slow one, 2^38.
const NEAR: usize = 1 << 36;

/// The code of one outpost. Its last word is for the address of `objc_msgSend`.
#[unsafe(naked)]
unsafe extern "C" fn template() {
    naked_asm!(
        "2: mov rsi, [rsi + 8]",
        "test rdi, rdi",
        "jz 3f",
        "test dil, 1",
        "jnz 3f",
        "movabs r10, {class_mask}",
        "and r10, [rdi]",
        "mov r11, rsi",
        "and r11d, [r10 + {mask}]",
        "add r11, [r10 + {buckets}]",
        "cmp rsi, [r11]",
        "jne 3f",
        "mov r10, [r11 + {target}]",
        "cmp rsi, [r11]",
        "jne 3f",
        "jmp r10",
        "3: jmp [rip + 4f]",
        ".org 2b + {size} - 8, 0xcc",
        "4: .quad 0",
        class_mask = const CLASS_MASK,
        mask = const offset_of!(RawClass, cache.mask),
        buckets = const offset_of!(RawClass, cache.buckets),
        target = const offset_of!(Bucket, target),
        size = const SIZE,
    )
}

/// The first of [`COPIES`] outposts, if `caller` is far from the dispatchers and near to those.
pub(super) fn serving(caller: usize) -> Option<*const ()> {
    static FIRST: Slot<usize> = Slot::new(0);
    let dispatcher = super::send::objc_msgSend as *const () as usize;
    if caller.abs_diff(dispatcher) < NEAR {
        return None;
    }
    if FIRST.get() == 0 {
        // SAFETY: the template is this long, and code is readable.
        let code = unsafe { &*(template as *const [u8; SIZE - size_of::<usize>()]) };
        let outposts = [&code[..], &dispatcher.to_le_bytes()]
            .concat()
            .repeat(COPIES);
        // With no address asked for, the kernel picks one beside the libraries. Where new code is
        // forbidden, an address that is near nothing stops further tries.
        let first = map_code(0, &outposts, 0).unwrap_or(usize::MAX);
        FIRST.set_if(0, first);
    }
    (caller.abs_diff(FIRST.get()) < NEAR).then(|| FIRST.get() as *const ())
}
