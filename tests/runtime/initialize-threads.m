// A running +initialize holds up the threads that need its class, and no others.
#include "check.h"
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool started, finished;
static pthread_t waiters[2];

@interface Unrelated : NSObject
@end
@implementation Unrelated
+ (void)initialize { note("Unrelated"); }
@end

@interface Slow : NSObject
@end
@interface SlowChild : Slow
@end

static void *use_everything_else(void *unused) {
    [[Unrelated new] release];
    Class made = objc_allocateClassPair([Unrelated class], "Made", 0);
    class_addMethod(made, sel_registerName("fresh"), (IMP)abort, "v@:");
    objc_registerClassPair(made);
    free(objc_copyClassList(NULL));
    CHECK(class_respondsToSelector(objc_getClass("Slow"), @selector(init)));
    return NULL;
}

static void *wait_for_class(void *name) {
    started = true;
    CHECK(SEND(int, objc_getClass(name), @selector(ready)));
    return NULL;
}

@implementation Slow
+ (int)ready { return finished; }
+ (void)initialize {
    if (self != [Slow class])
        return;
    // These sends are allowed, but must not open the way for other threads. Nor may the
    // subclass count as initialized before its superclass does.
    CHECK(![Slow ready] && ![SlowChild ready]);
    waiters[0] = start_thread(wait_for_class, "Slow");
    waiters[1] = start_thread(wait_for_class, "SlowChild");
    on_another_thread(use_everything_else, NULL);
    while (!started)
        usleep(1000);
    usleep(50000);
    finished = true;
}
@end
@implementation SlowChild
@end

int main(void) {
    CHECK([Slow ready]);
    finish_thread(waiters[0]);
    finish_thread(waiters[1]);
    CHECK_NOTES("Unrelated");
}
