// A process exits cleanly while threads and operations are busy in Foundation, and its exit handlers can use it too.
//# variants: chained native-O2
//# flags: -fobjc-arc
//# no-valgrind: the threads are still holding their memory
#include "everyday.h"
#include <sys/wait.h>

enum { TRIALS = 8, WORKERS = 4, STATUS = 7 };

static atomic_long rounds_begun;

static void do_next_job(void) {
    long round = rounds_begun++;
    do_job(round, round);
}

static void do_every_job(void) {
    for (int job = 0; job < JOBS; job++)
        do_job(job, 0);
}

static void exit_among_workers(long rounds) {
    atexit(do_every_job);
    void (^work)(void) = ^{
        for (;;)
            do_next_job();
    };
    NSOperationQueue *queue = [NSOperationQueue new];
    for (int i = 0; i < WORKERS / 2; i++) {
        [NSThread detachNewThreadWithBlock:work];
        [queue addOperationWithBlock:work];
    }
    while (rounds_begun < rounds)
        sched_yield();
    exit(STATUS);
}

int main(void) {
    for (long trial = 0; trial < scaled(TRIALS); trial++) {
        // The earliest exits come during first use.
        if (fork() == 0)
            exit_among_workers(1 << trial % TRIALS);
        int status;
        CHECK(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == STATUS);
    }
}
