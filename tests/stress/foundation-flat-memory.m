// Foundation's everyday jobs leave memory where it was. STRESS_SCALE=2500 makes a million rounds of each.
//# variants: chained
//# flags: -fobjc-arc -fobjc-arc-exceptions
//# no-valgrind: it holds freed memory back
#include "everyday.h"
#include <malloc/malloc.h>

// A round may seem to keep less than malloc's least block, since caches are still filling.
enum { WARMING_ROUNDS = 150, ROUNDS = 400, BYTES_ALLOWED_A_ROUND = 24, KILOBYTES_ALLOWED = 512 };

int main(void) {
    for (int job = 0; job < JOBS; job++) {
        long round = 0;
        while (round < WARMING_ROUNDS)
            do_job(job, round++);
        long kilobytes = resident_kilobytes(), bytes = mstats().bytes_used;
        while (round < WARMING_ROUNDS + scaled(ROUNDS))
            do_job(job, round++);
        bytes = mstats().bytes_used - bytes;
        kilobytes = resident_kilobytes() - kilobytes;
        if (bytes > BYTES_ALLOWED_A_ROUND * scaled(ROUNDS) || kilobytes > KILOBYTES_ALLOWED)
            fprintf(stderr, "%s grew malloc's blocks by %ld bytes, and resident memory by %ld kB\n", jobs[job].name, bytes, kilobytes);
    }
    check_invariants();
}
