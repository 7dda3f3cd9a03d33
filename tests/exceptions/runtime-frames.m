// Exceptions pass through the runtime's frames and the C library's, and leave nothing behind.
//# flags: -fobjc-arc -fobjc-arc-exceptions
#include <signal.h>
#include <stdlib.h>

#include "errors.h"

#define CHECK_THROWS(...)                         \
    do {                                          \
        @try {                                    \
            (void)(__VA_ARGS__);                  \
            puts("no throw: " #__VA_ARGS__);      \
        } @catch (Error * error) {                \
        }                                         \
    } while (0)

static Error *error;

@interface BadStart : NSObject
@end
@implementation BadStart
+ (void)initialize {
    note("initialize");
    throw_object(error);
}
@end

@interface Thrower : NSObject
@property(copy) id copied;
@end
@implementation Thrower
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector == sel_registerName("resolve"))
        throw_object(error);
    return NO;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    throw_object(error);
    return nil;
}
- (id)copyWithZone:(struct _NSZone *)zone {
    throw_object(error);
    return nil;
}
@end

@interface BadInit : NSObject
@end
@implementation BadInit
- (id)init {
    throw_object(error);
    return self;
}
@end

static int compare_and_throw(const void *first, const void *second) {
    throw_object(error);
    return 0;
}

static void throw_error(void) {
    throw_object(error);
}

static void *use_everything(void *unused) {
    CHECK([BadStart class] != Nil);
    CHECK(class_addMethod([Thrower class], sel_registerName("added"), (IMP)abort, "v@:"));
    return NULL;
}

static void hold_references(__weak id *weak) {
    __attribute__((objc_precise_lifetime)) Tracked *strong = new_tracked("strong");
    __block __attribute__((objc_precise_lifetime)) Tracked *shared = new_tracked("shared");
    *weak = strong;
    ^{
        throw_object(shared ? error : nil);
    }();
}

int main(void) {
    error = [Error new];
    Thrower *thrower = [Thrower new];

    CHECK_THROWS([BadStart new]);
    CHECK_NOTES("initialize");
    CHECK_THROWS(SEND(void, thrower, sel_registerName("resolve")));
    CHECK_THROWS(SEND(void, thrower, sel_registerName("forward")));
    CHECK_THROWS(thrower.copied = thrower);
    CHECK_THROWS([[BadInit alloc] init]);
    CHECK_THROWS([BadInit new]);

    SEL block_method = sel_registerName("block");
    IMP block = imp_implementationWithBlock(^(id self) { throw_object(error); });
    class_addMethod([Thrower class], block_method, block, "v@:");
    CHECK_THROWS(SEND(void, thrower, block_method));

    int numbers[] = {3, 1, 2};
    CHECK_THROWS(qsort(numbers, 3, sizeof *numbers, compare_and_throw));

    // This has a cleanup inside glibc, which calls libgcc's unwinder directly.
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CHECK_THROWS(pthread_once(&once, throw_error));

    // Through a pointer, as the header may promise that it never throws.
    int (*volatile send_signal)(int) = raise;
    signal(SIGUSR1, (void (*)(int))throw_error);
    CHECK_THROWS(send_signal(SIGUSR1));

    on_another_thread(use_everything, NULL);
    CHECK_NOTES("");

    __weak id weak;
    CHECK_THROWS(hold_references(&weak));
    CHECK(weak == nil);
    CHECK_NOTES("shared strong");
    puts("done"); //> done
}
