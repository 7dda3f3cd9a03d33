//! `<math.h>`, `<complex.h>` and `<fenv.h>`. The host's libm is loaded when a program first needs it.

use std::f64::consts::PI;
use std::num::FpCategory;
use std::sync::OnceLock;

use objrun_exports::host_symbol;

use crate::arch::float::{self, Environment, FE_ALL_EXCEPT, LIBM};
use crate::prelude::*;

darwin! { c_int: FP_NAN = 1, FP_INFINITE = 2, FP_ZERO = 3, FP_NORMAL = 4, FP_SUBNORMAL = 5 }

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

#[unsafe(naked)]
extern "C" fn __fpclassifyl() -> c_int {
    extern "C" fn classify(bits: u128) -> c_int {
        class(float::classify_long_double(bits))
    }
    float::pass_long_double!(classify)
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

extern "C" fn feupdateenv(environment: &Environment) -> c_int {
    let raised = libm!(fetestexcept(FE_ALL_EXCEPT.into() => c_int) -> c_int);
    float::fesetenv(environment);
    libm!(feraiseexcept(raised => c_int) -> c_int)
}

/// `FLT_ROUNDS`, which numbers the modes differently from the processor.
extern "C" fn __fegetfltrounds() -> c_int {
    [1, 3, 2, 0][float::rounding_order(libm!(fegetround() -> c_int))]
}

exports! {
    host(LIBM): [
        acos, acosf, asin, asinf, atan, atanf, atan2, atan2f, cos, cosf, sin, sinf, tan, tanf,
        acosh, acoshf, asinh, asinhf, atanh, atanhf, cosh, coshf, sinh, sinhf, tanh, tanhf, exp,
        expf, exp2, exp2f, expm1, expm1f, log, logf, log10, log10f, log2, log2f, log1p, log1pf,
        logb, logbf, modf, modff, ldexp, ldexpf, frexp, frexpf, ilogb, ilogbf, scalbn, scalbnf,
        scalbln, scalblnf, fabs, fabsf, cbrt, cbrtf, hypot, hypotf, pow, powf, sqrt, sqrtf, erf,
        erff, erfc, erfcf, lgamma, lgammaf, tgamma, tgammaf, ceil, ceilf, floor, floorf, nearbyint,
        nearbyintf, rint, rintf, lrint, lrintf, round, roundf, lround, lroundf, llrint, llrintf,
        llround, llroundf, trunc, truncf, fmod, fmodf, remainder, remainderf, remquo, remquof,
        copysign, copysignf, nan, nanf, nextafter, nextafterf, fdim, fdimf, fmax, fmaxf, fmin,
        fminf, fma, fmaf, cabs, cabsf, cacos, cacosf, cacosh, cacoshf, carg, cargf, casin, casinf,
        casinh, casinhf, catan, catanf, catanh, catanhf, ccos, ccosf, ccosh, ccoshf, cexp, cexpf,
        cimag, cimagf, clog, clogf, conj, conjf, cpow, cpowf, cproj, cprojf, creal, crealf, csin,
        csinf, csinh, csinhf, csqrt, csqrtf, ctan, ctanf, ctanh, ctanhf, lgamma_r, lgammaf_r,
        signgam, j0, j1, jn, y0, y1, yn, scalb, finite, significand, drem, isnan, __isnanf,
    ],
    own: [
        __sincos_stret, __sincosf_stret, __sincospi_stret, __sincospif_stret, __sinpi, __cospi,
        __tanpi, __sinpif, __cospif, __tanpif, __fpclassifyd, __fpclassifyf, __fpclassifyl,
        __isfinited, __isfinitef, __isinfd, __isinff, __isnormald, __isnormalf, __math_errhandling,
        feupdateenv, __fegetfltrounds, __signbitd, __signbitf,
    ],
    named: [
        "__exp10" => host_symbol(LIBM, c"exp10"), "__exp10f" => host_symbol(LIBM, c"exp10f"),
        "__isnand" => host_symbol(LIBM, c"__isnan"), "isinf" => __isinfd,
        "gamma" => host_symbol(LIBM, c"tgamma"),
    ],
}
