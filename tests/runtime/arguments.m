// Every argument and result survives a send, even one that runs +initialize and a resolver first.
#include "check.h"
#include <cpuid.h>

typedef struct { long a, b, c; } Triple;
typedef struct { double real; long whole; } Mixed;
typedef double Vector2 __attribute__((vector_size(16)));
typedef double Vector4 __attribute__((vector_size(32)));
typedef double Vector8 __attribute__((vector_size(64)));

static bool has_avx, has_avx512;

// Whether the processor has the feature and the kernel saves its registers.
static void detect_vectors(void) {
    unsigned a, b, c, d, saved;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return;
    __asm volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    has_avx = (saved & 0x6) == 0x6;
    __cpuid_count(7, 0, a, b, c, d);
    has_avx512 = (saved & 0xe6) == 0xe6 && (b & bit_AVX512F);
}

static void clobber_registers(void) {
    __asm volatile(".irp r,rax,rdi,rsi,rdx,rcx,r8,r9,r10,r11\n mov $-1, %%\\r\n .endr\n"
                   ".irp n,0,1,2,3,4,5,6,7\n pcmpeqd %%xmm\\n, %%xmm\\n\n .endr"
                   ::: "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11",
                       "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
    if (has_avx)
        __asm volatile("vzeroall" ::: "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
                       "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
}

#define PARAMETERS :(long)a :(long)b :(long)c :(long)d :(long)e :(double)f :(double)g :(double)h \
    :(double)i :(double)j :(double)k :(double)l :(Vector2)m :(double)n
#define ARGUMENTS :1 :2 :3 :4 :5 :6 :7 :8 :9 :10 :11 :12 :(Vector2){13, 14} :15
#define ARRIVED (a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 && i == 9 && \
                 j == 10 && k == 11 && l == 12 && m[0] == 13 && m[1] == 14 && n == 15)

// Defines a method that takes eight whole vector registers, and a function that sends it.
#define VECTOR_TEST(V, feature, last)                                                               \
    __attribute__((target(feature))) static double sum##V(id self, SEL _cmd, V a, V b, V c, V d, V e, V f, V g, V h) { \
        return (a + b + c + d + e + f + g + h)[last];                                               \
    }                                                                                               \
    __attribute__((target(feature))) static double send##V(id object) {                             \
        V one = {0};                                                                                \
        one[last] = 1;                                                                              \
        return ((double (*)(id, SEL, V, V, V, V, V, V, V, V))objc_msgSend)(                         \
            object, @selector(V), one, one * 2, one * 4, one * 8, one * 16, one * 32, one * 64, one * 128); \
    }
VECTOR_TEST(Vector4, "avx", 3)
VECTOR_TEST(Vector8, "avx512f", 7)

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize { clobber_registers(); }
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    class_addMethod(self, selector, selector == @selector(Vector4) ? (IMP)sumVector4 : (IMP)sumVector8, "d@:");
    clobber_registers();
    return YES;
}
- (bool)plain PARAMETERS { return ARRIVED && _cmd == @selector(plain::::::::::::::); }
- (Triple)inMemory PARAMETERS { return (Triple){ARRIVED, 2, _cmd == @selector(inMemory::::::::::::::)}; }
- (Mixed)inRegisters PARAMETERS { return (Mixed){0.5, ARRIVED}; }
- (long double)extended PARAMETERS { return ARRIVED + 0.25L; }
- (_Complex long double)complex PARAMETERS { return __builtin_complex(ARRIVED * 1.0L, 2.0L); }
- (double)sum:(int)count, ... {
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--)
        sum += va_arg(list, double);
    va_end(list);
    return sum;
}
@end

@interface Derived : Base
@end
@implementation Derived
- (bool)plain PARAMETERS { return ARRIVED && [super plain ARGUMENTS]; }
- (Triple)inMemory PARAMETERS { return ARRIVED ? [super inMemory ARGUMENTS] : (Triple){0}; }
- (long double)extended PARAMETERS { return [super extended ARGUMENTS] * ARRIVED; }
@end

// An instance of a class that has had no message yet.
static id fresh(const char *superclass) {
    static int serial;
    char name[20];
    snprintf(name, sizeof name, "Fresh%d", serial++);
    Class class = objc_allocateClassPair(objc_getClass(superclass), name, 0);
    objc_registerClassPair(class);
    return class_createInstance(class, 0);
}

// Checks an expression on a cold cache, then on a warm one.
#define CHECK_TWICE(superclass, ...)                        \
    do {                                                    \
        Base *object = fresh(superclass);                   \
        for (volatile int pass = 0; pass < 2; pass++)       \
            CHECK(__VA_ARGS__);                             \
        object_dispose(object);                             \
    } while (0)

int main(void) {
    detect_vectors();
    for (int round = 0; round < 24; round++) {
        const char *class = round % 2 ? "Derived" : "Base";
        Triple triple;
        Mixed mixed;
        CHECK_TWICE(class, [object plain ARGUMENTS]);
        CHECK_TWICE(class, (triple = [object inMemory ARGUMENTS]).a == 1 && triple.b == 2 && triple.c == 1);
        CHECK_TWICE(class, (mixed = [object inRegisters ARGUMENTS]).whole == 1 && mixed.real == 0.5);
        CHECK_TWICE(class, [object extended ARGUMENTS] == 1.25L);
        CHECK_TWICE(class, [object complex ARGUMENTS] == __builtin_complex(1.0L, 2.0L));
        // A variadic call passes the number of vector arguments in al.
        CHECK_TWICE(class, [object sum:9, 1., 2., 3., 4., 5., 6., 7., 8., 9.] == 45);
        if (has_avx)
            CHECK_TWICE(class, sendVector4(object) == 255);
        if (has_avx512)
            CHECK_TWICE(class, sendVector8(object) == 255);
    }
}
