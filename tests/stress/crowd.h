// Runs one function on more threads than there are cores, while a debug build checks its invariants.
#pragma once

#include "runtime/check.h"
#include <dlfcn.h>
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

// Walks the whole runtime, if this build can.
static inline bool check_invariants(void) {
    void (*walk)(void) = dlsym(RTLD_DEFAULT, "objrun_check_invariants");
    CHECK(walk || !getenv("DEBUG_BUILD"));
    if (walk)
        walk();
    return walk;
}

static atomic_bool race_is_over;

static inline void *keep_checking(void *unused) {
    while (check_invariants() && !race_is_over)
        usleep(10000);
    return NULL;
}

static inline pthread_t start_checking(void) {
    race_is_over = false;
    return start_thread(keep_checking, NULL);
}

static inline void finish_checking(pthread_t checker) {
    race_is_over = true;
    finish_thread(checker);
    check_invariants();
}

static void (*crowd_body)(int);

static inline void *run_member(void *number) {
    crowd_body((int)(intptr_t)number);
    // Only a thread itself can check the pages that it allocates from.
    check_invariants();
    return NULL;
}

// Calls `body` with each number below crowd_size(). Number 0 runs on the calling thread.
static inline void run_crowd(void (*body)(int number)) {
    pthread_t threads[MAX_CROWD], checker = start_checking();
    crowd_body = body;
    for (intptr_t i = 1; i < crowd_size(); i++)
        threads[i] = start_thread(run_member, (void *)i);
    body(0);
    for (int i = 1; i < crowd_size(); i++)
        finish_thread(threads[i]);
    finish_checking(checker);
}
