// Darwin's own mathematical functions, and the floating-point environment.
//# variants: chained
//# flags: -frounding-math
//# no-valgrind: valgrind has no rounding modes
#include "check.h"
#include <fenv.h>
#include <math.h>

int main(void) {
    volatile double one = 1, three = 3, zero = 0;
    double sine, cosine;
    float small_sine, small_cosine;
    __sincos(one, &sine, &cosine), __sincosf(one, &small_sine, &small_cosine);
    printf("%.4f %.4f %.4f %.4f\n", sine, cosine, small_sine, small_cosine); //> 0.8415 0.5403 0.8415 0.5403
    printf("%g %g %g %g\n", __sinpi(three), __cospi(one / 2), __sinpi(-2.5 * one), __tanpi(one / 4)); //> 0 0 -1 1
    printf("%g %Lg\n", __exp10(three), sqrtl(three * three)); //> 1000 3
    CHECK(fpclassify(one / zero) == FP_INFINITE && fpclassify(1e-310 * one) == FP_SUBNORMAL && fpclassify((long double)zero) == FP_ZERO);

    struct { fenv_t saved; long after; } guarded = {.after = 7};
    volatile double nearest = one / three;
    CHECK(feholdexcept(&guarded.saved) == 0 && guarded.after == 7 && !fetestexcept(FE_ALL_EXCEPT));
    CHECK(fesetround(FE_UPWARD) == 0 && one / three > nearest && isinf(one / zero));
    CHECK(feupdateenv(&guarded.saved) == 0 && fegetround() == FE_TONEAREST && fetestexcept(FE_DIVBYZERO));
    CHECK(fesetenv(FE_DFL_ENV) == 0 && !fetestexcept(FE_ALL_EXCEPT));
}
