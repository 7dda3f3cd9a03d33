// Notes take no descriptor each, and a socket's error is reported without being taken.
//# variants: chained
#include "check.h"
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/event.h>
#include <sys/socket.h>
#include <sys/stat.h>

static int queue;
static struct kevent got;

static int change(uintptr_t ident, int filter, int flags, unsigned fflags, intptr_t data) {
    return kevent(queue, &(struct kevent){ident, filter, flags, fflags, data}, 1, NULL, 0, NULL);
}

static int next(int seconds) { return kevent(queue, NULL, 0, &got, 1, &(struct timespec){seconds}); }

static int open_count(void) {
    int count = 0;
    for (int fd = 0; fd < 512; fd++) count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void many(void) {
    enum { COUNT = 150 };
    int files[COUNT], before = open_count();
    for (int index = 0; index < COUNT; index++) {
        char name[16];
        snprintf(name, sizeof name, "file%d", index);
        files[index] = open(name, O_WRONLY | O_CREAT, 0600);
        CHECK(change(files[index], EVFILT_VNODE, EV_ADD | EV_CLEAR, NOTE_WRITE, 0) == 0);
        CHECK(change(index, EVFILT_USER, EV_ADD | EV_CLEAR, 0, 0) == 0 && change(index, EVFILT_TIMER, EV_ADD, NOTE_SECONDS, 1000) == 0);
    }
    struct pollfd readable = {queue, POLLIN};
    CHECK(open_count() <= before + COUNT + 4 && poll(&readable, 1, 0) == 0);
    CHECK(write(files[7], "x", 1) == 1 && poll(&readable, 1, 30000) == 1 && next(0) == 1 && got.ident == files[7]);
    for (int index = 0; index < COUNT; index++) {
        CHECK(write(files[index], "x", 1) == 1 && next(0) == 1 && got.ident == files[index] && got.fflags == NOTE_WRITE);
        CHECK(change(index, EVFILT_TIMER, EV_ADD, NOTE_ABSOLUTE, 1) == 0 && next(30) == 1 && got.ident == index && got.data == 1);
    }
    // The child of a fork has watches of its own, and leaves its parent's alone.
    CHECK(IN_CHILD(queue = kqueue(); change(files[0], EVFILT_VNODE, EV_ADD, NOTE_WRITE, 0); write(files[0], "x", 1); CHECK(next(30) == 1)) == 0);
    CHECK(next(0) == 1 && got.ident == files[0] && next(0) == 0);
}

// Events that are not cleared take turns.
static void levels(void) {
    int file = open("level", O_WRONLY | O_CREAT, 0600), seen = 0;
    CHECK(change(file, EVFILT_VNODE, EV_ADD, NOTE_WRITE, 0) == 0 && write(file, "x", 1) == 1);
    CHECK(change(1000, EVFILT_USER, EV_ADD, NOTE_TRIGGER, 0) == 0);
    for (int round = 0; round < 6; round++) seen += next(0) == 1 && got.filter == EVFILT_VNODE;
    CHECK(seen == 3 && close(file) == 0 && change(1000, EVFILT_USER, EV_DELETE, 0, 0) == 0 && next(0) == 0);
}

static int error_of(int fd) {
    int error;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    return error;
}

static void socket_errors(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(bind(listener, (void *)&address, size) == 0 && getsockname(listener, (void *)&address, &size) == 0);

    fcntl(client, F_SETFL, O_NONBLOCK);
    FAILS(connect(client, (void *)&address, size), EINPROGRESS);
    CHECK(change(client, EVFILT_WRITE, EV_ADD, 0, 0) == 0);
    for (int round = 0; round < 2; round++) CHECK(next(30) == 1 && got.flags & EV_EOF && got.fflags == ECONNREFUSED);
    CHECK(error_of(client) == ECONNREFUSED && error_of(client) == 0 && close(client) == 0);

    client = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(listen(listener, 1) == 0 && connect(client, (void *)&address, size) == 0);
    int server = accept(listener, NULL, NULL);
    setsockopt(server, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger)), close(server);
    CHECK(change(client, EVFILT_READ, EV_ADD, 0, 0) == 0 && next(30) == 1 && got.flags & EV_EOF && got.fflags == ECONNRESET);
    FAILS(read(dup(client), &size, 1), ECONNRESET);
    CHECK(read(client, &size, 1) == 0 && next(0) == 1 && got.flags & EV_EOF && got.fflags == 0);
}

// A Mac's queue has no descriptors of its own, so the program may take any number but the queue's.
static void numbers_taken(void) {
    pid_t child = fork();
    if (child == 0) sleep(60), _exit(0);
    close(queue), queue = kqueue(), signal(SIGUSR1, SIG_IGN);
    CHECK(change(SIGUSR1, EVFILT_SIGNAL, EV_ADD, 0, 0) == 0 && change(1, EVFILT_USER, EV_ADD | EV_CLEAR, 0, 0) == 0);
    CHECK(change(child, EVFILT_PROC, EV_ADD, NOTE_EXIT, 0) == 0 && change(2, EVFILT_TIMER, EV_ADD, NOTE_SECONDS, 1000) == 0);
    int file = open("taken", O_RDWR | O_CREAT, 0600);
    for (int fd = 3; fd < 200; fd++) CHECK(fd == queue || dup2(file, fd) == fd);
    CHECK(raise(SIGUSR1) == 0 && next(30) == 1 && got.filter == EVFILT_SIGNAL);
    CHECK(change(1, EVFILT_USER, 0, NOTE_TRIGGER, 0) == 0 && next(30) == 1 && got.filter == EVFILT_USER);
    CHECK(change(2, EVFILT_TIMER, EV_ADD, NOTE_ABSOLUTE | NOTE_MACHTIME, 1) == 0 && next(30) == 1 && got.filter == EVFILT_TIMER);
    CHECK(kill(child, SIGKILL) == 0 && next(30) == 1 && got.filter == EVFILT_PROC && close(queue) == 0);
    for (int fd = 3; fd < 200; fd++) CHECK(fd == queue || lseek(fd, 0, SEEK_END) == 0);
}

int main(void) {
    queue = kqueue();
    many(), levels(), socket_errors(), numbers_taken();
    puts("done"); //> done
}
