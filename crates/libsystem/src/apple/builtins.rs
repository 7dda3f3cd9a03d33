//! The compiler's support routines, which macOS exports from libSystem.

use std::arch::naked_asm;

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
                __negvti2,
            ],
            // Atomics of any size.
            host(c"libatomic.so.1"): [
                __atomic_load, __atomic_store, __atomic_exchange, __atomic_compare_exchange,
                __atomic_is_lock_free, __atomic_load_16, __atomic_store_16, __atomic_exchange_16,
                __atomic_compare_exchange_16, __atomic_fetch_add_16, __atomic_fetch_sub_16,
            ],
            own: [$($name),*],
            named: ["___chkstk_darwin" => probe_stack, "__chkstk_darwin" => probe_stack],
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
