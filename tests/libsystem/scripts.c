// The first line of a script is split into words, whatever the interpreter is and whoever starts it.
//# variants: chained
//# no-valgrind: children start through objrun's own executable
#include "check.h"
#include <spawn.h>
#include <sys/stat.h>

static void run(const char *text) {
    pid_t child;
    put_file("script", text);
    CHECK(posix_spawn(&child, "./script", NULL, NULL, (char *[]){"name", "last", NULL}, NULL) == 0 && status_of(child) == 0);
    CHECK(system("./script last") == 0);
}

int main(int argc, char **argv) {
    if (argc > 1) return printf("Mach-O %s %s %d\n", argv[1], argv[2], argc), 0;
    run("#! /usr/bin/printf [%s]%s%s%s\\n one\ttwo \n");
    //> [one]two./scriptlast
    //> [one]two./scriptlast
    run("#!/bin/echo word # a comment\n");
    //> word ./script last
    //> word ./script last
    run("#!/usr/bin/env sh -e\n./main from shell\n");
    //> Mach-O from shell 3
    //> Mach-O from shell 3
    run("#!./main one two\n");
    //> Mach-O one two 5
    //> Mach-O one two 5

    put_file("script", "#!/bin/echo one two\n"), chmod("script", 0600);
    FAILS(execl("./script", "script", NULL), EACCES);
    put_file("orphan", "#!/absent one two\n");
    FAILS(execl("./orphan", "orphan", NULL), ENOENT);
    mkfifo("fifo", 0700);
    FAILS(execl("./fifo", "fifo", NULL), EACCES);
}
