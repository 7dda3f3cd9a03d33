// The routines that clang calls for what the processor cannot do in line.
//# flags: -Wno-atomic-alignment
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#define HIDE(type, value) (*(volatile type *)&(type){value})
#define BITS(value) __builtin_bit_cast(unsigned short, value)

__attribute__((target_clones("sse4.2", "default"))) static int cloned(int n) { return n + 1; }

static unsigned cpuid_ecx(void) {
    unsigned a = 1, b, c = 0, d;
    __asm__("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
    return c;
}

int main(void) {
    // Ties go to the even. What is just past a tie does not, though a float would lose the difference.
    printf("%x %x %x %x\n", BITS((__bf16)HIDE(float, 0x1.01p0)), BITS((__bf16)HIDE(float, 0x1.03p0)),
           BITS((__bf16)HIDE(double, 0x1.01000000001p0)), BITS((__bf16)HIDE(double, -0x1.02fffffffffp0)));
    //> 3f80 3f82 3f81 bf81
    printf("%x %x %d\n", BITS((__bf16)HIDE(double, 1e300)), BITS((__bf16)HIDE(double, 1e-300)),
           !!isnan((float)HIDE(__bf16, (__bf16)HIDE(float, __builtin_nanf("0x3fffff"))))); //> 7f80 0 1

    printf("%x %x %x %x\n", BITS((_Float16)HIDE(float, 0x1.002p0)), BITS((_Float16)HIDE(double, 0x1.00200000001p0)),
           BITS((_Float16)HIDE(long double, -2)), BITS((_Float16)HIDE(__int128, 3))); //> 3c00 3c01 c000 4200
    printf("%g %d\n", (double)(HIDE(_Float16, 1.5) * 3), (int)(__int128)HIDE(_Float16, -9.5)); //> 4.5 -9

    struct Large { long words[5]; };
    static _Atomic struct Large large;
    large = (struct Large){{1, 2, 3, 4, 5}};
    struct Large old = atomic_exchange(&large, (struct Large){0});
    static _Atomic __int128 wide = 12;
    wide |= 3, wide &= 7, wide ^= 1, wide += 10;
    static struct __attribute__((packed)) { char pad; int value; } odd = {0, 4};
    __atomic_fetch_or((int *)__builtin_assume_aligned(&odd.pad + 1, 1), 1, __ATOMIC_SEQ_CST);
    printf("%ld %d %d\n", old.words[4], (int)wide, odd.value); //> 5 16 5

    printf("%g %d\n", creal(HIDE(double complex, 2 * I) / HIDE(double complex, I)),
           (int)((HIDE(__int128, 21) << 70) / (HIDE(__int128, 3) << 70))); //> 2 7

    printf("%d %d %d %d\n", !!__builtin_cpu_supports("x86-64"), !!__builtin_cpu_supports("popcnt") == (cpuid_ecx() >> 23 & 1),
           __builtin_cpu_is("intel") && __builtin_cpu_is("amd"), cloned(1)); //> 1 1 0 2
}
