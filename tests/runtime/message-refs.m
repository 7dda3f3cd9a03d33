// Old compilers sent every kind of message through a ref. Each is sent twice: the first binds it.
//# flags: -Xclang -fobjc-dispatch-method=non-legacy
#include <objc/NSObject.h>
#include <stdio.h>

typedef struct {
    long words[4];
} Large;

@interface Parent : NSObject
@end
@implementation Parent
- (long)word:(long)n { return n; }
- (Large)large:(long)n { return (Large){{0, 0, 0, n}}; }
- (long double)real:(long)n { return n + 0.5L; }
- (_Complex long double)complex:(long)n { return __builtin_complex(1.0L, (long double)n); }
@end

@interface Child : Parent
@end
@implementation Child
- (long)word:(long)n { return [super word:n + 10]; }
- (Large)large:(long)n { return [super large:n + 20]; }
@end

// clang has no ref for this kind.
_Complex long double objc_msgSend_fp2ret_fixup(id, void *, long);
static struct {
    __typeof__(objc_msgSend_fp2ret_fixup) *send;
    const char *name;
} ref = {objc_msgSend_fp2ret_fixup, "complex:"};

static void show(Parent *receiver, long n) {
    printf("%ld %ld %.1Lf %.1Lf\n", [receiver word:n], [receiver large:n].words[3], [receiver real:n],
           __imag__ ref.send(receiver, &ref, n));
}

int main(void) {
    show([Child new], 1); //> 11 21 1.5 1.0
    show([Child new], 2); //> 12 22 2.5 2.0
    show(nil, 3);         //> 0 0 0.0 0.0
}
