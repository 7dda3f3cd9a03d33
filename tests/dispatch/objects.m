// Under ARC, dispatch objects are managed like any other, and each job has an autorelease pool.
//# flags: -fobjc-arc
#include "runtime/check.h"
#include <dispatch/dispatch.h>
#include <stdlib.h>

@interface Noisy : NSObject
@end
@implementation Noisy
- (void)dealloc { note("dealloc"); }
@end

__attribute__((optnone)) static void pool(void) {
    __autoreleasing id pooled __attribute__((unused)) = [Noisy new];
}

static void data(dispatch_queue_t queue) {
    dispatch_data_t joined = dispatch_data_create("copied ", 7, NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
    joined = dispatch_data_create_concat(joined, dispatch_data_create("lent ", 5, queue, ^{ note("returned"); }));
    joined = dispatch_data_create_concat(joined, dispatch_data_empty);
    joined = dispatch_data_create_concat(joined, dispatch_data_create(strdup("given"), 5, NULL, DISPATCH_DATA_DESTRUCTOR_FREE));
    dispatch_data_apply(dispatch_data_create_subrange(joined, 4, 10), ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
      return printf("%zu:[%.*s]", offset, (int)size, (char *)bytes);
    });
    const void *bytes;
    size_t size;
    __attribute__((objc_precise_lifetime)) dispatch_data_t whole = dispatch_data_create_map(joined, &bytes, &size);
    printf(" %.*s\n", (int)size, (char *)bytes);
}

int main(int argc, char **argv) {
    dispatch_queue_t queue = dispatch_queue_create("objects", NULL);
    if (argc > 1 && argv[1][0] == 'd')
        dispatch_sync(queue, ^{ dispatch_sync(queue, ^{}); });
    if (argc > 1) {
        @try {
            dispatch_sync(queue, ^{ @throw [Noisy new]; });
        } @catch (id exception) {
            puts("caught");
        }
    }

    dispatch_async(queue, ^{ pool(); note("job"); });
    dispatch_sync(queue, ^{ note("next"); });
    CHECK_NOTES("job dealloc next");

    __weak dispatch_group_t weak;
    @autoreleasepool {
        dispatch_group_t group = dispatch_group_create();
        weak = group;
        CHECK(weak == group && [group isKindOfClass:[NSObject class]]);
        id main_queue = dispatch_get_main_queue();
        CHECK([main_queue isEqual:dispatch_get_main_queue()]);
        CHECK([main_queue conformsToProtocol:@protocol(OS_dispatch_queue)] && [group conformsToProtocol:@protocol(NSObject)]);
        CHECK([queue conformsToProtocol:@protocol(OS_dispatch_queue)] && ![group conformsToProtocol:@protocol(OS_dispatch_queue)]);
        data(queue);
    }
    CHECK(weak == nil);
    dispatch_sync(queue, ^{});
    CHECK_NOTES("returned");
}

//# run: $RUN ./main
//> 0:[ed ]3:[lent ]8:[gi] copied lent given
//# run: $RUN ./main deadlock
//2> objrun: libdispatch: dispatch_sync called on queue "objects", which this thread already holds
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main throw
//2> {{.*}}uncaught{{.*}}
//2> ...
//# signal: SIGABRT
