// An object follows its class's rules as they are now, after object_setClass, class_setSuperclass
// or a late -dealloc, and not as they were when it was made.
//# flags: -fobjc-weak
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "tracked.h"
#include <stdlib.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Plain : NSObject {
    long room;
}
@end
@implementation Plain
@end

@interface Counting : Plain
@end
@implementation Counting
+ (void)initialize { note("initialize"); }
- (id)retain { note("retain"); return [super retain]; }
- (void)dealloc { note("dealloc"); [super dealloc]; }
@end

@interface Watching : NSObject {
  @public
    __weak id watched;
}
@end
@implementation Watching
@end

static IMP root_dealloc;

static void noting_dealloc(id self, SEL _cmd) {
    note(object_getClassName(self));
    ((void (*)(id, SEL))root_dealloc)(self, _cmd);
}

static Class new_class(Class superclass, const char *name) {
    Class class = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(class);
    return class;
}

static void set_class(void) {
    id object = [Plain new], weak, value = new_tracked("value");
    objc_initWeak(&weak, object);
    objc_setAssociatedObject(object, "key", value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    object_setClass(object, objc_getClass("Counting"));
    objc_release(objc_retain(object));
    objc_release(object);
    CHECK_NOTES("initialize retain dealloc value");
    CHECK(!weak);

    // The new class's ivar destructor runs, or the weak table would keep a freed address.
    id target = [Plain new];
    Watching *watching = (id)[Plain new];
    object_setClass(watching, [Watching class]);
    watching->watched = target;
    [watching release];
    long *successor = (long *)[Plain new];
    successor[1] = (long)target;
    [target release];
    CHECK(successor[1] == (long)target);
    [(id)successor release];
}

// Programs also store an isa themselves, or give one to zeroed memory. No neighbour may notice.
static void raw_isa(void) {
    Class host = objc_allocateClassPair([Plain class], "Host", 0);
    [[host new] release];
    class_addIvar(host, "guest", 48, 3, "[6q]");
    objc_registerClassPair(host);
    long *before = (long *)[Plain new], *stored = (long *)[Plain new], *first = (long *)[host new];
    CHECK(labs((long *)[host new] - first) >= 8);

    *(Class *)stored = [Counting class];
    [(id)stored retain];
    CHECK(before[1] == 0 && [(id)stored retainCount] == 2);
    before[1] = -1;
    [(id)stored release];
    [(id)stored release];
    CHECK_NOTES("retain dealloc");

    id guest = (id)&first[4];
    CHECK(object_setClass(guest, [Plain class]) == Nil);
    CHECK([[guest retain] retainCount] == 2 && first[3] == 0);
    objc_destructInstance(guest);
}

static void set_superclass(void) {
    Class parent = new_class([Plain class], "Parent"), child = new_class(parent, "Child");
    id object = [child new];
    objc_release(objc_retain(object));
    class_setSuperclass(parent, [Counting class]);
    objc_release(objc_retain(object));
    objc_release(object);
    CHECK_NOTES("retain dealloc");
}

static void late_dealloc(void) {
    Class class = new_class([Plain class], "Late");
    [[class new] release];
    id early = [class new], plain = [Plain new];
    root_dealloc = class_getMethodImplementation([NSObject class], @selector(dealloc));
    class_addMethod(class, @selector(dealloc), (IMP)noting_dealloc, "v@:");
    objc_release(early);
    class_replaceMethod([NSObject class], @selector(dealloc), (IMP)noting_dealloc, "v@:");
    objc_release(plain);
    CHECK_NOTES("Late Plain");
}

int main(void) {
    set_class();
    raw_isa();
    set_superclass();
    late_dealloc();
}
