// Objects' lives, and what can be attached to them. Each loop has objects of its own, so the
// paired rows show whether unrelated objects get in each other's way.
#include "row.h"
#include <pthread.h>

static uint64_t allocate(long operations) {
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        Thing *thing = [[Thing alloc] init];
        sum += thing->value + 1;
        thing->value = i;
        objc_release(thing);
    }
    return sum;
}
ROW(allocate, "alloc", "alloc, init, release", 200000)

static uint64_t allocate_many(long operations) {
    static Thing *things[1000000];
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        things[i] = [[Thing alloc] init];
        things[i]->value += i;
    }
    for (long i = 0; i < operations; i++) {
        sum += things[i]->value;
        objc_release(things[i]);
    }
    return sum;
}
ROW(allocate_many, "alloc-million", "A million allocations, then freed", 1000000)

static uint64_t retain_release(long operations) {
    Thing *thing = new_thing(1);
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        Thing *retained = objc_retain(thing);
        HIDE(retained);
        sum += retained->value;
        objc_release(retained);
    }
    return sum;
}

static void *do_nothing(void *unused) { return NULL; }

static void start_a_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, do_nothing, NULL);
    pthread_join(thread, NULL);
}
ROW(retain_release, "retain", "retain and release, one thread", 500000)
ROW(retain_release, "retain-threaded", "retain and release, after a thread started", 500000, start_a_thread)

static uint64_t set_property(long operations) {
    Thing *owner = new_thing(0), *values[] = {new_thing(1), new_thing(2)};
    for (long i = 0; i < operations; i++)
        owner.content = values[i & 1];
    return ((Thing *)owner->content)->value;
}
ROW(set_property, "property-set", "Atomic property set", 200000)

static uint64_t synchronize(long operations) {
    Thing *thing = new_thing(0);
    for (long i = 0; i < operations; i++)
        @synchronized(thing) {
            thing->value += i;
        }
    return thing->value;
}
ROW(synchronize, "synchronized", "@synchronized", 200000)

#ifdef HAS_ARC
// Runs a statement `operations` times, with `i` counting to a hundred in each pool.
#define IN_POOLS(operations, statement)            \
    for (long pools = operations / 100; pools--;)  \
        @autoreleasepool {                         \
            for (int i = 0; i < 100; i++)          \
                statement;                         \
        }

static uint64_t autorelease(long operations) {
    Thing *things[100];
    uint64_t sum = 0;
    for (int i = 0; i < 100; i++)
        things[i] = new_thing(i);
    IN_POOLS(operations, sum += ((Thing *)objc_autorelease(objc_retain(things[i])))->value)
    return sum;
}
ROW(autorelease, "autorelease", "Autorelease and drain", 200000)

static uint64_t get_property(long operations) {
    Thing *owner = new_thing(0);
    uint64_t sum = 0;
    owner.content = new_thing(3);
    IN_POOLS(operations, sum += ((Thing *)owner.content)->value)
    return sum;
}
ROW(get_property, "property-get", "Atomic property get", 200000)

static uint64_t store_weak(long operations) {
    Thing *thing = new_thing(1);
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        id weak;
        sum += objc_initWeak(&weak, thing) == thing;
        objc_destroyWeak(&weak);
    }
    return sum;
}
ROW(store_weak, "weak-store", "Weak store and destroy", 200000)

static uint64_t load_weak(long operations) {
    uint64_t sum = 0;
    id weak;
    objc_initWeak(&weak, new_thing(2));
    for (long i = 0; i < operations; i++) {
        Thing *thing = objc_loadWeakRetained(&weak);
        sum += thing->value;
        objc_release(thing);
    }
    objc_destroyWeak(&weak);
    return sum;
}
ROW(load_weak, "weak-load", "Weak load", 200000)

static uint64_t deallocate_weakly_held(long operations) {
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        id thing = [[Thing alloc] init], weak;
        objc_initWeak(&weak, thing);
        objc_release(thing);
        sum += objc_loadWeakRetained(&weak) == nil;
        objc_destroyWeak(&weak);
    }
    return sum;
}
ROW(deallocate_weakly_held, "weak-dealloc", "Dealloc of a weakly referenced object", 50000)

static char key;

static uint64_t set_association(long operations) {
    Thing *owner = new_thing(0), *values[] = {new_thing(1), new_thing(2)};
    for (long i = 0; i < operations; i++)
        objc_setAssociatedObject(owner, &key, values[i & 1], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return ((Thing *)objc_getAssociatedObject(owner, &key))->value;
}
ROW(set_association, "association-set", "Associated object set", 200000)

static uint64_t get_association(long operations) {
    Thing *owner = new_thing(0);
    uint64_t sum = 0;
    objc_setAssociatedObject(owner, &key, new_thing(4), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    IN_POOLS(operations, sum += ((Thing *)objc_getAssociatedObject(owner, &key))->value)
    return sum;
}
ROW(get_association, "association-get", "Associated object get", 200000)
#endif

#ifdef HAS_BLOCKS
static uint64_t copy_block(long operations) {
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        long (^block)(void) = Block_copy(^{ return i; });
        sum += block();
        Block_release(block);
    }
    return sum;
}
ROW(copy_block, "block", "Block copy and release", 200000)
#endif

ROW(allocate, "paired-alloc", "Two threads: alloc", 300000, .paired = 1)
ROW(synchronize, "paired-synchronized", "Two threads: @synchronized", 300000, .paired = 1)
#ifdef HAS_ARC
ROW(store_weak, "paired-weak-store", "Two threads: weak store", 200000, .paired = 1)
ROW(load_weak, "paired-weak-load", "Two threads: weak load", 300000, .paired = 1)
#endif
