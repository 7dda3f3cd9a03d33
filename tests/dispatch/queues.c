// Queues, groups, semaphores, once and apply, from plain C.
#include "runtime/check.h"
#include <Block.h>
#include <dispatch/dispatch.h>
#include <stdlib.h>
#include <unistd.h>

#define FOREVER DISPATCH_TIME_FOREVER
#define SOON(milliseconds) dispatch_time(DISPATCH_TIME_NOW, milliseconds * NSEC_PER_MSEC)

static dispatch_queue_t global;
static dispatch_semaphore_t done;

static void serial_order(void) {
    dispatch_queue_t queue = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    __block int next = 0;
    for (int i = 0; i < 5000; i++)
        (i % 100 == 99 ? dispatch_sync : dispatch_async)(queue, ^{ CHECK(next++ == i); });
    CHECK(next == 5000);

    dispatch_suspend(queue);
    dispatch_async(queue, ^{ note(dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL)); });
    usleep(2000);
    note("suspended");
    dispatch_resume(queue);
    dispatch_sync(queue, ^{});
    CHECK_NOTES("suspended serial");
    dispatch_release(queue);
}

static void barriers(void) {
    dispatch_queue_t queue = dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT);
    static _Atomic int readers, finished, writes;
    for (int round = 0; round < 50; round++) {
        for (int i = 0; i < 8; i++)
            dispatch_async(queue, ^{ readers++, sched_yield(), CHECK(writes == round), readers--, finished++; });
        dispatch_barrier_async(queue, ^{ CHECK(readers == 0 && finished == 8 * ++writes); });
    }
    dispatch_barrier_sync(queue, ^{ CHECK(writes == 50); });
    dispatch_release(queue);
}

// More blocks than processors wait for each other, so the pool must grow.
static void blocked_workers(void) {
    dispatch_group_t group = dispatch_group_create(), arrived = dispatch_group_create();
    for (int i = 0; i < 40; i++)
        dispatch_group_enter(arrived);
    CHECK(dispatch_group_wait(arrived, SOON(1)) != 0);
    for (int i = 0; i < 40; i++)
        dispatch_group_async(group, global, ^{ dispatch_group_leave(arrived), dispatch_group_wait(arrived, FOREVER); });
    dispatch_group_notify(group, global, ^{ dispatch_semaphore_signal(done); });
    dispatch_release(group);
    dispatch_semaphore_wait(done, FOREVER);
    dispatch_release(arrived);
}

static void finalize(void *word) { note(word), dispatch_semaphore_signal(done); }

static void targets(void) {
    static char key;
    dispatch_queue_t base = dispatch_queue_create("base", NULL);
    dispatch_queue_t left = dispatch_queue_create_with_target("left", DISPATCH_QUEUE_CONCURRENT, base);
    dispatch_queue_t right = dispatch_queue_create("right", DISPATCH_QUEUE_SERIAL_INACTIVE);
    dispatch_set_target_queue(right, base);
    dispatch_activate(right);
    dispatch_queue_set_specific(base, &key, "specific", finalize);
    // Not __block: two threads would race to move it to the heap.
    static int count;
    dispatch_apply(1000, global, ^(size_t i) {
      (i % 3 ? dispatch_async : dispatch_sync)(i % 2 ? left : right, ^{
        dispatch_assert_queue(base);
        CHECK_TEXT(dispatch_get_specific(&key), "specific");
        int seen = count;
        sched_yield();
        count = seen + 1;
      });
    });
    dispatch_barrier_sync(left, ^{}), dispatch_sync(right, ^{});
    CHECK(count == 1000 && dispatch_get_specific(&key) == NULL);

    dispatch_set_context(left, "finalizer"), dispatch_set_finalizer_f(left, finalize);
    dispatch_release(left), dispatch_release(right), dispatch_release(base);
    dispatch_semaphore_wait(done, FOREVER), dispatch_semaphore_wait(done, FOREVER);
    CHECK_NOTES("finalizer specific");
}

static void once_and_apply(void) {
    static dispatch_once_t once;
    static _Atomic int initialized, sum;
    dispatch_apply(10, DISPATCH_APPLY_AUTO, ^(size_t outer) {
      dispatch_once(&once, ^{ usleep(2000), initialized++; });
      CHECK(initialized == 1);
      dispatch_apply(10, global, ^(size_t inner) { sum += outer * 10 + inner; });
    });
    CHECK(sum == 4950);
}

// Work that is pending keeps its queue, group or source, though C's blocks retain none of them.
static void released_early(void) {
    dispatch_queue_t gate = dispatch_queue_create("gate", dispatch_queue_attr_make_initially_inactive(NULL));
    dispatch_queue_t queue = dispatch_queue_create_with_target("early", NULL, gate);
    dispatch_group_t group = dispatch_group_create();
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, queue);
    dispatch_set_context(source, "cancelled");
    dispatch_source_set_cancel_handler(source, ^{ note(dispatch_get_context(source)); });
    dispatch_activate(source), dispatch_source_cancel(source);
    dispatch_group_async(group, queue, ^{
      dispatch_group_enter(group);
      dispatch_async(queue, ^{ note(dispatch_queue_get_label(queue)), dispatch_group_leave(group); });
    });
    dispatch_group_notify(group, global, ^{ dispatch_semaphore_signal(done); });
    dispatch_release(source), dispatch_release(group), dispatch_release(queue);
    dispatch_semaphore_t successors[3];
    for (int i = 0; i < 3; i++)
        successors[i] = dispatch_semaphore_create(0);
    dispatch_activate(gate);
    dispatch_semaphore_wait(done, FOREVER);
    CHECK_NOTES("cancelled early");
    for (int i = 0; i < 3; i++)
        dispatch_release(successors[i]);

    // A block that has not started is held back, even if it is already in line for the target.
    dispatch_queue_t held = dispatch_queue_create_with_target("held", NULL, gate);
    dispatch_suspend(gate);
    dispatch_async(held, ^{ note("resumed"); });
    dispatch_suspend(held), dispatch_resume(gate);
    dispatch_sync(gate, ^{ note("suspended"); });
    dispatch_resume(held);
    dispatch_sync(held, ^{});
    CHECK_NOTES("suspended resumed");
    dispatch_release(held), dispatch_release(gate);
}

static void block_objects(void) {
    dispatch_block_t kept = dispatch_block_create(0, ^{ note("kept"); });
    dispatch_block_t dropped = dispatch_block_create(0, ^{ note("dropped"); });
    dispatch_block_cancel(dropped);
    dispatch_block_notify(kept, global, ^{ finalize("notified"); });
    CHECK(dispatch_block_wait(kept, DISPATCH_TIME_NOW) != 0 && dispatch_block_testcancel(dropped));
    dispatch_async(global, dropped), dispatch_async(global, kept);
    CHECK(dispatch_block_wait(dropped, FOREVER) == 0);
    dispatch_semaphore_wait(done, FOREVER);
    CHECK_NOTES("kept notified");
    Block_release(kept), Block_release(dropped);
}

int main(void) {
    global = dispatch_get_global_queue(QOS_CLASS_UTILITY, 0);
    done = dispatch_semaphore_create(0);
    CHECK(global == dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_LOW, 0));
    CHECK(dispatch_semaphore_wait(done, SOON(1)) != 0 && dispatch_semaphore_signal(done) == 0);
    CHECK(dispatch_semaphore_wait(done, dispatch_walltime(NULL, 0)) == 0);
    serial_order();
    barriers();
    blocked_workers();
    targets();
    once_and_apply();
    released_early();
    block_objects();

    dispatch_queue_t main_queue = dispatch_get_main_queue();
    pthread_t main_thread = pthread_self();
    dispatch_time_t start = SOON(0);
    dispatch_after(dispatch_time(start, 6 * NSEC_PER_MSEC), global, ^{
      dispatch_sync(main_queue, ^{ puts(pthread_self() == main_thread ? "on the main thread" : "elsewhere"); });
      CHECK(SOON(0) >= dispatch_time(start, 6 * NSEC_PER_MSEC));
      exit(0);
    });
    dispatch_async(main_queue, ^{ puts(dispatch_queue_get_label(NULL)); });
    puts("first"); //> first
    dispatch_main();
    //> com.apple.main-thread
    //> on the main thread
}
