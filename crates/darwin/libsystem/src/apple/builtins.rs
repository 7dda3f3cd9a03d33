//! The compiler's support routines, which macOS exports from libSystem.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, fence};

// The functions behind the macros of <stdatomic.h>. The strongest order serves for any.
extern "C" fn test_and_set(flag: &AtomicBool) -> bool {
    flag.swap(true, SeqCst)
}

extern "C" fn clear(flag: &AtomicBool) {
    flag.store(false, SeqCst);
}

extern "C" fn full_fence() {
    fence(SeqCst);
}

/// Routines that Rust's own support library links into the executable, with the same convention.
macro_rules! linked {
    ($($name:ident),* $(,)?) => {
        unsafe extern "C" {
            $(fn $name();)*
        }

        objrun_exports::exports! {
            // Complex arithmetic, and the rarely used rest.
            host(c"libgcc_s.so.1"): [
                __mulsc3, __muldc3, __divsc3, __divdc3, __fixunsdfdi, __fixunssfdi, __ffsti2,
                __popcountdi2, __popcountti2, __paritydi2, __parityti2, __negti2, __absvsi2,
                __absvdi2, __absvti2, __addvsi3, __addvdi3, __addvti3, __subvsi3, __subvdi3,
                __subvti3, __mulvsi3, __mulvdi3, __mulvti3, __negvsi2, __negvdi2, __negvti2,
                __clzdi2, __ctzdi2, __ffsdi2, __cmpti2, __ucmpti2, __floattihf, __floatuntihf,
                __fixhfti, __fixunshfti, __extendhfdf2, __mulhc3, __divhc3,
            ],
            // Atomics of any size.
            host(c"libatomic.so.1"): [
                __atomic_load, __atomic_store, __atomic_exchange, __atomic_compare_exchange,
                __atomic_is_lock_free, __atomic_load_1, __atomic_load_2, __atomic_load_4,
                __atomic_load_8, __atomic_load_16, __atomic_store_1, __atomic_store_2,
                __atomic_store_4, __atomic_store_8, __atomic_store_16, __atomic_exchange_1,
                __atomic_exchange_2, __atomic_exchange_4, __atomic_exchange_8, __atomic_exchange_16,
                __atomic_compare_exchange_1, __atomic_compare_exchange_2,
                __atomic_compare_exchange_4, __atomic_compare_exchange_8,
                __atomic_compare_exchange_16, __atomic_fetch_add_1, __atomic_fetch_add_2,
                __atomic_fetch_add_4, __atomic_fetch_add_8, __atomic_fetch_add_16,
                __atomic_fetch_sub_1, __atomic_fetch_sub_2, __atomic_fetch_sub_4,
                __atomic_fetch_sub_8, __atomic_fetch_sub_16, __atomic_fetch_and_1,
                __atomic_fetch_and_2, __atomic_fetch_and_4, __atomic_fetch_and_8,
                __atomic_fetch_and_16, __atomic_fetch_or_1, __atomic_fetch_or_2,
                __atomic_fetch_or_4, __atomic_fetch_or_8, __atomic_fetch_or_16,
                __atomic_fetch_xor_1, __atomic_fetch_xor_2, __atomic_fetch_xor_4,
                __atomic_fetch_xor_8, __atomic_fetch_xor_16, __atomic_fetch_nand_1,
                __atomic_fetch_nand_2, __atomic_fetch_nand_4, __atomic_fetch_nand_8,
                __atomic_fetch_nand_16,
            ],
            own: [$($name),*],
            named: [
                "atomic_flag_test_and_set" => test_and_set, "atomic_flag_clear" => clear,
                "atomic_flag_test_and_set_explicit" => test_and_set,
                "atomic_flag_clear_explicit" => clear,
                "atomic_thread_fence" => full_fence, "atomic_signal_fence" => full_fence,
            ],
        }
    };
}

linked!(
    __divti3,
    __modti3,
    __udivti3,
    __umodti3,
    __divmodti4,
    __udivmodti4,
    __multi3,
    __muloti4,
    __mulodi4,
    __mulosi4,
    __ashlti3,
    __ashrti3,
    __lshrti3,
    __clzti2,
    __ctzti2,
    __fixdfti,
    __fixsfti,
    __fixunsdfti,
    __fixunssfti,
    __floattidf,
    __floattisf,
    __floatuntidf,
    __floatuntisf,
    __powidf2,
    __powisf2,
);
