// Many threads make a process's first use of Foundation at once, in the same part or in different ones.
//# variants: chained native-O2
//# flags: -fobjc-arc
#include "everyday.h"
#include <sys/wait.h>

static int first_job, spacing;
static atomic_int arrived;

static void begin_together(int number) {
    arrived++;
    while (arrived < crowd_size())
        sched_yield();
    for (int step = 0; step < 2; step++)
        do_job(first_job + number * spacing + step, number);
}

int main(void) {
    for (long trial = 0; trial < scaled(2 * JOBS); trial++) {
        first_job = trial % JOBS;
        spacing = trial / JOBS % JOBS;
        if (fork() == 0) {
            run_crowd(begin_together);
            exit(0);
        }
        int status;
        CHECK(wait(&status) > 0 && status == 0);
    }
}
