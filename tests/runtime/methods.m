// Finding, listing and calling methods, as pointer lists and as relative lists.
//[chained]# flags: -Xclang -msave-temp-labels -Wl,-objc_relative_method_lists
#include "check.h"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

typedef struct { long a, b, c; } Triple;

@interface Base : NSObject
@end
@implementation Base
+ (int)kind { return 1; }
- (int)zebra { return 2; }
- (int)add:(int)a to:(int)b { return a + b; }
- (SEL)ownSelector { return _cmd; }
- (Triple)triple { return (Triple){1, 2, _cmd == @selector(triple)}; }
@end

@interface Derived : Base
@end
@implementation Derived
- (int)zebra { return 3; }
@end

static int four(id self, SEL _cmd) { return 4; }

int main(void) {
    Class base = objc_getClass("Base"), derived = objc_getClass("Derived");
    CHECK_LIST(class_copyMethodList(base, &count), method_name, "add:to: ownSelector triple zebra");
    CHECK_LIST(class_copyMethodList(derived, &count), method_name, "zebra");
    CHECK_LIST(class_copyMethodList(object_getClass(base), &count), method_name, "kind");
    CHECK_LIST(class_copyMethodList(object_getClass(derived), &count), method_name, "");
    CHECK_LIST(class_copyMethodList(Nil, &count), method_name, "");

    Method add = class_getInstanceMethod(derived, @selector(add:to:));
    Method zebra = class_getInstanceMethod(base, @selector(zebra));
    CHECK(add && add == class_getInstanceMethod(base, @selector(add:to:)));
    CHECK(zebra != class_getInstanceMethod(derived, @selector(zebra)));
    CHECK(class_getClassMethod(derived, @selector(kind)) == class_getInstanceMethod(object_getClass(base), @selector(kind)));
    CHECK(class_getClassMethod(object_getClass(base), @selector(kind)));
    CHECK(!class_getInstanceMethod(base, @selector(kind)) && !class_getClassMethod(base, @selector(zebra)));
    CHECK(!class_getInstanceMethod(Nil, @selector(zebra)) && !class_getInstanceMethod(base, NULL));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) && !method_getTypeEncoding(NULL));

    struct objc_method_description *description = method_getDescription(add);
    CHECK(description->name == @selector(add:to:));
    CHECK_TEXT(description->types, "i24@0:8i16i20");

    id object = [Derived new];
    CHECK(class_respondsToSelector(derived, @selector(add:to:)) && class_respondsToMethod(derived, @selector(init)));
    CHECK(!class_respondsToSelector(derived, @selector(absent)) && !class_respondsToSelector(Nil, @selector(init)));
    CHECK(!class_respondsToSelector(derived, NULL));
    IMP imp = method_getImplementation(add);
    CHECK(class_getMethodImplementation(derived, @selector(add:to:)) == imp);
    CHECK(class_lookupMethod(derived, @selector(add:to:)) == imp);
    CHECK(object_getMethodImplementation(object, @selector(add:to:)) == imp);
    CHECK(class_getMethodImplementation(derived, @selector(absent)) == _objc_msgForward);
    CHECK(class_getMethodImplementation_stret(derived, @selector(absent)) == _objc_msgForward_stret);
    CHECK(!class_getMethodImplementation(Nil, @selector(init)) && !class_getMethodImplementation(base, NULL));

    CHECK(((int (*)(id, Method, int, int))method_invoke)(object, add, 20, 22) == 42);
    CHECK(((int (*)(id, Method))method_invoke)(object, zebra) == 2);
    Method own = class_getInstanceMethod(base, @selector(ownSelector));
    CHECK(((SEL (*)(id, Method))method_invoke)(object, own) == @selector(ownSelector));
    Triple triple = ((Triple(*)(id, Method))method_invoke_stret)(object, class_getInstanceMethod(base, @selector(triple)));
    CHECK(triple.a == 1 && triple.b == 2 && triple.c == 1);

    // A relative list is read-only in the file, and its methods can still be changed.
    CHECK([object add:1 to:1] == 2 && method_setImplementation(add, (IMP)four) == imp);
    CHECK([object add:1 to:1] == 4 && method_getImplementation(add) == (IMP)four);
    CHECK(((int (*)(id, Method))method_invoke)(object, add) == 4);
    _objc_flush_caches(derived);
    _objc_flush_caches(Nil);
    CHECK([object zebra] == 3 && [object add:1 to:1] == 4);
    [object release];
}
