// The child of a fork can use the runtime, whatever the other threads were doing with it.
#include "check.h"
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

@interface Shared : NSObject
@property(retain) id value;
@end
@implementation Shared
- (int)number { return 1; }
@end

@interface OnlyInChild : Shared
@end
@implementation OnlyInChild
+ (void)initialize { note("initialize"); }
@end

static Shared *shared;
static id weak;
static atomic_bool stop;
static atomic_int serial;

static int one(id self, SEL _cmd) { return 1; }

static void use_every_lock(void) {
    @autoreleasepool {
        char name[20];
        snprintf(name, sizeof name, "Class%d", serial++);
        Class class = objc_allocateClassPair([Shared class], name, 0);
        IMP imp = imp_implementationWithBlock(^(id self) { return 1; });
        class_addMethod(class, sel_registerName(name), imp, "i@:");
        objc_registerClassPair(class);
        class_replaceMethod([Shared class], @selector(number), (IMP)one, "i@:");

        id object = class_createInstance(class, 0);
        CHECK(class_respondsToSelector(class, sel_registerName(name)) && [shared number] == 1);
        object_dispose(object);
        objc_disposeClassPair(class);
        imp_removeBlock(imp);

        object = [[Shared new] autorelease];
        objc_storeWeak(&weak, object);
        objc_loadWeak(&weak);
        objc_setAssociatedObject(shared, "key", object, OBJC_ASSOCIATION_RETAIN);
        shared.value = object;
        CHECK(shared.value && objc_getAssociatedObject(shared, "key"));
        @synchronized(object) {
            CHECK([object number] == 1);
        }
    }
}

static void *work(void *unused) {
    while (!stop)
        use_every_lock();
    return NULL;
}

static void *work_once(void *unused) {
    use_every_lock();
    return NULL;
}

int main(void) {
    shared = [Shared new];
    pthread_t threads[] = {start_thread(work, NULL), start_thread(work, NULL), start_thread(work, NULL)};
    for (int round = 0; round < 30; round++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            use_every_lock();
            on_another_thread(work_once, NULL);
            [OnlyInChild class];
            CHECK_NOTES("initialize");
            _exit(0);
        }
        int status;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    stop = true;
    for (int i = 0; i < 3; i++)
        finish_thread(threads[i]);
}
