//! The reader's side of [`super::cache`], in assembly, for every dispatcher. It takes no lock.

use std::mem::offset_of;

use super::cache::{Bucket, PROBE_STEP};
use crate::class::RawClass;

// The numbers that `probe!` spells out.
const _: () = {
    assert!(offset_of!(RawClass, cache.buckets) == 16);
    assert!(offset_of!(RawClass, cache.mask) == 24);
    assert!(offset_of!(Bucket, target) == 8);
    assert!(PROBE_STEP == 0x9e370);
};

/// Looks for the selector in register `$key` in the cache of the class in `$class`. It runs `$hit`
/// with the target, which may be null, in `$scratch`, or else goes to `$miss`.
///
/// It defines labels 3 and 4.
#[macro_export]
macro_rules! probe {
    (
        key: $key:literal, class: $class:literal, scratch: [$scratch:literal, $low_half:literal],
        hit: $hit:expr, miss: $miss:literal
    ) => {
        concat! {
            ".irp key, ", $key, "\n.irp class, ", $class, "\n.irp scratch, ", $scratch, r"
                mov \scratch, \key
            3:  and ", $low_half, r", [\class + 24]
                add \scratch, [\class + 16]
                cmp \key, [\scratch]
                jne 4f
                mov \scratch, [\scratch + 8]
            ", $hit, r"
            4:  cmp qword ptr [\scratch], 0
                je ", $miss, r"
                sub \scratch, [\class + 16]
                add ", $low_half, r", 0x9e370
                jmp 3b
            .endr
            .endr
            .endr
            "
        }
    };
}

/// With the class in r10, jumps to the method. On a miss it goes to label 8, having changed only r11.
macro_rules! dispatch {
    ($selector:literal) => {
        $crate::probe! {
            key: $selector, class: "r10", scratch: ["r11", "r11d"],
            hit: "test r11, r11; jz 8f; jmp r11", miss: "8f"
        }
    };
}

/// The same, if the method is in the first bucket. If not, it goes to label 5, and r10 is lost.
///
/// A send that the processor did not predict waits for its method's address. This has it a cycle
/// sooner, by leaving the sum of the table and the offset to the load.
macro_rules! dispatch_at_once {
    () => {
        r"
            mov r11d, [r10 + 24]
            mov r10, [r10 + 16]
            and r11, \selector
            cmp \selector, [r10 + r11]
            jne 5f
            mov r11, [r10 + r11 + 8]
            test r11, r11
            jz 5f
            jmp r11
        "
    };
}

pub(super) use {dispatch, dispatch_at_once};
