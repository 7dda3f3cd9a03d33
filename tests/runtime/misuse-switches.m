// Switches that report a misused lock, weak variable or pool.
//# variants: chained native-O0
//# run: for mistake in lock unknown-weak stale-pool; do $RUN ./main $mistake; done
//# run: OBJC_DEBUG_SYNC_ERRORS=YES $RUN ./main lock
//2> objc[{{\d+}}]: objc_sync_exit({{0x[0-9a-f]+}}) returned error -1: this thread does not hold that lock
//# run: OBJC_DEBUG_WEAK_ERRORS=YES $RUN ./main unknown-weak
//2> objc[{{\d+}}]: Attempted to unregister unknown __weak variable at {{0x[0-9a-f]+}}. {{.*}}
//# run: OBJC_DEBUG_WEAK_ERRORS=fatal $RUN ./main overwritten-weak
//2> objc[{{\d+}}]: __weak variable at {{0x[0-9a-f]+}} holds {{0x[0-9a-f]+}} instead of {{0x[0-9a-f]+}}. {{.*}}
//# signal: SIGABRT
//# run: OBJC_DEBUG_SCAN_WEAK_TABLES=YES $RUN ./main forgotten-weak
//> right uses pass
//2> objc[{{\d+}}]: Weak reference at {{0x[0-9a-f]+}} contains 0x0, should contain {{0x[0-9a-f]+}}
//# signal: SIGABRT
//# run: OBJC_DEBUG_POOL_ALLOCATION=YES $RUN ./main stale-pool
//> outer pops inner
//2> objc[{{\d+}}]: Invalid or prematurely-freed autorelease pool {{0x[0-9a-f]+}}.
//# signal: SIGABRT
#include "check.h"
#include <objc/objc-sync.h>
#include <unistd.h>

#define MISTAKE(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv) {
    static id weak, copied;
    id object = [NSObject new], other = [NSObject new];
    setvbuf(stdout, NULL, _IONBF, 0);
    objc_initWeak(&weak, object);

    MISTAKE("lock") CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    MISTAKE("unknown-weak") copied = weak, objc_destroyWeak(&copied);
    MISTAKE("overwritten-weak") weak = other, [object release];
    MISTAKE("forgotten-weak") {
        for (int i = 0; i < 20000; i++)
            objc_storeWeak(&weak, i % 2 ? object : other);
        puts("right uses pass");
        *(id volatile *)&weak = nil;
        sleep(50);
    }
    MISTAKE("stale-pool") {
        void *outer = objc_autoreleasePoolPush(), *inner = objc_autoreleasePoolPush();
        objc_autoreleasePoolPop(outer);
        if (getenv("OBJC_DEBUG_POOL_ALLOCATION"))
            puts("outer pops inner");
        objc_autoreleasePoolPush();
        objc_autoreleasePoolPush();
        objc_autoreleasePoolPop(inner);
    }
}
