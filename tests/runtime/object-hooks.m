// The private ways in which Apple's frameworks take part in an object's life.
//# env: OBJC_DISABLE_NONPOINTER_ISA=YES
#include "check.h"

@interface Noisy : NSObject {
@public
    const char *name;
}
@end
@implementation Noisy
- (void)dealloc {
    note(name);
    CHECK([self retainCount] == 0);
    [super dealloc];
}
@end

static id noisy(Class class, const char *name) {
    Noisy *object = [class new];
    object->name = name;
    return object;
}

@interface Deferred : Noisy
@end
@implementation Deferred
- (void)_objc_initiateDealloc {
    note("initiate");
}
@end

@interface Early : Deferred
@end
@implementation Early
@end

@interface Late : Deferred
@end
@implementation Late
@end

@interface Informed : NSObject
@end
@implementation Informed
- (void)_setWeaklyReferenced { note("weak"); }
- (void)_noteAssociatedObjects { note("associated"); }
@end

@interface OwnCount : Informed
@end
@implementation OwnCount
- (id)retain { return [super retain]; }
@end

static void associate(id owner, const char *name, uintptr_t policy) {
    id value = noisy([Noisy class], name);
    objc_setAssociatedObject(owner, name, value, policy);
    [value release];
}

int main(void) {
    [noisy([Early class], "plain") release];
    CHECK_NOTES("plain");
    _class_setCustomDeallocInitiation([Deferred class]);
    Class made = objc_allocateClassPair([Deferred class], "Made", 0);
    objc_registerClassPair(made);
    Class heirs[] = {[Deferred class], [Early class], [Late class], made};
    for (int i = 0; i < 4; i++) {
        id object = noisy(heirs[i], "end");
        [object release];
        CHECK_NOTES("initiate");
        _objc_deallocOnMainThreadHelper(object);
        CHECK_NOTES("end");
    }

    enum { SYSTEM = 1 << 16 };
    id owner = [NSObject new];
    associate(owner, "system", OBJC_ASSOCIATION_RETAIN_NONATOMIC | SYSTEM);
    associate(owner, "first", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_removeAssociatedObjects(owner);
    CHECK_NOTES("first");
    associate(owner, "second", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [owner release];
    CHECK_NOTES("second system");

    id objects[] = {[Informed new], [OwnCount new]}, weak[2];
    for (int i = 0; i < 2; i++) {
        objc_initWeak(&weak[i], objects[i]);
        associate(objects[i], "one", OBJC_ASSOCIATION_RETAIN);
        associate(objects[i], "two", OBJC_ASSOCIATION_RETAIN);
        CHECK_NOTES(i ? "weak associated" : "");
    }
    puts("done"); //> done
}
