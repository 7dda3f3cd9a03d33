//! The compiler's support routines, which macOS exports from libSystem.

use std::arch::naked_asm;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, fence};

/// Touches each page of a frame of `rax` bytes, top down, so that it cannot skip the stack's guard.
/// Changes no register but the flags.
#[unsafe(naked)]
extern "C" fn probe_stack() {
    naked_asm!(
        "push rcx",
        "push rax",
        "lea rcx, [rsp + 24]",
        "2:",
        "cmp rax, 4096",
        "jb 3f",
        "sub rcx, 4096",
        "test [rcx], rcx",
        "sub rax, 4096",
        "jmp 2b",
        "3:",
        "sub rcx, rax",
        "test [rcx], rcx",
        "pop rax",
        "pop rcx",
        "ret",
    )
}

/// Fills in an image's copy of what libgcc finds out about the processor.
extern "C" fn copy_cpu_model(model: &mut [u32; 4], more_features: &mut [u32; 3]) {
    #[link(name = "gcc")]
    unsafe extern "C" {
        fn __cpu_indicator_init() -> i32;
        static mut __cpu_model: [u32; 4];
        static mut __cpu_features2: [u32; 3];
    }
    static FOUND: Once = Once::new();
    // SAFETY: the two variables are written only by that function, which has then returned.
    unsafe {
        FOUND.call_once(|| _ = __cpu_indicator_init());
        (*more_features, *model) = (__cpu_features2, __cpu_model);
    }
}

// Linux passes a half in a floating-point register, as if in the low bits of a float. For these
// three, Darwin passes it as an integer.
unsafe extern "C" {
    safe fn __extendhfsf2(half: f32) -> f32;
    safe fn __truncsfhf2(value: f32) -> f32;
    safe fn __truncdfhf2(value: f64) -> f32;
}

extern "C" fn half_to_float(half: u16) -> f32 {
    __extendhfsf2(f32::from_bits(half.into()))
}

extern "C" fn float_to_half(value: f32) -> u16 {
    __truncsfhf2(value).to_bits() as u16
}

extern "C" fn double_to_half(value: f64) -> u16 {
    __truncdfhf2(value).to_bits() as u16
}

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
            // Complex and `long double` arithmetic, and the rarely used rest.
            host(c"libgcc_s.so.1"): [
                __mulsc3, __muldc3, __mulxc3, __divsc3, __divdc3, __divxc3, __powixf2, __fixxfti,
                __fixunsxfti, __fixunsxfdi, __floattixf, __floatuntixf, __fixunsdfdi, __fixunssfdi,
                __ffsti2, __popcountdi2, __popcountti2, __paritydi2, __parityti2, __negti2,
                __absvsi2, __absvdi2, __absvti2, __addvsi3, __addvdi3, __addvti3, __subvsi3,
                __subvdi3, __subvti3, __mulvsi3, __mulvdi3, __mulvti3, __negvsi2, __negvdi2,
                __negvti2, __clzdi2, __ctzdi2, __ffsdi2, __cmpti2, __ucmpti2, __truncxfhf2,
                __floattihf, __floatuntihf, __fixhfti, __fixunshfti, __extendhfdf2, __extendhfxf2,
                __mulhc3, __divhc3,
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
                "___chkstk_darwin" => probe_stack, "__chkstk_darwin" => probe_stack,
                "objrun_copy_cpu_model" => copy_cpu_model,
                "__extendhfsf2" => half_to_float, "__gnu_h2f_ieee" => half_to_float,
                "__truncsfhf2" => float_to_half, "__gnu_f2h_ieee" => float_to_half,
                "__truncdfhf2" => double_to_half,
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
