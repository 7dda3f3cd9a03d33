// Call sites that see many classes, classes that see many selectors, and sends made from C.
#include "check.h"

typedef struct { long a; id receiver; SEL selector; } Triple;

@interface Base : NSObject
@end
@implementation Base
+ (long)number { return -10; }
- (long)number { return -1; }
- (Triple)triple { return (Triple){-1, self, _cmd}; }
@end

@interface Derived : Base
@end
@implementation Derived
+ (long)number { return [super number] * 2; }
- (long)number { return [super number] * 2; }
- (Triple)triple { return (Triple){-2}; }
@end

enum { CLASSES = 300, SELECTORS = 3000 };

static IMP returning(long number) {
    return imp_implementationWithBlock(^(id self) { return number; });
}

static void many_classes(void) {
    static Base *objects[CLASSES];
    for (int i = 0; i < CLASSES; i++) {
        char name[20];
        snprintf(name, sizeof name, "Class%d", i);
        // Chains of ten, in which every third class overrides.
        Class class = objc_allocateClassPair(i % 10 ? [objects[i - 1] class] : [Base class], name, 0);
        if (i % 10 % 3 == 0)
            class_addMethod(class, @selector(number), returning(i), "q@:");
        objc_registerClassPair(class);
        objects[i] = [class new];
        for (int j = 0; j <= i; j++)
            CHECK([objects[j] number] == j - j % 10 % 3);
    }
}

static void many_selectors(void) {
    static SEL selectors[SELECTORS];
    id object = [Derived new];
    for (int i = 0; i < SELECTORS; i++) {
        char name[20];
        snprintf(name, sizeof name, "method%d", i);
        class_addMethod([Base class], selectors[i] = sel_registerName(name), returning(i), "q@:");
    }
    for (int pass = 0; pass < 3; pass++)
        for (int i = 0; i < SELECTORS; i++)
            CHECK(SEND(long, object, selectors[i]) == i);
    [object release];
}

static void from_c(void) {
    Derived *object = [Derived new];
    CHECK([object number] == -2 && [Derived number] == -20);

    // The first form names the class to search, the second the class whose superclass it is.
    struct objc_super from_base = {object, [Base class]}, above_derived = {object, [Derived class]};
    typedef long (*Number)(struct objc_super *, SEL);
    typedef Triple (*InMemory)(struct objc_super *, SEL);
    for (int pass = 0; pass < 2; pass++) {
        CHECK(((Number)objc_msgSendSuper)(&from_base, @selector(number)) == -1);
        CHECK(((Number)objc_msgSendSuper)(&above_derived, @selector(number)) == -2);
        CHECK(((Number)objc_msgSendSuper2)(&above_derived, @selector(number)) == -1);
        Triple first = ((InMemory)objc_msgSendSuper_stret)(&from_base, @selector(triple));
        Triple second = ((InMemory)objc_msgSendSuper2_stret)(&above_derived, @selector(triple));
        CHECK(first.a == -1 && first.receiver == object && first.selector == @selector(triple));
        CHECK(!memcmp(&first, &second, sizeof first));
        CHECK(((Triple(*)(id, SEL))objc_msgSend_stret)(object, @selector(triple)).a == -2);
    }
    [object release];
}

int main(void) {
    from_c();
    many_classes();
    many_selectors();
}
