// An ARC class records which ivars are strong and which weak, and reflection honours that.
//# flags: -fobjc-arc
#include "tracked.h"

@interface Holder : NSObject {
  @public
    id first, second;
    long number;
    __weak id weak;
    __unsafe_unretained id unsafe;
    id last;
}
@end
@implementation Holder
@end

@interface Subholder : Holder {
  @public
    char letter;
    id own;
}
@end
@implementation Subholder
@end

// ARC forbids this function under its own name.
id copy_object(id object, size_t extra) OBJC_RETURNS_RETAINED
#ifdef __APPLE__
    __asm("_object_copy");
#else
    __asm("object_copy");
#endif

static void set(id object, const char *name, id value) {
    object_setIvar(object, class_getInstanceVariable([object class], name), value);
}

int main(void) {
    CHECK_TEXT(class_getIvarLayout([Holder class]), "\x02\x31");
    CHECK_TEXT(class_getWeakIvarLayout([Holder class]), "\x31");
    CHECK_TEXT(class_getIvarLayout([Subholder class]), "\x11");
    CHECK(!class_getWeakIvarLayout([Subholder class]));

    __attribute__((objc_precise_lifetime)) Subholder *holder = [Subholder new];
    set(holder, "last", new_tracked("last"));
    set(holder, "own", new_tracked("own"));
    CHECK_NOTES("");
    set(holder, "weak", new_tracked("weak"));
    CHECK_NOTES("weak");
    CHECK(holder->weak == nil);
    object_setIvarWithStrongDefault(holder, class_getInstanceVariable([Holder class], "unsafe"), new_tracked("unsafe"));
    CHECK_NOTES("unsafe");
    set(holder, "last", new_tracked("replacement"));
    CHECK_NOTES("last");

    // A copy retains the strong ivars and registers the weak ones.
    __attribute__((objc_precise_lifetime)) id target = new_tracked("target");
    holder->weak = target;
    __attribute__((objc_precise_lifetime)) Subholder *copy = copy_object(holder, 0);
    holder = nil;
    @autoreleasepool {
        CHECK(object_getIvar(copy, class_getInstanceVariable([Holder class], "weak")) == target);
    }
    CHECK_NOTES("");
    target = nil;
    CHECK(copy->weak == nil);
    copy = nil;
    CHECK_NOTES("target own replacement");
}
