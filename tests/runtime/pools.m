// Autorelease pools nest, grow, and are drained when their thread exits.
#include "tracked.h"

static void add(const char *name) { [new_tracked(name) autorelease]; }

static int deaths;

// Fills the pool that is being drained.
@interface Chain : NSObject {
  @public
    int remaining;
}
@end
@implementation Chain
- (void)dealloc {
    deaths++;
    for (int i = 0; i < 2 && remaining; i++)
        ((Chain *)[[Chain new] autorelease])->remaining = remaining - 1;
    @autoreleasepool {
        [[NSObject new] autorelease];
    }
    [super dealloc];
}
@end

static void *exit_without_pool(void *unused) {
    add("poolless");
    return NULL;
}

static void *exit_inside_pools(void *unused) {
    objc_autoreleasePoolPush();
    add("outer");
    objc_autoreleasePoolPush();
    add("inner");
    pthread_exit(NULL);
}

static void add_late(void *name) { add(name); }

static void *autorelease_in_key_destructor(void *unused) {
    static pthread_key_t key;
    @autoreleasepool {
        add("early");
    }
    pthread_key_create(&key, add_late);
    pthread_setspecific(key, "late");
    return NULL;
}

int main(void) {
    @autoreleasepool {
        add("a");
        @autoreleasepool {
            add("b");
            add("c");
        }
        CHECK_NOTES("c b");
        @autoreleasepool {
        }
        add("d");
    }
    CHECK_NOTES("d a");

    // Popping a pool pops those inside it.
    void *outer = objc_autoreleasePoolPush();
    add("outer");
    objc_autoreleasePoolPush();
    add("abandoned");
    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("abandoned outer");

    // Pools that begin and end at every offset of a page.
    enum { DEPTH = 5000 };
    static void *tokens[DEPTH];
    id object = [NSObject new];
    for (int i = 0; i < DEPTH; i++) {
        tokens[i] = objc_autoreleasePoolPush();
        objc_retainAutorelease(objc_retainAutorelease(object));
    }
    for (int i = DEPTH - 1; i >= 0; i--) {
        objc_autoreleasePoolPop(tokens[i]);
        CHECK([object retainCount] == 2u * i + 1);
    }
    [object release];

    @autoreleasepool {
        ((Chain *)[[Chain new] autorelease])->remaining = 12;
    }
    CHECK(deaths == 8191);

    @autoreleasepool {
        add("main");
        on_another_thread(exit_without_pool, NULL);
        on_another_thread(exit_inside_pools, NULL);
        on_another_thread(autorelease_in_key_destructor, NULL);
        CHECK_NOTES("poolless inner outer early late");
    }
    CHECK_NOTES("main");
}
