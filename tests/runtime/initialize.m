// When +initialize is sent, and when it is not.
#include "check.h"

#define CLASS(name, superclass, ...) \
    @interface name : superclass @end @implementation name __VA_ARGS__ @end

CLASS(Noting, NSObject, + (void)initialize { note(class_getName(self)); } - (int)one { return 1; })
CLASS(Parent, Noting)
CLASS(Child, Parent)
CLASS(Reflected, Noting)
CLASS(Instantiated, Noting)
CLASS(LookedUp, Noting)
CLASS(Loaded, Noting, + (void)load {})

// A superclass's +initialize may use its subclass, and a class may use itself.
@interface Outer : NSObject
@end
CLASS(Inner, Outer, + (void)initialize { note("Inner"); })
@implementation Outer
+ (void)initialize {
    note("Outer(");
    [[self new] release];
    [[Inner new] release];
    note(")");
}
@end

int main(void) {
    CHECK_NOTES("");
    [Child class];
    CHECK_NOTES("Noting Parent Child");
    [[Child new] release];
    [Parent class];
    CHECK_NOTES("");

    Class reflected = objc_getClass("Reflected");
    CHECK(class_getInstanceMethod(reflected, @selector(one)) && class_respondsToSelector(reflected, @selector(one)));
    CHECK(class_getInstanceSize(reflected) == 8);
    CHECK_NOTES("");
    // Asking must not have cached anything that lets a message slip past.
    id object = class_createInstance(reflected, 0);
    CHECK([object one] == 1);
    CHECK_NOTES("Reflected");
    [object release];

    object = class_createInstance(objc_getClass("Instantiated"), 0);
    CHECK_NOTES("");
    CHECK([object one] == 1);
    CHECK_NOTES("Instantiated");
    [object release];

    // The caller is about to call what this returns.
    class_getMethodImplementation(objc_getClass("LookedUp"), @selector(one));
    CHECK_NOTES("LookedUp");

    [Inner class];
    CHECK_NOTES("Outer( Inner )");
}
