#include "tracked.h"

void *work(void *unused) {
    @autoreleasepool {
        id object = [new_tracked("object") autorelease];
        @try {
            @throw object;
        } @catch (Tracked *caught) {
            [[^{ note(caught->name); } copy] autorelease];
        }
    }
    CHECK_NOTES("object");
    return "worked";
}
