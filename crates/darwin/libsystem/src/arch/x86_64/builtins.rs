//! The compiler's support routines whose conventions, or whose types, are this processor's.

use std::arch::naked_asm;
use std::sync::Once;

/// Touches each page of a frame of `rax` bytes, top down, so that it cannot skip the stack's guard.
/// Changes no register but the flags.
#[unsafe(naked)]
extern "C" fn probe_stack() {
    naked_asm!(
        "push rcx",
        "push rax",
        "lea rcx, [rsp + 24]",
        "2:",
        "cmp rax, {page}",
        "jb 3f",
        "sub rcx, {page}",
        "test [rcx], rcx",
        "sub rax, {page}",
        "jmp 2b",
        "3:",
        "sub rcx, rax",
        "test [rcx], rcx",
        "pop rax",
        "pop rcx",
        "ret",
        page = const objrun_arch::pages::SMALLEST,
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

objrun_exports::exports! {
    host(c"libgcc_s.so.1"): [
        __mulxc3, __divxc3, __powixf2, __fixxfti, __fixunsxfti, __fixunsxfdi, __floattixf,
        __floatuntixf, __truncxfhf2, __extendhfxf2,
    ],
    named: [
        "___chkstk_darwin" => probe_stack, "__chkstk_darwin" => probe_stack,
        "objrun_copy_cpu_model" => copy_cpu_model,
        "__extendhfsf2" => half_to_float, "__gnu_h2f_ieee" => half_to_float,
        "__truncsfhf2" => float_to_half, "__gnu_f2h_ieee" => float_to_half,
        "__truncdfhf2" => double_to_half,
    ],
}
