// A program built before macOS 10.12's SDK gets one warning for popping stale pools, and goes on.
//# variants: opcodes
//# flags: -mmacosx-version-min=10.9 -Wl,-platform_version,macos,10.9,10.11
//# no-ld64: it refuses a second platform version
//2> objc[{{\d+}}]: Invalid or prematurely-freed autorelease pool {{0x[0-9a-f]+}}. Proceeding anyway {{.*}}
#include "check.h"

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; i < 3; i++)
        objc_autoreleasePoolPop(pool);
    puts("went on"); //> went on
}
