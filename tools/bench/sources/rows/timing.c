// Times one row and prints its nanoseconds per operation and its checksum.
//
//     rows                 lists the rows that this runtime has
//     rows NAME [BATCHES]  runs one; give it many batches to profile it
#include "timing.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const Row *rows[100];
static int row_count;

void add_row(const Row *row) { rows[row_count++] = row; }

uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 33;
}

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static uint64_t checksum;

static double time_alone(const Row *row) {
    double start = now(CLOCK_THREAD_CPUTIME_ID);
    checksum = checksum * 31 + row->run(row->operations);
    return now(CLOCK_THREAD_CPUTIME_ID) - start;
}

static atomic_int arrived;

static void *run_partner(void *argument) {
    const Row *row = argument;
    arrived++;
    return (void *)row->run(row->operations);
}

// Wall time, because the least CPU time would come from a batch whose threads never met.
static double time_paired(const Row *row) {
    pthread_t partner;
    void *partner_sum;
    arrived = 0;
    pthread_create(&partner, NULL, run_partner, (void *)row);
    while (!arrived)
        sched_yield();
    double start = now(CLOCK_MONOTONIC);
    uint64_t sum = row->run(row->operations);
    pthread_join(partner, &partner_sum);
    double elapsed = now(CLOCK_MONOTONIC) - start;
    checksum = checksum * 31 + sum + (uint64_t)partner_sum;
    return elapsed;
}

static void measure(const Row *row, long batches) {
    double least = 1e300;
    prepare_rows();
    if (row->set_up)
        row->set_up();
    while (batches--) {
        if (row->before_batch)
            row->before_batch();
        double elapsed = row->paired ? time_paired(row) : time_alone(row);
        least = elapsed < least ? elapsed : least;
    }
    printf("%.4f %016llx\n", least / row->operations, (unsigned long long)checksum);
}

int main(int argc, char **argv) {
    for (int i = 0; i < row_count; i++) {
        if (argc == 1) {
            printf("%s %s\n", rows[i]->name, rows[i]->title);
        } else if (!strcmp(argv[1], rows[i]->name)) {
            measure(rows[i], argc > 2 ? atol(argv[2]) : 7);
            return 0;
        }
    }
    return argc > 1;
}
