// The one row that needs the compiler's own ARC code.
#include "row.h"

static Thing *shared;

__attribute__((noinline)) Thing *shared_thing(void) { return shared; }

static uint64_t handoff(long operations) {
    Thing *(*get)(void) = shared_thing;
    uint64_t sum = 0;
    HIDE(get);
    shared = new_thing(6);
    for (long pools = operations / 100; pools--;)
        @autoreleasepool {
            for (int i = 0; i < 100; i++) {
                __attribute__((objc_precise_lifetime)) Thing *thing = get();
                sum += thing->value;
            }
        }
    return sum;
}
ROW(handoff, "handoff", "ARC return-value handoff", 200000)
