// flock, O_EXLOCK and record locks are one set of locks.
//# variants: chained
#include "check.h"
#include <dirent.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>

static int record(int fd, int command, short type) {
    return fcntl(fd, command, &(struct flock){.l_type = type, .l_start = 10, .l_len = 1});
}

static int can_record(short type) { return IN_CHILD(exit(record(open("file", O_RDWR), F_SETLK, type))) == 0; }
static int can_flock(int access, int kind) { return IN_CHILD(exit(flock(open("file", access), kind | LOCK_NB))) == 0; }

static void flock_is_seen(int access) {
    int fd = open("file", access), other = open("file", O_RDWR);
    struct flock probe = {.l_type = F_RDLCK};
    CHECK(flock(fd, LOCK_EX) == 0 && !can_record(F_RDLCK) && !can_record(F_WRLCK));
    CHECK(fcntl(other, F_GETLK, &probe) == 0 && probe.l_type == F_WRLCK && probe.l_pid == -1 && probe.l_len == 0);
    FAILS(lockf(other, F_TEST, 0), EAGAIN);
    CHECK(system("flock -n file true") != 0);
    CHECK(flock(fd, LOCK_SH) == 0 && can_record(F_RDLCK) && can_flock(O_RDONLY, LOCK_SH));
    CHECK(access == O_WRONLY || !can_record(F_WRLCK));
    CHECK(flock(fd, LOCK_UN) == 0 && can_record(F_WRLCK));
    CHECK(flock(fd, LOCK_EX) == 0 && close(fd) == 0 && can_record(F_WRLCK) && close(other) == 0);
}

static void record_is_seen(int access) {
    int fd = open("file", O_RDWR);
    CHECK(record(fd, F_SETLK, F_RDLCK) == 0 && can_flock(access, LOCK_SH) && !can_flock(access, LOCK_EX));
    CHECK(IN_CHILD(exit(lockf(fd, F_TEST, 0))) != 0);
    CHECK(record(fd, F_SETLK, F_WRLCK) == 0 && !can_flock(access, LOCK_SH));
    CHECK(IN_CHILD(exit(open("file", access | O_EXLOCK | O_NONBLOCK) == -1 && errno == EAGAIN)) != 0);
    CHECK(close(fd) == 0 && can_flock(access, LOCK_EX));
}

// Each kind of exclusive lock guards a counter, against the others and against readers.
static void contend(int kind) {
    int fd = open("file", kind == 0 ? O_RDONLY : O_RDWR), counter = open("counter", O_RDWR);
    for (int round = 0; round < 100; round++) {
        int count = 0, again = 0;
        CHECK((kind < 2 ? flock(fd, LOCK_SH) || flock(fd, LOCK_EX) : record(fd, F_SETLKW, kind == 2 ? F_WRLCK : F_RDLCK)) == 0);
        pread(counter, &count, sizeof count, 0);
        usleep(20);
        if (kind < 3) pwrite(counter, &(int){count + 1}, sizeof count, 0);
        else CHECK(pread(counter, &again, sizeof again, 0) >= 0 && again == count);
        CHECK((kind < 2 ? flock(fd, LOCK_UN) : record(fd, F_SETLK, F_UNLCK)) == 0);
    }
}

static void new_files_are_born_locked(void) {
    char name[32], path[MAXPATHLEN];
    mkdir("new", 0700);
    pid_t rival = fork();
    for (int index = 0, fd; index < 100; index++) {
        snprintf(name, sizeof name, "new/%d", index);
        if (rival) {
            CHECK((fd = open(name, O_RDWR | O_CREAT | O_EXCL | O_EXLOCK | O_NONBLOCK, 0600)) >= 0);
            CHECK(fcntl(fd, F_GETPATH, path) == 0 && strstr(path, name));
            continue;
        }
        while ((fd = open(name, O_RDONLY)) < 0) continue;
        FAILS(flock(fd, LOCK_EX | LOCK_NB), EWOULDBLOCK);
    }
    if (!rival) exit(0);
    struct dirent **names;
    FAILS(open("new/0", O_RDWR | O_CREAT | O_EXCL | O_EXLOCK, 0600), EEXIST);
    FAILS(open("absent/0", O_RDWR | O_CREAT | O_EXLOCK, 0600), ENOENT);
    CHECK(status_of(rival) == 0 && scandir("new", &names, NULL, NULL) == 102);
}

int main(void) {
    put_file("file", ""), put_file("counter", "");
    for (int access = O_RDONLY; access <= O_RDWR; access++) flock_is_seen(access), record_is_seen(access);
    CHECK(flock(open(".", O_RDONLY), LOCK_EX) == 0);

    fflush(NULL);
    for (int kind = 0; kind < 4; kind++)
        if (!fork()) contend(kind), exit(0);
    while (wait(NULL) > 0) continue;
    new_files_are_born_locked();
    printf("%d\n", *(int *)file_text("counter")); //> 300
}
