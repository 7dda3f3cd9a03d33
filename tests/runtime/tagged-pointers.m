// Objects whose class and value are in the pointer itself.
#include "tracked.h"

typedef struct { long a, b, c; } Triple;

static id make_tagged(unsigned tag, uintptr_t payload) {
    uintptr_t bits = tag < 7 ? payload << 4 | tag << 1 | 1 : payload << 12 | (tag - 8) << 4 | 0xf;
    return (id)(bits ^ objc_debug_taggedpointer_obfuscator);
}

@interface Small : NSObject
@end
@implementation Small
- (uintptr_t)value { return ((uintptr_t)self ^ objc_debug_taggedpointer_obfuscator) >> 4; }
- (Triple)triple { return (Triple){1, 2, [self value]}; }
- (long double)extended { return [self value]; }
@end

@interface Extended : Small
@end
@implementation Extended
- (uintptr_t)value { return [super value] >> 8; }
@end

@interface Boxed : Small
@end
@implementation Boxed
- (uintptr_t)value { return 99; }
@end

static void check(Small *object, Class class, uintptr_t value) {
    CHECK([object value] == value && [object triple].c == (long)value && [object extended] == value);
    CHECK(object_getClass(object) == class && [object class] == class && objc_opt_class(object) == class);
    CHECK(objc_opt_isKindOfClass(object, [Small class]) && objc_opt_respondsToSelector(object, @selector(value)));
    CHECK(objc_opt_self(object) == object && !object_isClass(object));
}

int main(void) {
    CHECK(!_objc_getClassForTag(5) && !_objc_getClassForTag(200));
    _objc_registerTaggedPointerClass(5, objc_getClass("Small"));
    _objc_registerTaggedPointerClass(200, objc_getClass("Extended"));
    Small *small = make_tagged(5, 42), *extended = make_tagged(200, 1234), *boxed = [Boxed new];
    CHECK([extended value] == 1234);
    CHECK(_objc_getClassForTag(5) == [Small class] && _objc_getClassForTag(200) == [Extended class]);
    for (int round = 0; round < 200; round++) {
        check(boxed, [Boxed class], 99);
        check(small, [Small class], 42);
        check(extended, [Extended class], 1234);
    }
    [boxed release];

    // They never die, and no entry point may read through one.
    @autoreleasepool {
        CHECK(objc_retain(small) == small && objc_autorelease(small) == small);
        CHECK(objc_retainAutoreleasedReturnValue(objc_autoreleaseReturnValue(small)) == small);
        CHECK(SEND(id, small, @selector(retain)) == small && SEND(id, small, @selector(autorelease)) == small);
        for (int i = 0; i < 5; i++) {
            objc_release(small);
            SEND(void, small, @selector(release));
        }
    }
    id weak, copy;
    objc_initWeak(&weak, small);
    objc_copyWeak(&copy, &weak);
    CHECK(objc_loadWeakRetained(&copy) == small);
    objc_destroyWeak(&weak);
    objc_destroyWeak(&copy);
    @synchronized(small) {
        id value = new_tracked("value");
        objc_setAssociatedObject(small, "key", value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [value release];
        CHECK(objc_getAssociatedObject(small, "key") == value);
        objc_setAssociatedObject(small, "key", nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        CHECK_NOTES("value");
    }
}
