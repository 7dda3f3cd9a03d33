// Memory goes back when threads idle, end, or free each other's objects.
//# variants: chained native-O2
//# no-valgrind: it holds freed memory back
#include "crowd.h"

enum { THREADS = 60, SIZES = 24, BYTES_OF_EACH = 100 << 10, HANDED_OVER = 200000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int parked;
static bool may_end;
static id objects[HANDED_OVER];

static void *park(void) {
    pthread_mutex_lock(&lock);
    parked++;
    pthread_cond_broadcast(&changed);
    while (!may_end)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    return NULL;
}

static void *use_every_size(void *unused) {
    for (int size = 64; size <= 64 * SIZES; size += 64)
        @autoreleasepool {
            for (int i = 0; i < BYTES_OF_EACH / size; i++)
                [class_createInstance([NSObject class], size - 16) autorelease];
        }
    return park();
}

// Frees every third object itself, so that each page is emptied by both threads.
static void *produce(void *unused) {
    for (int i = 0; i < HANDED_OVER; i++)
        objects[i] = class_createInstance([NSObject class], 8);
    for (int i = 0; i < HANDED_OVER; i += 3)
        [objects[i] release], objects[i] = nil;
    return park();
}

static void consume(void) {
    for (int i = 0; i < HANDED_OVER; i++)
        [objects[i] release], objects[i] = nil;
}

// Starts one thread at a time, so that all but the newest are asleep.
static void check(const char *what, int count, void *(*body)(void *), long idle_megabytes) {
    pthread_t threads[THREADS];
    long before = resident_kilobytes();
    parked = may_end = 0;
    for (int i = 0; i < count; i++) {
        threads[i] = start_thread(body, NULL);
        pthread_mutex_lock(&lock);
        while (parked <= i)
            pthread_cond_wait(&changed, &lock);
        pthread_mutex_unlock(&lock);
        consume();
    }
    check_invariants();
    long idle = resident_kilobytes() - before;
    pthread_mutex_lock(&lock);
    may_end = true;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < count; i++)
        finish_thread(threads[i]);
    long ended = resident_kilobytes() - before;
    if (idle > idle_megabytes << 10 || ended > 12 << 10)
        fprintf(stderr, "%s: %ld kB while idle, %ld kB at the end\n", what, idle, ended);
    check_invariants();
    puts(what);
}

// Runs after the runtime's own destructor, in the C library's last round.
static pthread_key_t last_key;
static id made_last;

static void end_last(void *round) {
    if ((intptr_t)round < 4)
        pthread_setspecific(last_key, (char *)round + 1);
    else
        made_last = [NSObject new];
}

static void *arm_destructor(void *allocates_first) {
    if (allocates_first)
        [[NSObject new] release];
    pthread_setspecific(last_key, (void *)1);
    return NULL;
}

int main(void) {
    [[NSObject new] release];
    // Whole pages for each thread and size would be 90 MB, and all that is handed over 64 MB.
    check("every size", THREADS, use_every_size, 24); //> every size
    check("handed over", 20, produce, 12);            //> handed over

    // The C library unmaps so large a stack, and the thread's storage with it.
    pthread_attr_t large;
    pthread_attr_init(&large);
    pthread_attr_setstacksize(&large, 128 << 20);
    pthread_key_create(&last_key, end_last);
    for (intptr_t allocates_first = 0; allocates_first < 2; allocates_first++) {
        pthread_t thread;
        pthread_create(&thread, &large, arm_destructor, (void *)allocates_first);
        finish_thread(thread);
        CHECK([[made_last retain] retainCount] == 2);
    }
}
