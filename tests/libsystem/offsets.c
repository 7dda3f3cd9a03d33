// Where a file's bytes and its offset end up.
//# variants: chained
//# no-valgrind: a file is reopened in a process that shares our memory
#include "check.h"
#include <copyfile.h>
#include <sys/uio.h>

static void patch_a_journal(void) {
    int fd = open("journal", O_RDWR | O_CREAT | O_TRUNC | O_APPEND, 0600);
    CHECK(write(fd, "abcdef", 6) == 6 && pwrite(fd, "B", 1, 1) == 1);
    CHECK(pwritev(fd, (struct iovec[]){{"D", 1}, {"E", 1}}, 2, 3) == 2 && write(fd, "g", 1) == 1);
    FAILS(pwrite(fd, "x", 1, -1), EINVAL);
    SAME(file_text("journal"), "aBcDEfg");
}

int main(void) {
    patch_a_journal();
    // This file's driver takes no flags with a write, as no file does before Linux 6.9.
    CHECK(pwrite(open("/proc/self/coredump_filter", O_WRONLY), "0x33", 4, 0) == 4);
    patch_a_journal();

    put_file("short", "new"), put_file("long", "a longer text"), put_file("kept", "first ");
    CHECK(fcopyfile(open("short", O_RDONLY), open("long", O_WRONLY), NULL, COPYFILE_DATA) == 0);
    CHECK(fcopyfile(open("short", O_RDONLY), open("kept", O_WRONLY | O_APPEND), NULL, COPYFILE_DATA) == 0);
    SAME(file_text("long"), "new");
    SAME(file_text("kept"), "first new");

    // A stream gives back what it read ahead, however it ends.
    put_file("input", "123456");
    CHECK(dup2(open("input", O_RDONLY), 0) == 0);
    CHECK(IN_CHILD(getchar()) == 0 && lseek(0, 0, SEEK_CUR) == 1);
    CHECK(IN_CHILD((getchar(), fclose(stdin), _exit(0))) == 0 && lseek(0, 0, SEEK_CUR) == 2);
    CHECK(IN_CHILD((getchar(), fflush(stdin), _exit(0))) == 0 && lseek(0, 0, SEEK_CUR) == 3);
    CHECK(IN_CHILD((getchar(), fflush(NULL), _exit(0))) == 0 && lseek(0, 0, SEEK_CUR) == 4);
    CHECK(IN_CHILD((getchar(), ungetc(getchar(), stdin))) == 0 && lseek(0, 0, SEEK_CUR) == 5);
    puts("done"); //> done
}
