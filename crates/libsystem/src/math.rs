//! `<math.h>`, `<complex.h>` and `<fenv.h>`. The host's libm is loaded when a program first needs it.

use std::arch::{asm, naked_asm};
use std::f64::consts::PI;
use std::num::FpCategory;
use std::sync::OnceLock;

use objrun_exports::host_symbol;

use crate::prelude::*;

darwin! { c_int: FP_NAN = 1, FP_INFINITE = 2, FP_ZERO = 3, FP_NORMAL = 4, FP_SUBNORMAL = 5 }
darwin! { u16: FE_ALL_EXCEPT = 0x3f }

const LIBM: &CStr = c"libm.so.6";

/// Calls a function of the host's libm. Naming it in Rust would load the library at every launch.
macro_rules! libm {
    ($name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {{
        static FUNCTION: OnceLock<extern "C" fn($($type),*) -> $result> = OnceLock::new();
        let function = FUNCTION.get_or_init(|| {
            let address = errno::preserved(|| host_symbol(LIBM, objrun_exports::c_name!($name)));
            // SAFETY: the macro's user gives the function's C signature.
            let function = unsafe { std::mem::transmute::<*const (), Option<extern "C" fn($($type),*) -> $result>>(address) };
            function.expect("the host has no libm")
        });
        function($($argument),*)
    }};
}

#[repr(C)]
#[derive(Default)]
struct SineAndCosine<T>(T, T);

extern "C" fn __sincos_stret(angle: f64) -> SineAndCosine<f64> {
    let mut both = SineAndCosine::default();
    libm!(sincos(angle => f64, &mut both.0 => &mut f64, &mut both.1 => &mut f64) -> ());
    both
}

extern "C" fn __sincosf_stret(angle: f32) -> SineAndCosine<f32> {
    let mut both = SineAndCosine::default();
    libm!(sincosf(angle => f32, &mut both.0 => &mut f32, &mut both.1 => &mut f32) -> ());
    both
}

/// The angle is reduced exactly, to within an eighth of a turn of an axis, before pi is applied.
extern "C" fn __sincospi_stret(half_turns: f64) -> SineAndCosine<f64> {
    let mut axis: c_int = 0;
    let rest = libm!(remquo(half_turns => f64, 0.5 => f64, &mut axis => &mut c_int) -> f64);
    let SineAndCosine(sine, cosine) = __sincos_stret(rest * PI);
    let (sine, cosine) = match axis & 3 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    };
    // A zero sine has the angle's sign, and a zero cosine is positive.
    SineAndCosine(
        if sine == 0.0 {
            sine.copysign(half_turns)
        } else {
            sine
        },
        cosine + 0.0,
    )
}

extern "C" fn __sincospif_stret(half_turns: f32) -> SineAndCosine<f32> {
    let SineAndCosine(sine, cosine) = __sincospi_stret(half_turns.into());
    SineAndCosine(sine as f32, cosine as f32)
}

extern "C" fn __sinpi(half_turns: f64) -> f64 {
    __sincospi_stret(half_turns).0
}

extern "C" fn __cospi(half_turns: f64) -> f64 {
    __sincospi_stret(half_turns).1
}

extern "C" fn __tanpi(half_turns: f64) -> f64 {
    let SineAndCosine(sine, cosine) = __sincospi_stret(half_turns);
    sine / cosine
}

extern "C" fn __sinpif(half_turns: f32) -> f32 {
    __sinpi(half_turns.into()) as f32
}

extern "C" fn __cospif(half_turns: f32) -> f32 {
    __cospi(half_turns.into()) as f32
}

extern "C" fn __tanpif(half_turns: f32) -> f32 {
    __tanpi(half_turns.into()) as f32
}

fn class(category: FpCategory) -> c_int {
    match category {
        FpCategory::Nan => FP_NAN,
        FpCategory::Infinite => FP_INFINITE,
        FpCategory::Zero => FP_ZERO,
        FpCategory::Subnormal => FP_SUBNORMAL,
        FpCategory::Normal => FP_NORMAL,
    }
}

extern "C" fn __fpclassifyd(number: f64) -> c_int {
    class(number.classify())
}

extern "C" fn __fpclassifyf(number: f32) -> c_int {
    class(number.classify())
}

/// The `long double` is on the stack, as a 64-bit significand and then its sign and exponent.
#[unsafe(naked)]
extern "C" fn __fpclassifyl() -> c_int {
    extern "C" fn classify(significand: u64, exponent: u64) -> c_int {
        match (exponent & 0x7fff, significand << 1) {
            (0, 0) => FP_ZERO,
            (0, _) => FP_SUBNORMAL,
            (0x7fff, 0) => FP_INFINITE,
            (0x7fff, _) => FP_NAN,
            _ => FP_NORMAL,
        }
    }
    naked_asm!("mov rdi, [rsp + 8]; mov rsi, [rsp + 16]; jmp {}", sym classify)
}

extern "C" fn __isfinited(number: f64) -> c_int {
    number.is_finite().into()
}

extern "C" fn __isfinitef(number: f32) -> c_int {
    number.is_finite().into()
}

extern "C" fn __isinfd(number: f64) -> c_int {
    number.is_infinite().into()
}

extern "C" fn __isinff(number: f32) -> c_int {
    number.is_infinite().into()
}

extern "C" fn __signbitd(number: f64) -> c_int {
    number.is_sign_negative().into()
}

extern "C" fn __signbitf(number: f32) -> c_int {
    number.is_sign_negative().into()
}

extern "C" fn __isnormald(number: f64) -> c_int {
    number.is_normal().into()
}

extern "C" fn __isnormalf(number: f32) -> c_int {
    number.is_normal().into()
}

/// `MATH_ERREXCEPT`.
extern "C" fn __math_errhandling() -> c_int {
    2
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Environment {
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

extern "C" fn fesetenv(environment: &Environment) -> c_int {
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

extern "C" fn feupdateenv(environment: &Environment) -> c_int {
    let raised = libm!(fetestexcept(FE_ALL_EXCEPT.into() => c_int) -> c_int);
    fesetenv(environment);
    libm!(feraiseexcept(raised => c_int) -> c_int)
}

/// `FLT_ROUNDS`, which numbers the modes differently from the processor.
extern "C" fn __fegetfltrounds() -> c_int {
    [1, 3, 2, 0][libm!(fegetround() -> c_int) as usize >> 10 & 3]
}

exports! {
    host(LIBM): [
        acos, acosf, acosl, asin, asinf, asinl, atan, atanf, atanl, atan2, atan2f, atan2l, cos,
        cosf, cosl, sin, sinf, sinl, tan, tanf, tanl, acosh, acoshf, acoshl, asinh, asinhf, asinhl,
        atanh, atanhf, atanhl, cosh, coshf, coshl, sinh, sinhf, sinhl, tanh, tanhf, tanhl, exp,
        expf, expl, exp2, exp2f, exp2l, expm1, expm1f, expm1l, log, logf, logl, log10, log10f,
        log10l, log2, log2f, log2l, log1p, log1pf, log1pl, logb, logbf, logbl, modf, modff, modfl,
        ldexp, ldexpf, ldexpl, frexp, frexpf, frexpl, ilogb, ilogbf, ilogbl, scalbn, scalbnf,
        scalbnl, scalbln, scalblnf, scalblnl, fabs, fabsf, fabsl, cbrt, cbrtf, cbrtl, hypot, hypotf,
        hypotl, pow, powf, powl, sqrt, sqrtf, sqrtl, erf, erff, erfl, erfc, erfcf, erfcl, lgamma,
        lgammaf, lgammal, tgamma, tgammaf, tgammal, ceil, ceilf, ceill, floor, floorf, floorl,
        nearbyint, nearbyintf, nearbyintl, rint, rintf, rintl, lrint, lrintf, lrintl, round, roundf,
        roundl, lround, lroundf, lroundl, llrint, llrintf, llrintl, llround, llroundf, llroundl,
        trunc, truncf, truncl, fmod, fmodf, fmodl, remainder, remainderf, remainderl, remquo,
        remquof, remquol, copysign, copysignf, copysignl, nan, nanf, nanl, nextafter, nextafterf,
        nextafterl, nexttoward, nexttowardf, nexttowardl, fdim, fdimf, fdiml, fmax, fmaxf, fmaxl,
        fmin, fminf, fminl, fma, fmaf, fmal, cabs, cabsf, cabsl, cacos, cacosf, cacosl, cacosh,
        cacoshf, cacoshl, carg, cargf, cargl, casin, casinf, casinl, casinh, casinhf, casinhl,
        catan, catanf, catanl, catanh, catanhf, catanhl, ccos, ccosf, ccosl, ccosh, ccoshf, ccoshl,
        cexp, cexpf, cexpl, cimag, cimagf, cimagl, clog, clogf, clogl, conj, conjf, conjl, cpow,
        cpowf, cpowl, cproj, cprojf, cprojl, creal, crealf, creall, csin, csinf, csinl, csinh,
        csinhf, csinhl, csqrt, csqrtf, csqrtl, ctan, ctanf, ctanl, ctanh, ctanhf, ctanhl, lgamma_r,
        lgammaf_r, lgammal_r, signgam, j0, j1, jn, y0, y1, yn, scalb, finite, significand, drem,
        isnan, feclearexcept, fegetexceptflag, feraiseexcept, fesetexceptflag, fetestexcept,
        fegetround, fesetround,
        __isnanf, __isnanl, __isinfl, __signbitl,
    ],
    own: [
        __sincos_stret, __sincosf_stret, __sincospi_stret, __sincospif_stret, __sinpi, __cospi,
        __tanpi, __sinpif, __cospif, __tanpif, __fpclassifyd, __fpclassifyf, __fpclassifyl,
        __isfinited, __isfinitef, __isinfd, __isinff, __isnormald, __isnormalf, __math_errhandling,
        fegetenv, fesetenv, feholdexcept, feupdateenv, __fegetfltrounds, __signbitd, __signbitf,
    ],
    named: [
        "__exp10" => host_symbol(LIBM, c"exp10"), "__exp10f" => host_symbol(LIBM, c"exp10f"),
        "__isnand" => host_symbol(LIBM, c"__isnan"), "isinf" => __isinfd,
        "gamma" => host_symbol(LIBM, c"tgamma"),
        "_FE_DFL_ENV" => &raw const DEFAULT_ENVIRONMENT,
        "_FE_DFL_DISABLE_SSE_DENORMS_ENV" => &raw const FLUSHING_ENVIRONMENT,
    ],
}
