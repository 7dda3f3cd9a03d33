// A changed method takes effect at once, at call sites and in subclasses that have cached it.
#include "check.h"

@interface Top : NSObject
@end
@implementation Top
+ (int)value { return 10; }
- (int)value { return 1; }
- (int)other { return 2; }
@end

@interface Middle : Top
@end
@implementation Middle
@end

@interface Bottom : Middle
@end
@implementation Bottom
- (int)inherited { return [super value]; }
+ (int)inherited { return [super value]; }
@end

static int three(id self, SEL _cmd) { return 3; }
static int four(id self, SEL _cmd) { return 4; }

static Top *top, *middle;
static Bottom *bottom;

// What the three objects and a super send answer, as four digits. Repeating it makes sure that
// the answer comes from whatever caches there are.
__attribute__((noinline)) static int values(void) {
    int first = 0;
    for (int i = 0; i < 200; i++) {
        int digits = [top value] * 1000 + [middle value] * 100 + [bottom value] * 10 + [bottom inherited];
        first = first ?: digits;
        CHECK(digits == first);
    }
    return first;
}

int main(void) {
    top = [Top new], middle = [Middle new], bottom = [Bottom new];
    Method value = class_getInstanceMethod([Top class], @selector(value));
    Method other = class_getInstanceMethod([Top class], @selector(other));
    CHECK(values() == 1111 && [bottom other] == 2);

    method_exchangeImplementations(value, other);
    CHECK(values() == 2222 && [bottom other] == 1);
    method_exchangeImplementations(value, value);
    method_exchangeImplementations(value, NULL);
    CHECK(values() == 2222);

    IMP two = method_setImplementation(value, (IMP)three);
    CHECK(values() == 3333);
    CHECK(!class_addMethod([Top class], @selector(value), (IMP)four, "i@:") && values() == 3333);
    CHECK(class_addMethod([Middle class], @selector(value), (IMP)four, "i@:") && values() == 3444);
    CHECK(class_replaceMethod([Top class], @selector(value), two, "i@:") == (IMP)three && values() == 2444);
    // Replacing an inherited method adds one and leaves the superclass alone.
    CHECK(!class_replaceMethod([Bottom class], @selector(value), (IMP)three, "i@:") && values() == 2434);
    object_setClass(top, [Bottom class]);
    CHECK(values() == 3434);

    CHECK([Bottom value] == 10 && [Bottom inherited] == 10);
    class_addMethod(objc_getMetaClass("Middle"), @selector(value), (IMP)four, "i@:");
    CHECK([Bottom value] == 4 && [Bottom inherited] == 4 && [Top value] == 10);

    // A root class's instance methods answer for class objects too, so their caches must notice.
    SEL late = @selector(late);
    CHECK(![bottom respondsToSelector:late] && ![Bottom respondsToSelector:late]);
    class_addMethod([NSObject class], late, (IMP)three, "i@:");
    CHECK([bottom respondsToSelector:late] && SEND(int, bottom, late) == 3 && SEND(int, [Bottom class], late) == 3);
    class_replaceMethod([NSObject class], late, (IMP)four, "i@:");
    CHECK(SEND(int, bottom, late) == 4 && SEND(int, [Bottom class], late) == 4);
    CHECK(class_getMethodImplementation([Bottom class], late) == (IMP)four);
}
