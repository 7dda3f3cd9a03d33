// Classes of service, and workloops, which run their most urgent item first.
#include "support.h"

static dispatch_block_t in_class(qos_class_t class, dispatch_block_flags_t flags, dispatch_block_t block) {
    return dispatch_block_create_with_qos_class(flags, class, 0, block);
}

static dispatch_queue_t queue_of(qos_class_t class, dispatch_queue_t target) {
    return dispatch_queue_create_with_target("classed", dispatch_queue_attr_make_with_qos_class(NULL, class, 0), target);
}

static void workloops(void) {
    dispatch_workloop_t loop = dispatch_workloop_create_inactive("loop");
    dispatch_workloop_set_autorelease_frequency(loop, DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM);
    dispatch_activate(loop);
    dispatch_queue_t low = queue_of(QOS_CLASS_UTILITY, loop), high = queue_of(QOS_CLASS_USER_INITIATED, loop);
    dispatch_group_t group = dispatch_group_create();
    dispatch_suspend(loop);
    dispatch_group_async(group, loop, in_class(QOS_CLASS_BACKGROUND, 0, ^{ note("background"); }));
    dispatch_group_async(group, low, ^{ note("low"), dispatch_group_async(group, high, ^{ note("between"); }); });
    dispatch_group_async(group, low, ^{ note("lower"); });
    dispatch_group_async(group, loop, ^{ note("plain"); });
    dispatch_group_async(group, high, ^{ dispatch_assert_queue(loop), note("high"); });
    dispatch_resume(loop);
    dispatch_group_wait(group, FOREVER);
    dispatch_async(loop, ^{ note("earlier"); });
    dispatch_async_and_wait(loop, ^{ note("waited"); });
    CHECK_NOTES("high plain low between lower background earlier waited");
}

static qos_class_t class_on(dispatch_queue_t queue, qos_class_t of_block, dispatch_block_flags_t flags) {
    __block qos_class_t seen;
    dispatch_block_t block = in_class(of_block, flags, ^{ seen = qos_class_self(); });
    dispatch_async(queue, block);
    dispatch_block_wait(block, FOREVER);
    return seen;
}

static void classes(void) {
    dispatch_queue_t plain = dispatch_queue_create("plain", NULL), utility = queue_of(QOS_CLASS_UTILITY, NULL);
    CHECK(class_on(GLOBAL(BACKGROUND), 0, 0) == QOS_CLASS_BACKGROUND);
    CHECK(class_on(plain, QOS_CLASS_BACKGROUND, 0) == QOS_CLASS_BACKGROUND);
    CHECK(class_on(utility, QOS_CLASS_USER_INITIATED, 0) == QOS_CLASS_UTILITY);
    CHECK(class_on(utility, QOS_CLASS_USER_INITIATED, DISPATCH_BLOCK_ENFORCE_QOS_CLASS) == QOS_CLASS_USER_INITIATED);
    CHECK(class_on(utility, QOS_CLASS_BACKGROUND, DISPATCH_BLOCK_ENFORCE_QOS_CLASS) == QOS_CLASS_UTILITY);
    CHECK(class_on(queue_of(0, utility), 0, 0) == QOS_CLASS_UTILITY);
    dispatch_async(utility, ^{
      CHECK(class_on(plain, 0, 0) == QOS_CLASS_UTILITY);
      CHECK(class_on(plain, 0, DISPATCH_BLOCK_DETACHED) == QOS_CLASS_DEFAULT);
    });
    dispatch_sync(utility, ^{});
    dispatch_queue_t floored = dispatch_queue_create("floored", DISPATCH_QUEUE_SERIAL_INACTIVE);
    dispatch_set_qos_class_floor(floored, QOS_CLASS_USER_INITIATED, 0), dispatch_activate(floored);
    CHECK(class_on(floored, QOS_CLASS_BACKGROUND, 0) == QOS_CLASS_USER_INITIATED);
}

int main(int argc, char **argv) {
    if (argc > 1) dispatch_sync(dispatch_workloop_create("loop"), ^{});
    CHECK(in_class(7, 0, ^{}) == NULL && dispatch_get_global_queue(7, 0) == NULL);
    workloops();
    classes();
    dispatch_debug(GLOBAL(UTILITY), "number %d", 5);
}

//# run: $RUN ./main
//2> objrun: libdispatch: queue_global "com.apple.root.utility-qos" at {{0x[0-9a-f]+}}: number 5
//# run: $RUN ./main sync
//2> objrun: libdispatch: dispatch_sync cannot be used on a workloop: use dispatch_async_and_wait
//2> ...
//# signal: SIGABRT
