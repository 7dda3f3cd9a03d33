// Starting a program, or failing to, leaves the caller's record locks on its file alone.
//# variants: chained
//# no-valgrind: children start through objrun's own executable
#include "check.h"
#include <spawn.h>

static void lock(const char *path) {
    CHECK(fcntl(open(path, O_RDONLY), F_SETLK, &(struct flock){.l_type = F_RDLCK}) == 0);
}

static int is_locked(const char *path) {
    struct flock probe = {.l_type = F_WRLCK};
    return IN_CHILD(exit(fcntl(open(path, O_RDONLY), F_GETLK, &probe) || probe.l_type == F_UNLCK)) == 0;
}

static int spawns(char *path) {
    pid_t child;
    return posix_spawn(&child, path, NULL, NULL, (char *[]){path, "child", NULL}, NULL) == 0 && status_of(child) == 0;
}

int main(int argc, char **argv) {
    if (argc > 1) return 0;
    put_file("script", "#!/bin/sh\n./main child\n"), put_file("text", "no program");
    lock("main"), lock("script"), lock("text");
    CHECK(spawns("./main") && is_locked("main"));
    CHECK(spawns("./script") && is_locked("script"));
    FAILS(execl("./text", "text", NULL), ENOEXEC);
    CHECK(is_locked("text"));
    CHECK(IN_CHILD((lock("main"), execl("./main", "main", "child", NULL), exit(1))) == 0);
    puts("done"); //> done
}
