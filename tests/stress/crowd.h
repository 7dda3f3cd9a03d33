// Runs one function on more threads than there are cores.
#pragma once

#include "runtime/check.h"
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MAX_CROWD = 256 };

static inline int crowd_size(void) {
    long size = 2 * sysconf(_SC_NPROCESSORS_ONLN) + 2;
    return size < MAX_CROWD ? (int)size : MAX_CROWD;
}

// STRESS_SCALE=100 turns a test into a soak.
static inline long scaled(long rounds) {
    const char *scale = getenv("STRESS_SCALE");
    return rounds * (scale ? atol(scale) : 1);
}

static inline long resident_kilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * 4;
}

static void (*crowd_body)(int);

static inline void *run_member(void *number) {
    crowd_body((int)(intptr_t)number);
    return NULL;
}

// Calls `body` with each number below crowd_size(). Number 0 runs on the calling thread.
static inline void run_crowd(void (*body)(int number)) {
    pthread_t threads[MAX_CROWD];
    crowd_body = body;
    for (intptr_t i = 1; i < crowd_size(); i++)
        threads[i] = start_thread(run_member, (void *)i);
    body(0);
    for (int i = 1; i < crowd_size(); i++)
        finish_thread(threads[i]);
}
