// Strings, numbers, sorting and random sequences, where Darwin differs from glibc.
//# variants: chained
//# flags: -fno-builtin -fblocks
#include "check.h"
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <time.h>

static int by_remainder(void *divisor, const void *a, const void *b) {
    return *(int *)a % *(int *)divisor - *(int *)b % *(int *)divisor;
}

int main(void) {
    char text[32] = "", *end;
    CHECK(strlcpy(text, "abcdef", 4) == 6 && strlcat(text, "xyz", 6) == 6);
    SAME(text, "abcxy");
    CHECK(strnstr(text, "cx", 4) == text + 2 && !strnstr(text, "cx", 3));
    memset_pattern4(text, "1234", 6);
    SAME(text, "123412");
    strmode(0104754, text);
    SAME(text, "-rwsr-xr-- ");
    CHECK(fls(0) == 0 && fls(8) == 4 && flsll(-1) == 64);

    SAME(strerror(ENOTEMPTY), "Directory not empty");
    SAME(strerror(ELAST), "Interface output queue is full");
    SAME(strerror(999), "Unknown error: 999");
    CHECK(strerror_r(ENOENT, text, 3) == ERANGE && !strcmp(text, "No"));
    SAME(strsignal(SIGBUS), "Bus error: 10");
    SAME(sys_signame[SIGUSR2], "usr2");
    SAME(sys_errlist[EAGAIN], "Resource temporarily unavailable");

    // An error of one of glibc's own functions arrives under Darwin's number, and only once.
    FAILS(remove(memset(calloc(1, 400), 'x', 399)), ENAMETOOLONG);
    errno = EDOM;
    CHECK(strtol("12", &end, 10) == 12 && errno == EDOM);
    CHECK(strtol("x", &end, 10) == 0 && errno == EINVAL);
    const char *fault;
    CHECK(strtonum("11", 1, 10, &fault) == 0 && !strcmp(fault, "too large"));

    SAME(basename("/usr/lib/"), "lib");
    SAME(dirname(dirname("/usr/lib/x")), "/usr");
    SAME(getprogname(), "main");

    CHECK(rand() == 16807 && rand() == 282475249 && random() == 1804289383);
    CHECK((int)(drand48() * 1e6) == 396464);
    for (int draw = 0; draw < 100; draw++) CHECK(arc4random_uniform(3) < 3);

    int numbers[] = {15, 22, 31, 42}, ten = 10, key = 15;
    CHECK(mergesort_b(numbers, 4, sizeof(int), ^(const void *a, const void *b) { return *(int *)a % 2 - *(int *)b % 2; }) == 0);
    CHECK(!memcmp(numbers, (int[]){22, 42, 15, 31}, sizeof numbers));
    qsort_r(numbers, 4, sizeof(int), &ten, by_remainder);
    CHECK(numbers[0] == 31 && numbers[3] == 15);
    CHECK(bsearch_b(&key, numbers, 4, sizeof(int), ^(const void *a, const void *b) { return *(int *)a % 10 - *(int *)b % 10; }) == numbers + 3);

    strftime(text, sizeof text, "%v %%v", gmtime(&(time_t){86400}));
    SAME(text, " 2-Jan-1970 %v");
    struct tm local;
    CHECK(setenv("TZ", "AAA-1", 1) == 0 && localtime_r(&(time_t){0}, &local)->tm_hour == 1);
    CHECK(setenv("TZ", "BBB-2", 1) == 0 && localtime_r(&(time_t){0}, &local)->tm_hour == 2);
    CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) <= clock_gettime_nsec_np(CLOCK_MONOTONIC));
    FAILS(clock_gettime(1, &(struct timespec){0}), EINVAL);
    puts("done"); //> done
}
