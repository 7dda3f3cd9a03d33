// Functions that glibc has too, where Darwin's differ.
//# variants: chained
//# flags: -fno-builtin
//# no-valgrind: it asks for more memory than there is
#include "check.h"
#include <math.h>
#include <net/if.h>
#include <pthread.h>
#include <pwd.h>
#include <search.h>
#include <sys/resource.h>
#include <termios.h>
#include <wchar.h>

// The address of errno is taken once, before the call.
static volatile int *kept;
#define LEAVES(call, error) (*kept = 0, (void)(call), CHECK(*kept == (error)))

static void errors(void) {
    kept = &errno;
    LEAVES(strtod("1e999", NULL), ERANGE);
    LEAVES(wcstof(L"1e99", NULL), ERANGE);
    LEAVES(strtold("1e99999", NULL), ERANGE);
    LEAVES(wcstol(L"none", NULL, 10), EINVAL);
    LEAVES(atoi("none"), EINVAL);
    LEAVES(remove("absent"), ENOENT);
    LEAVES(ttyname(200), EBADF);
    LEAVES(tcdrain(200), EBADF);
    LEAVES(if_nametoindex("absent"), ENXIO);
    LEAVES(malloc(-1ul / 2), ENOMEM);
    LEAVES(calloc(-1ul / 2, 4), ENOMEM);
    CHECK(strtold("0.5", NULL) == 0.5 && wcstold(L"0.25", NULL) == 0.25 && atoi("-12") == -12);
    CHECK((errno = 0, isinf(pow(1e300, 2)) && isnan(log(-1)) && strtol("1", NULL, 10)) && errno == 0);
}

static void generators(void) {
    static unsigned small[2], large[64];
    long unseeded = random();
    srandom(0);
    printf("%ld %ld\n", unseeded, random()); //> 1804289383 577655601
    srandom(1), random();
    char *usual = initstate(7, (char *)large, sizeof large);
    long first = random();
    CHECK(initstate(1, (char *)small, sizeof small) == (char *)large);
    // 16807 to the 51st power, modulo 2^31 - 1.
    long expected = 1;
    for (int step = 0; step < 51; step++) expected = expected * 16807 % 0x7fffffff;
    CHECK(random() == expected && setstate((char *)large) == (char *)small);
    CHECK((srandom(7), random()) == first && setstate(usual) && random() == 846930886);
}

static void table(void) {
    ENTRY *first = NULL;
    CHECK(hcreate(1));
    for (long index = 0; index < 500; index++) {
        ENTRY entry = {.data = (void *)index}, *stored;
        asprintf(&entry.key, "%ld", index);
        CHECK((stored = hsearch(entry, ENTER)) && stored->key == entry.key);
        first = first ?: stored;
    }
    CHECK(hsearch((ENTRY){"0", "other"}, ENTER) == first && !first->data && !hsearch((ENTRY){"500"}, FIND));
    hdestroy();
    CHECK(hcreate(1) && !hsearch((ENTRY){"0"}, FIND));
}

static void *lower_priority(void *unused) { return (void *)(long)nice(1); }

int main(void) {
    errors(), generators(), table();

    char options[] = "ro, size=4 odd=1", *rest = options, *value;
    while (*rest) {
        int index = getsubopt(&rest, (char *[]){"size", "ro", NULL}, &value);
        printf("%d:%s:%s;", index, suboptarg, value);
    }
    puts(""); //> 1:ro:(null);0:size:4;-1:odd:1;

    char name[256];
    gid_t groups[256];
    CHECK(!memmem("text", 4, "", 0) && a64l("zzzzz1") == -1);
    CHECK(gethostname(name, 2) == 0 && strlen(name) == 1 && getdomainname(name, 256) == 0 && strcmp(name, "(none)"));
    CHECK(getgroups(256, groups) == getgroups(0, NULL) && groups[0] == getegid());
    CHECK(!getpwuid(getuid()) || (getlogin() && getlogin_r(name, 1) == ERANGE));
    CHECK(strstr(tempnam(NULL, "a-long-prefix"), "/a-long-prefix"));
    CHECK(symlink("target", "link") == 0 && readlink("link", name, 0) == 0);
    CHECK(ualarm(500000000, 0) == 0 && ualarm(0, 0) > 1000000);

    // A priority belongs to the process.
    pthread_t thread;
    void *priority;
    pthread_create(&thread, NULL, lower_priority, NULL), pthread_join(thread, &priority);
    CHECK(getpriority(PRIO_PROCESS, 0) == (long)priority);
}
