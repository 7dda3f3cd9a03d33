// The pool keeps to the processors while jobs compute, and grows when they block or overcommit.
//# variants: chained native-O0
#include "support.h"
#include <time.h>

static long width;

static long processor_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * NSEC_PER_SEC + time.tv_nsec;
}

static void computing(void) {
    static _Atomic long running, crowded;
    dispatch_group_t group = dispatch_group_create();
    for (int job = 0; job < 12 * width; job++)
        dispatch_group_async(group, GLOBAL(DEFAULT), ^{
          crowded += ++running > 2 * width;
          for (long start = processor_time(); processor_time() - start < 10 * NSEC_PER_MSEC;) {}
          running--;
        });
    dispatch_group_wait(group, FOREVER);
    CHECK(crowded == 0);
}

// None of these can end before all have started, and libdispatch sees none of their waits.
static void blocking(void) {
    static _Atomic long started;
    static int ends[2];
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    long count = width + 30;
    CHECK(pipe(ends) == 0 && pthread_mutex_lock(&mutex) == 0);
    dispatch_group_t group = dispatch_group_create();
    for (int job = 0; job < count; job++)
        dispatch_group_async(group, GLOBAL(DEFAULT), ^{
          started++;
          if (job % 3 == 0) CHECK(read(ends[0], (char[1]){0}, 1) == 0);
          if (job % 3 == 1) pthread_mutex_lock(&mutex), pthread_mutex_unlock(&mutex);
          while (started < count) usleep(500);
        });
    while (started < count) usleep(1000);
    close(ends[1]), pthread_mutex_unlock(&mutex);
    dispatch_group_wait(group, FOREVER);
}

// Each of these runs while every processor is taken by a job that never blocks.
static void crowded(void) {
    static _Atomic long spinning, is_over;
    dispatch_group_t group = dispatch_group_create();
    for (int job = 0; job < width; job++)
        dispatch_group_async(group, GLOBAL(DEFAULT), ^{
          for (spinning++; !is_over;) sched_yield();
        });
    while (spinning < 2) usleep(1000);
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_block_t finish = ^{ dispatch_semaphore_signal(done); };
    dispatch_async(GLOBAL(USER_INITIATED), finish);
    AWAIT(done);
    dispatch_async(dispatch_queue_create("serial", NULL), finish);
    AWAIT(done);
    dispatch_block_t urgent = dispatch_block_create_with_qos_class(DISPATCH_BLOCK_ENFORCE_QOS_CLASS, QOS_CLASS_USER_INITIATED, 0, finish);
    dispatch_async(GLOBAL(UTILITY), urgent);
    AWAIT(done);
    Watch *untargeted = watch(DISPATCH_SOURCE_TYPE_DATA_OR, 0, 0, NULL);
    dispatch_source_merge_data(untargeted->source, 4);
    CHECK(next_event(untargeted) == 4);

    // What is ahead of urgent work on a serial queue is hurried along.
    dispatch_queue_t slow = dispatch_queue_create_with_target("slow", NULL, GLOBAL(BACKGROUND));
    dispatch_async(slow, finish), dispatch_async(slow, urgent);
    AWAIT(done);
    AWAIT(done);
    dispatch_async(slow, ^{}), dispatch_sync(slow, ^{});
    is_over = 1;
    dispatch_group_wait(group, FOREVER);
}

int main(void) {
    width = sysconf(_SC_NPROCESSORS_ONLN) < 2 ? 2 : sysconf(_SC_NPROCESSORS_ONLN);
    computing();
    blocking();
    crowded();
    puts("done"); //> done
}
