//! The floating-point environment, and `long double`, which on both systems is the x87's.

use std::arch::asm;
use std::num::FpCategory;

use crate::prelude::*;

darwin! { u16: FE_ALL_EXCEPT = 0x3f }

pub const LIBM: &CStr = c"libm.so.6";

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Environment {
    __control: u16,
    __status: u16,
    __mxcsr: u32,
    reserved: [u8; 8],
}
layout! { Environment = "fenv_t", 16, __status @ 2, __mxcsr @ 4 }

static DEFAULT_ENVIRONMENT: Environment = Environment {
    __control: 0x37f,
    __status: 0,
    __mxcsr: 0x1f80,
    reserved: [0; 8],
};
static FLUSHING_ENVIRONMENT: Environment = Environment {
    __mxcsr: 0x9fc0,
    ..DEFAULT_ENVIRONMENT
};

/// Where MXCSR has the bits that mask exceptions.
const SSE_MASK_SHIFT: u32 = 7;

extern "C" fn fegetenv(environment: &mut Environment) -> c_int {
    // SAFETY: the three stores are to the structure's first three fields.
    unsafe { asm!("fnstcw [{0}]; fnstsw [{0} + 2]; stmxcsr [{0} + 4]", in(reg) environment) };
    0
}

pub extern "C" fn fesetenv(environment: &Environment) -> c_int {
    // A raised exception counts the same in either unit, and only MXCSR can simply be loaded.
    let mxcsr = environment.__mxcsr | u32::from(environment.__status & FE_ALL_EXCEPT);
    // SAFETY: the caller asks for this state, and no floating-point code of ours follows.
    unsafe {
        asm!("fnclex; fldcw [{}]; ldmxcsr [{}]", in(reg) &environment.__control, in(reg) &mxcsr)
    };
    0
}

extern "C" fn feholdexcept(saved: &mut Environment) -> c_int {
    fegetenv(saved);
    let all = u32::from(FE_ALL_EXCEPT);
    fesetenv(&Environment {
        __control: saved.__control | FE_ALL_EXCEPT,
        __status: 0,
        __mxcsr: saved.__mxcsr & !all | all << SSE_MASK_SHIFT,
        ..*saved
    })
}

/// The place of a rounding mode among: to nearest, downward, upward and toward zero.
pub fn rounding_order(mode: c_int) -> usize {
    mode as usize >> 10 & 3
}

/// The bits are a 64-bit significand, then the exponent and the sign, then padding.
pub fn classify_long_double(bits: u128) -> FpCategory {
    match (bits >> 64 & 0x7fff, (bits as u64) << 1) {
        (0, 0) => FpCategory::Zero,
        (0, _) => FpCategory::Subnormal,
        (0x7fff, 0) => FpCategory::Infinite,
        (0x7fff, _) => FpCategory::Nan,
        _ => FpCategory::Normal,
    }
}

/// The body of a naked function of one `long double`. It goes on to `$next` with the bits, a `u128`.
macro_rules! pass_long_double {
    ($next:path) => {
        std::arch::naked_asm!("mov rdi, [rsp + 8]; mov rsi, [rsp + 16]; jmp {}", sym $next)
    };
}
pub(crate) use pass_long_double;

/// The body of a naked function of three words that returns a `long double`. `$body` takes those
/// and a `&mut u128`, in which it leaves the bits.
macro_rules! return_long_double {
    ($body:path) => {
        std::arch::naked_asm!("sub rsp, 24; mov rcx, rsp; call {}; fld tbyte ptr [rsp]; add rsp, 24; ret", sym $body)
    };
}
pub(crate) use return_long_double;

/// Calls a function of the host's that returns a `long double`, and stores the bits of Darwin's.
///
/// # Safety
/// `function` takes these two arguments.
pub unsafe fn call_for_long_double(function: *const (), [a, b]: [usize; 2], result: &mut u128) {
    // SAFETY: the caller's promise. r12 survives the call, and st0 is popped.
    unsafe {
        asm!("call {}", "fstp tbyte ptr [r12]", in(reg) function, in("rdi") a, in("rsi") b,
            in("r12") result, clobber_abi("C"));
    }
}

exports! {
    host(LIBM): [
        feclearexcept, fegetexceptflag, feraiseexcept, fesetexceptflag, fetestexcept, fegetround,
        fesetround,
        acosl, asinl, atanl, atan2l, cosl, sinl, tanl, acoshl, asinhl, atanhl, coshl, sinhl, tanhl,
        expl, exp2l, expm1l, logl, log10l, log2l, log1pl, logbl, modfl, ldexpl, frexpl, ilogbl,
        scalbnl, scalblnl, fabsl, cbrtl, hypotl, powl, sqrtl, erfl, erfcl, lgammal, tgammal, ceill,
        floorl, nearbyintl, rintl, lrintl, roundl, lroundl, llrintl, llroundl, truncl, fmodl,
        remainderl, remquol, copysignl, nanl, nextafterl, nexttoward, nexttowardf, nexttowardl,
        fdiml, fmaxl, fminl, fmal, cabsl, cacosl, cacoshl, cargl, casinl, casinhl, catanl, catanhl,
        ccosl, ccoshl, cexpl, cimagl, clogl, conjl, cpowl, cprojl, creall, csinl, csinhl, csqrtl,
        ctanl, ctanhl, lgammal_r, __isnanl, __isinfl, __signbitl,
    ],
    own: [fegetenv, fesetenv, feholdexcept],
    named: [
        "_FE_DFL_ENV" => &raw const DEFAULT_ENVIRONMENT,
        "_FE_DFL_DISABLE_SSE_DENORMS_ENV" => &raw const FLUSHING_ENVIRONMENT,
    ],
}
