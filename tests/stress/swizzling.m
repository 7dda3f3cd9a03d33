// Sends race with method changes, cache flushes and cache growth. Once a change has returned, no
// thread may get the method from before it.
//# variants: chained native-O2
//[native]# flags: -Xclang -fobjc-dispatch-method=legacy
#include "crowd.h"

enum { CLASSES = 12, SELECTORS = 100 };

@interface Base : NSObject
@end
@implementation Base
- (long)version { return 0; }
- (long)spare { return 0; }
@end

@interface Derived : Base
@end
@implementation Derived
- (long)inherited { return [super version]; }
@end

static Derived *objects[CLASSES];
static SEL selectors[SELECTORS];
static atomic_long published;
static atomic_bool stop;

static SEL echo(id self, SEL _cmd) { return _cmd; }
static SEL echo_too(id self, SEL _cmd) { return self ? _cmd : NULL; }

static void change(void) {
    Method version = class_getInstanceMethod([Base class], @selector(version));
    Method spare = class_getInstanceMethod([Base class], @selector(spare));
    for (long round = 1; round <= scaled(1500); round++) {
        IMP imp = imp_implementationWithBlock(^(id self) { return round; });
        if (round % 2) {
            class_replaceMethod([Base class], @selector(version), imp, "q@:");
        } else {
            method_setImplementation(spare, imp);
            method_exchangeImplementations(version, spare);
        }
        published = round;

        char name[30];
        snprintf(name, sizeof name, "added%ld", round % 500);
        class_addMethod([Base class], sel_registerName(name), (IMP)echo, ":@:");

        // A method that keeps changing gets a trampoline, so only an override makes a cache forget.
        id object = objects[round % CLASSES];
        SEL inherited = selectors[round / CLASSES % SELECTORS];
        CHECK(SEND(SEL, object, inherited) == inherited);
        class_addMethod(object_getClass(object), inherited, (IMP)echo_too, ":@:");
        if (round % 64 == 1)
            check_invariants();
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
        if (round % 8 == 0)
            _objc_flush_caches([Base class]);
        if (round % 32 == 0)
            usleep(100);
    }
    stop = true;
}

static void member(int number) {
    if (number == 0)
        return change();
    for (unsigned i = number; !stop; i++) {
        Derived *object = objects[i % CLASSES];
        SEL selector = selectors[i / CLASSES % SELECTORS];
        long oldest = published;
        CHECK([object version] >= oldest && [object inherited] >= oldest);
        CHECK(SEND(SEL, object, selector) == selector);
        if (i % 256 == 0)
            sched_yield();
    }
}

int main(void) {
    char name[20];
    for (int i = 0; i < SELECTORS; i++) {
        snprintf(name, sizeof name, "echo%d", i);
        class_addMethod([Base class], selectors[i] = sel_registerName(name), (IMP)echo, ":@:");
    }
    for (int i = 0; i < CLASSES; i++) {
        snprintf(name, sizeof name, "Class%d", i);
        Class class = objc_allocateClassPair([Derived class], name, 0);
        objc_registerClassPair(class);
        objects[i] = [class new];
    }
    run_crowd(member);
}
