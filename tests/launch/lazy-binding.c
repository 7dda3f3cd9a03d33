// A first call goes through the binder, which must leave every argument and errno as they were.
// A function that is missing fails only when it is called.
//# variants: opcodes
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=withdrawn -o liblazy.dylib
//# build: $CC $SOURCE liblazy.dylib -o main
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=other -o liblazy.dylib
//# run: $RUN ./main
//> 21 36.0 2.5
//# run: $RUN ./main withdrawn
//> ...
//2> dyld: lazy symbol binding failed: Symbol not found: _withdrawn
//2>   Referenced from: {{.*}}/main
//2>   Expected in: {{.*}}/liblazy.dylib
//2>
//2> dyld: Symbol not found: _withdrawn
//2> ...
//# signal: SIGABRT
//# run: DYLD_BIND_AT_LAUNCH=1 $RUN ./main
//2> dyld: Symbol not found: _withdrawn
//2> ...
//# signal: SIGABRT
#include <assert.h>
#include <cpuid.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#define AVX __attribute__((target("avx")))
typedef double Wide __attribute__((vector_size(32)));

long integers(long, long, long, long, long, long);
double reals(double, double, double, double, double, double, double, double), variadic(int, ...);
AVX double last_lane(Wide);
void withdrawn(void);

#ifdef LIBRARY
long integers(long a, long b, long c, long d, long e, long f) { return a + b + c + d + e + f; }
double reals(double a, double b, double c, double d, double e, double f, double g, double h) { return a + b + c + d + e + f + g + h; }
AVX double last_lane(Wide lanes) { return lanes[3]; }
void EXTRA(void) {}

double variadic(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    return va_arg(arguments, double);
}
#else
AVX static void check_wide(void) { assert(last_lane((Wide){1, 2, 3, 4}) == 4); }

int main(int argc, char **argv) {
    errno = EAGAIN;
    long sum = integers(1, 2, 3, 4, 5, 6);
    assert(errno == EAGAIN);
    printf("%ld %.1f %.1f\n", sum, reals(1, 2, 3, 4, 5, 6, 7, 8), variadic(1, 2.5));
    unsigned a, b, c, d;
    if (__get_cpuid(1, &a, &b, &c, &d) && c & bit_AVX)
        check_wide();
    if (argc > 1)
        withdrawn();
}
#endif
