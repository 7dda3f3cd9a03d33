// Between two ARC functions a returned object skips the pool. Anywhere else it must live until
// the pool that was current at the return is popped, and die then.
//# build: $CC -fobjc-arc -c arc.m
//# build: $CC main.m arc.o -o main
#include "tracked.h"

id arc_return(const char *name);
id arc_pass_on(id (*callee)(const char *), const char *name);
void arc_take(id (*callee)(const char *), const char *name);
void arc_ignore(id (*callee)(const char *), const char *name);

id new_object(const char *name) { return new_tracked(name); }

static id manual_return(const char *name) { return [new_tracked(name) autorelease]; }

static Tracked *borrowed;
static id manual_getter(const char *unused) { return borrowed; }

static void *return_and_exit(void *unused) {
    objc_autoreleasePoolPush();
    arc_return("thread");
    return NULL;
}

int main(void) {
    @autoreleasepool {
        // The first call may still go through lazy binding.
        arc_take(arc_return, "warm");
        arc_ignore(arc_return, "warm");
    }
    CHECK_NOTES("warm warm");

    @autoreleasepool {
        arc_take(arc_return, "taken");
        arc_ignore(arc_return, "ignored");
        CHECK_NOTES("taken ignored");
    }

    @autoreleasepool {
        arc_return("a");
        arc_return("b");
        [new_tracked("c") autorelease];
        arc_pass_on(arc_return, "d");
        @autoreleasepool {
            arc_return("inner");
        }
        CHECK_NOTES("inner");
    }
    CHECK_NOTES("d c b a");

    @autoreleasepool {
        arc_take(manual_return, "manual");
    }
    CHECK_NOTES("manual");

    // This caller relies on the pool. An ARC function that next receives the same object from
    // somewhere else must not take the pool's reference.
    @autoreleasepool {
        borrowed = arc_return("borrowed");
        arc_take(manual_getter, NULL);
        CHECK_NOTES("");
        arc_ignore(manual_getter, NULL);
        CHECK_NOTES("");
    }
    CHECK_NOTES("borrowed");

    on_another_thread(return_and_exit, NULL);
    CHECK_NOTES("thread");

    // Without a partner, each half is a plain retain or autorelease.
    id object = new_tracked("object");
    CHECK(objc_retainAutoreleasedReturnValue(object) == object && [object retainCount] == 2);
    CHECK(objc_claimAutoreleasedReturnValue(object) == object && [object retainCount] == 3);
    CHECK(objc_unsafeClaimAutoreleasedReturnValue(object) == object && [object retainCount] == 3);
    @autoreleasepool {
        CHECK(objc_autoreleaseReturnValue(object) == object);
        CHECK(objc_retainAutoreleaseReturnValue(object) == object && objc_retain_autorelease(object) == object);
        CHECK(!objc_autoreleaseReturnValue(nil) && !objc_retainAutoreleasedReturnValue(nil));
    }
    CHECK([object retainCount] == 2);
    object_dispose(object);
}
