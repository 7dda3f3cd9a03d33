// A message to nil returns zero of every type, before and after its call site has had a receiver.
#include "check.h"

typedef struct { long a, b; } Words;
typedef struct { double x, y; } Reals;
typedef struct { long a, b, c, d; } Large;
typedef float Vector __attribute__((vector_size(16)));

// The arguments leave something other than zero in each result register.
#define METHOD(type, name, ...) - (type)name:(long)a :(double)b :(double)c { return __VA_ARGS__; }
#define ASK(name) [thing name:-1 :1.5 :2.5]

@interface Thing : NSObject
@end
@implementation Thing
METHOD(id, object, self)
METHOD(__int128, wide, (__int128)1 << 64)
METHOD(float, single, 1)
METHOD(double, real, 1)
METHOD(long double, extended, 1)
METHOD(_Complex double, complex, __builtin_complex(1., 1.))
METHOD(_Complex long double, extendedComplex, __builtin_complex(1.L, 1.L))
METHOD(Words, words, (Words){1, 1})
METHOD(Reals, reals, (Reals){1, 1})
METHOD(Large, large, (Large){1, 1, 1, 1})
METHOD(Vector, vector, (Vector){1, 1, 1, 1})
@end

__attribute__((noinline)) static void check(Thing *thing, int expected) {
    CHECK(ASK(object) == thing && ASK(wide) == (__int128)expected << 64);
    CHECK(ASK(single) == expected && ASK(real) == expected && ASK(extended) == expected);
    CHECK(ASK(complex) == __builtin_complex(1., 1.) * expected);
    CHECK(ASK(extendedComplex) == __builtin_complex(1.L, 1.L) * expected);
    CHECK(ASK(words).a == expected && ASK(words).b == expected);
    CHECK(ASK(reals).x == expected && ASK(reals).y == expected);
    CHECK(ASK(large).a == expected && ASK(large).d == expected);
    CHECK(ASK(vector)[0] == expected && ASK(vector)[3] == expected);
}

int main(void) {
    Thing *thing = [Thing new], *volatile nothing = nil;
    // More rounds than the x87 stack has registers, so that a stray push would overflow it.
    for (int round = 0; round < 200; round++) {
        check(nothing, 0);
        check(thing, 1);
    }
    Large large;
    ((void (*)(Large *, id, SEL))objc_msgSend_stret)(&large, nothing, @selector(large:::));
    CHECK(((long double (*)(id, SEL))objc_msgSend_fpret)(nothing, @selector(any)) == 0);
    CHECK(((_Complex long double (*)(id, SEL))objc_msgSend_fp2ret)(nothing, @selector(any)) == 0);
    [thing release];
}
