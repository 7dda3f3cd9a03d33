//! `<libkern/OSAtomic.h>`. Every one of these is a barrier, whatever its name.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU8, fence};

use objrun_arch::code::flush_instruction_cache;

use crate::pointer::Ptr;
use crate::threads::futex::Sharing;
use crate::threads::lock::{ANYONE, RawLock};

macro_rules! arithmetic {
    ($add:ident, $step:ident, $swap:ident, $integer:ty, $atomic:ty) => {
        extern "C" fn $add(amount: $integer, value: &$atomic) -> $integer {
            value.fetch_add(amount, SeqCst).wrapping_add(amount)
        }

        extern "C" fn $step<const AMOUNT: $integer>(value: &$atomic) -> $integer {
            $add(AMOUNT, value)
        }

        extern "C" fn $swap(old: $integer, new: $integer, value: &$atomic) -> bool {
            value.compare_exchange(old, new, SeqCst, SeqCst).is_ok()
        }
    };
}
arithmetic!(add_32, step_32, swap_32, i32, AtomicI32);
arithmetic!(add_64, step_64, swap_64, i64, AtomicI64);

macro_rules! logic {
    ($($name:ident: $fetch:ident $operator:tt),*) => {$(
        extern "C" fn $name<const ORIGINAL: bool>(mask: i32, value: &AtomicI32) -> i32 {
            let original = value.$fetch(mask, SeqCst);
            if ORIGINAL { original } else { original $operator mask }
        }
    )*};
}
logic!(or: fetch_or |, and: fetch_and &, xor: fetch_xor ^);

/// Bit 0 is the highest of the first byte.
extern "C" fn test_and<const SET: bool>(bit: u32, bytes: Ptr<u8>) -> bool {
    // SAFETY: the caller's array holds the bit, and is shared through these calls only.
    let byte = unsafe { AtomicU8::from_ptr(bytes.at(bit as usize / 8).as_ptr()) };
    let mask = 0x80 >> (bit % 8);
    let original = if SET {
        byte.fetch_or(mask, SeqCst)
    } else {
        byte.fetch_and(!mask, SeqCst)
    };
    original & mask != 0
}

extern "C" fn barrier() {
    fence(SeqCst);
}

/// `OSQueueHead`: a stack. Darwin's second word is a generation count.
#[repr(C)]
struct Queue {
    top: std::cell::Cell<Ptr<u8>>,
    lock: RawLock,
}

extern "C" fn enqueue(queue: &Queue, element: Ptr<u8>, link_offset: usize) {
    queue.lock.lock(ANYONE, Sharing::Private);
    element
        .at(link_offset)
        .cast()
        .set(queue.top.replace(element));
    queue.lock.unlock(Sharing::Private);
}

extern "C" fn dequeue(queue: &Queue, link_offset: usize) -> Ptr<u8> {
    queue.lock.lock(ANYONE, Sharing::Private);
    let element = queue.top.get();
    if !element.is_null() {
        queue
            .top
            .set(element.at(link_offset).cast().get().unwrap_or(Ptr::NULL));
    }
    queue.lock.unlock(Sharing::Private);
    element
}

extern "C" fn sys_icache_invalidate(start: usize, length: usize) {
    flush_instruction_cache(start..start + length);
}

extern "C" fn __clear_cache(start: usize, end: usize) {
    flush_instruction_cache(start..end);
}

/// Either operation is served by making stores visible to the instruction cache.
extern "C" fn sys_cache_control(_operation: c_int, start: usize, length: usize) -> c_int {
    sys_icache_invalidate(start, length);
    0
}

objrun_exports::exports! {
    own: [sys_icache_invalidate, sys_cache_control, __clear_cache],
    named: [
        "OSAtomicAdd32" => add_32, "OSAtomicAdd32Barrier" => add_32,
        "OSAtomicIncrement32" => step_32::<1>, "OSAtomicIncrement32Barrier" => step_32::<1>,
        "OSAtomicDecrement32" => step_32::<-1>, "OSAtomicDecrement32Barrier" => step_32::<-1>,
        "OSAtomicCompareAndSwap32" => swap_32, "OSAtomicCompareAndSwap32Barrier" => swap_32,
        "OSAtomicAdd64" => add_64, "OSAtomicAdd64Barrier" => add_64,
        "OSAtomicIncrement64" => step_64::<1>, "OSAtomicIncrement64Barrier" => step_64::<1>,
        "OSAtomicDecrement64" => step_64::<-1>, "OSAtomicDecrement64Barrier" => step_64::<-1>,
        "OSAtomicCompareAndSwap64" => swap_64, "OSAtomicCompareAndSwap64Barrier" => swap_64,
        "OSAtomicCompareAndSwapInt" => swap_32, "OSAtomicCompareAndSwapIntBarrier" => swap_32,
        "OSAtomicCompareAndSwapLong" => swap_64, "OSAtomicCompareAndSwapLongBarrier" => swap_64,
        "OSAtomicCompareAndSwapPtr" => swap_64, "OSAtomicCompareAndSwapPtrBarrier" => swap_64,
        "OSAtomicOr32" => or::<false>, "OSAtomicOr32Barrier" => or::<false>,
        "OSAtomicOr32Orig" => or::<true>, "OSAtomicOr32OrigBarrier" => or::<true>,
        "OSAtomicAnd32" => and::<false>, "OSAtomicAnd32Barrier" => and::<false>,
        "OSAtomicAnd32Orig" => and::<true>, "OSAtomicAnd32OrigBarrier" => and::<true>,
        "OSAtomicXor32" => xor::<false>, "OSAtomicXor32Barrier" => xor::<false>,
        "OSAtomicXor32Orig" => xor::<true>, "OSAtomicXor32OrigBarrier" => xor::<true>,
        "OSAtomicTestAndSet" => test_and::<true>, "OSAtomicTestAndSetBarrier" => test_and::<true>,
        "OSAtomicTestAndClear" => test_and::<false>,
        "OSAtomicTestAndClearBarrier" => test_and::<false>,
        "OSAtomicEnqueue" => enqueue, "OSAtomicDequeue" => dequeue, "OSMemoryBarrier" => barrier,
        "sys_dcache_flush" => sys_icache_invalidate,
    ],
}
