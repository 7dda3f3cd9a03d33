// Categories on lazy classes, non-lazy classes and the root class.
//[macho]# flags: -Wl,-no_objc_category_merging
#include "check.h"
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Lazy : NSObject
@end
@implementation Lazy
+ (int)who { return 0; }
- (int)who { return 0; }
@end
@implementation Lazy (First)
+ (int)who { return 1; }
- (int)who { return 1; }
- (int)first { return 1; }
@end
@implementation Lazy (Second)
- (int)who { return 2; }
@end

@interface Eager : Lazy
@end
@implementation Eager
+ (void)load { note("Eager"); }
+ (void)initialize { note("initialize-class"); }
@end
@implementation Eager (Extra)
+ (void)load { note("Eager(Extra)"); }
+ (void)initialize { note("initialize-category"); }
- (int)who { return 30 + [super who]; }
@end

@implementation NSObject (Everyone)
+ (void)load { note("NSObject(Everyone)"); }
- (int)everyone { return 7; }
@end

int main(void) {
    // Every +load runs, but +initialize is a message like any other.
    CHECK_NOTES("Eager Eager(Extra) NSObject(Everyone)");
    Lazy *lazy = [Lazy new], *eager = [Eager new];
    CHECK_NOTES("initialize-category");
    CHECK([lazy who] == 2 && [Lazy who] == 1 && [lazy first] == 1 && [eager who] == 32);
    CHECK([lazy everyone] == 7 && [Lazy everyone] == 7);

    // The shadowed methods are still listed, after the winner.
    unsigned count;
    int expected = 2;
    Method *methods = class_copyMethodList([Lazy class], &count);
    for (unsigned i = 0; i < count; i++)
        if (method_getName(methods[i]) == @selector(who))
            CHECK(((int (*)(id, Method))method_invoke)(lazy, methods[i]) == expected--);
    CHECK(count == 4 && expected == -1);
    free(methods);
    [lazy release];
    [eager release];
}
