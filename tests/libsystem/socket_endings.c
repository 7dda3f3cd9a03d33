// How a local stream ends, how far SO_NOSIGPIPE reaches, and how much of a set select touches.
//# variants: macho
//# no-valgrind: it starts objrun again
#define _DARWIN_UNLIMITED_SELECT
#include "check.h"
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/socket.h>

// One end of a stream whose peer said "bye" and closed with data unread.
static int abandoned(void) {
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    write(ends[0], "unread", 6);
    write(ends[1], "bye", 3);
    close(ends[1]);
    return ends[0];
}

// The set ends where memory does.
static void select_on(int fd) {
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    mprotect(pages + 4096, 4096, PROT_NONE);
    unsigned *set = (unsigned *)(pages + 4096) - (fd / 32 + 1);
    CHECK(dup2(abandoned(), fd) == fd);
    set[fd / 32] = 1u << fd % 32;
    CHECK(select(fd + 1, (fd_set *)set, NULL, NULL, NULL) == 1 && set[fd / 32] == 1u << fd % 32);
}

int main(int count, char **words) {
    if (count > 1) {
        CHECK(fcntl(50, F_GETNOSIGPIPE) == 1);
        FAILS(write(50, "x", 1), EPIPE);
        FAILS(send(50, "x", 1, 0), EPIPE);
        return puts("quiet"), 0;
    }
    char byte;
    int fd = abandoned(), error = -1;
    SAME(read_text(fd), "bye");
    CHECK(read(fd, &byte, 1) == 0);
    SAME(read_text(fd = abandoned()), "bye");
    CHECK(recv(fd, &byte, 1, 0) == 0);
    CHECK(getsockopt(abandoned(), SOL_SOCKET, SO_ERROR, &error, &(socklen_t){4}) == 0 && error == 0);
    struct pollfd watched = {abandoned(), POLLIN};
    CHECK(poll(&watched, 1, -1) == 1 && watched.revents == (POLLIN | POLLHUP));

    int sizes[] = {31, 32, 64, 95, 990};
    for (int i = 0; i < 5; i++) select_on(sizes[i]);
    FAILS(select(-1, NULL, NULL, NULL, NULL), EINVAL);

    // The option is the socket's: it reaches a duplicate that was made before, and the next program.
    dup2(fd, 50);
    int status = IN_CHILD(write(50, "x", 1));
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE && fcntl(50, F_GETNOSIGPIPE) == 0);
    setsockopt(fd, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
    FAILS(write(50, "x", 1), EPIPE);
    fflush(stdout);
    execl(words[0], words[0], "again", NULL); //> quiet
}
