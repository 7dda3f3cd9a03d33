// Two classes whose +initialize methods use each other do not deadlock when two threads begin them at once.
//# variants: native-O0
#include "runtime/check.h"

static _Atomic int begun;

@interface First : NSObject
@end
@interface Second : NSObject
@end

static void meet(void) {
    for (begun++; begun < 2;) sched_yield();
}

@implementation First
+ (void)initialize { meet(), [Second self]; }
@end
@implementation Second
+ (void)initialize { meet(), [First self]; }
@end

static void *useSecond(void *unused) { return [Second self]; }

int main(void) {
    pthread_t thread = start_thread(useSecond, NULL);
    [First self];
    finish_thread(thread);
    printf("%d\n", begun); //> 2
}
