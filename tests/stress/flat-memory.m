// A million rounds of making and disposing of things leave memory where it was.
//# variants: chained native-O2
//# no-valgrind: it holds freed memory back
//# timeout: 300
#include "crowd.h"

// Runs a tenth of the rounds to warm up, then measures the rest.
static void check_flat(const char *what, long rounds, void (^round)(void)) {
    for (long i = 0; i < rounds / 10; i++)
        round();
    long before = resident_kilobytes();
    for (long i = rounds / 10; i < scaled(rounds); i++)
        round();
    long growth = resident_kilobytes() - before;
    if (growth > 512)
        fprintf(stderr, "%s grew memory by %ld kB\n", what, growth);
    check_invariants();
}

enum { BATCH = 500 };

// Leaves its pool for the thread's exit to drain, and its objects for another thread to free.
static void *fill_pool(void *survivors) {
    objc_autoreleasePoolPush();
    for (int i = 0; i < BATCH; i++)
        ((id *)survivors)[i] = objc_retainAutorelease([NSObject new]);
    @synchronized(*(id *)survivors) {
    }
    return NULL;
}

int main(void) {
    id lasting = [NSObject new];
    check_flat("objects with weak references and associations", 1000000, ^{
        id object = [NSObject new], weak, to_lasting;
        objc_initWeak(&weak, object);
        objc_initWeak(&to_lasting, lasting);
        objc_setAssociatedObject(object, &weak, lasting, OBJC_ASSOCIATION_RETAIN);
        [object release];
        objc_destroyWeak(&weak);
        objc_destroyWeak(&to_lasting);
    });
    check_flat("threads' pools", 1000000 / BATCH, ^{
        id survivors[BATCH];
        on_another_thread(fill_pool, survivors);
        for (int i = 0; i < BATCH; i++)
            [survivors[i] release];
    });
    __block uintptr_t address = 0;
    check_flat("locks and blocks", 200000, ^{
        id block = [^{ address++; } copy];
        @synchronized(block) {
            address++;
        }
        [block release];
    });
    check_flat("class pairs", 10000, ^{
        Class class = objc_allocateClassPair([NSObject class], "Fleeting", 0);
        IMP imp = imp_implementationWithBlock(^(id self) { return address; });
        class_addIvar(class, "ivar", 8, 3, "q");
        class_addMethod(class, @selector(hash), imp, "Q@:");
        objc_registerClassPair(class);
        NSObject *object = [class new];
        CHECK([object hash] == address);
        [object release];
        objc_disposeClassPair(class);
        imp_removeBlock(imp);
    });
    check_flat("method caches", 20000, ^{
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
        _objc_flush_caches([NSObject class]);
        CHECK([lasting isEqual:lasting] && ![lasting isProxy] && [lasting hash]);
    });
    CHECK([lasting retainCount] == 1);
}
