// What the C library keeps between calls is safe from other threads, and from fork.
//# variants: chained
//# needs: test -s /etc/services -a -s /etc/protocols
#include "check.h"
#include <grp.h>
#include <netdb.h>
#include <pthread.h>
#include <pwd.h>
#include <stdatomic.h>
#include <time.h>

extern char **environ;
static atomic_int is_done;

static void *read_meanwhile(void *unused) {
    while (!is_done) {
        SAME(getenv("KEPT"), "yes");
        CHECK(!getenv("ABSENT") && localtime(&(time_t){0})->tm_hour == 19 && random() >= 0);
    }
    return NULL;
}

static void before_fork(void) { SAME(getenv("KEPT"), "yes"); }

static void environment(void) {
    pthread_t reader;
    char name[16];
    setenv("FIRST", "", 1), setenv("KEPT", "yes", 1), setenv("KEPT", "no", 0), setenv("TZ", "EST5", 1);
    pthread_atfork(before_fork, NULL, before_fork);
    pthread_create(&reader, NULL, read_meanwhile, NULL);
    unsetenv("FIRST");
    for (int index = 0; index < 1000; index++) {
        snprintf(name, sizeof name, "V%d", index);
        CHECK(setenv(name, name, 1) == 0 && (index % 2 || unsetenv(name) == 0));
        if (index % 50 == 0) CHECK(IN_CHILD((setenv("CHILD", "", 1), random(), exit(!localtime(&(time_t){0})))) == 0);
    }
    is_done = 1;
    pthread_join(reader, NULL);
    CHECK(!getenv("V998") && !getenv("V") && system("test $V999 = V999") == 0);

    char entry[] = "PUT=a";
    CHECK(putenv(entry) == 0 && (entry[4] = 'b'));
    FAILS(putenv("PUT"), EINVAL);
    FAILS(setenv("A=B", "", 1), EINVAL);
    FAILS(unsetenv(""), EINVAL);
    SAME(getenv("PUT="), "b");
    environ = NULL;
    CHECK(!getenv("PUT") && setenv("ONLY", "one", 1) == 0 && !environ[1]);
    SAME(environ[0], "ONLY=one");
}

static void *look_up_others(void *unused) {
    CHECK(getpwuid(1) && getgrgid(1) && gethostbyname("10.9.8.7") && getprotobynumber(17) && getservbyport(htons(22), "tcp"));
    CHECK(gmtime(&(time_t){2000000000}) && ctime(&(time_t){2000000000}) && ptsname(posix_openpt(O_RDWR)));
    return NULL;
}

static struct passwd *user;
static void at_end(void) { puts(user->pw_name); }

int main(void) {
    environment();

    user = getpwuid(0);
    struct group *group = getgrgid(0);
    struct hostent *host = gethostbyname("127.0.0.1");
    struct protoent *protocol = getprotobynumber(6);
    struct servent *service = getservbyport(htons(25), "tcp");
    struct tm *universal = gmtime(&(time_t){0});
    char *stamp = asctime(universal), *terminal = ptsname(posix_openpt(O_RDWR)), *copy = strdup(terminal);
    pthread_t thread;
    pthread_create(&thread, NULL, look_up_others, NULL);
    pthread_join(thread, NULL);
    localtime(&(time_t){2000000000});
    SAME(terminal, copy);
    printf("%s %s %s %s %d %s", group->gr_name, host->h_name, protocol->p_name, service->s_name, universal->tm_year, stamp);
    //> root 127.0.0.1 tcp smtp 70 Thu Jan  1 00:00:00 1970

    // A result may be the next key, and names from these two last.
    CHECK(getpwnam(getpwnam("root")->pw_name)->pw_uid == 0 && getgrnam(getgrnam("root")->gr_name)->gr_gid == 0);
    CHECK((errno = 0, !getpwnam("no such user")) && errno == 0);
    char *names[] = {user_from_uid(0, 0), user_from_uid(987654, 0), user_from_uid(987655, 0), group_from_gid(1, 0)};
    printf("%s %s %s\n", names[0], names[1], names[2]); //> root 987654 987655
    atexit(at_end); //> root
}
