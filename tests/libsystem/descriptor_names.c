// To open /dev/fd/N, by any name and any call, is to duplicate N.
//# variants: chained
#include "check.h"
#include <spawn.h>
#include <sys/socket.h>

static void say(int fd, const char *text) { CHECK(write(fd, text, strlen(text)) > 0 && close(fd) == 0); }

int main(void) {
    int log = open("log", O_WRONLY | O_CREAT, 0600), create = O_WRONLY | O_CREAT | O_TRUNC;
    CHECK(dup2(log, 2) == 2 && write(2, "0", 1) == 1);
    say(open("/dev/stderr", create, 0600), "1");
    say(creat("/dev/fd/2", 0600), "2");
    say(openat(open("/dev", O_RDONLY), "stderr", create, 0600), "3");
    symlink("/dev/stderr", "far"), symlink("far", "near");
    say(open("./near", create | O_EXLOCK, 0600), "4");
    FILE *stream = fopen("/dev//fd/2", "w");
    fputs("5", stream);
    fputs("6", freopen("/dev/stderr", "w", stream));
    fclose(stream);

    posix_spawn_file_actions_t actions;
    pid_t child;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/stderr", create, 0600);
    CHECK(posix_spawnp(&child, "printf", &actions, NULL, (char *[]){"printf", "7", NULL}, NULL) == 0 && status_of(child) == 0);
    CHECK(write(2, "8", 1) == 1);
    puts(file_text("log")); //> 012345678

    FAILS(open("/dev/stderr", O_RDWR), EACCES);
    FAILS(open("/dev/fd/200", O_RDONLY), EBADF);
    CHECK(fcntl(open("/dev/stderr", O_WRONLY | O_CLOEXEC), F_GETFD) == FD_CLOEXEC);

    // Input goes on from where it was, and may be a socket.
    CHECK(dup2(open("log", O_RDONLY), 0) == 0 && lseek(0, 6, SEEK_SET) == 6);
    SAME(file_text("/dev/stdin"), "678");
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && dup2(ends[0], 0) == 0);
    say(ends[1], "sent");
    SAME(file_text("/dev/stdin"), "sent");

    // Other links are followed as ever, even to a file whose name is a number.
    symlink("2", "link"), symlink("circle", "circle");
    say(open("link", create, 0600), "made");
    SAME(file_text("2"), "made");
    FAILS(open("circle", O_RDONLY), ELOOP);
    CHECK(fcntl(open("2", O_RDONLY), F_GETFL) == O_RDONLY);
}
