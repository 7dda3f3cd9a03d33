// Each kind of kqueue event.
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
    return kevent(queue, &(struct kevent){ident, filter, flags, fflags, data, &queue}, 1, NULL, 0, NULL);
}

static int is_quiet(void) { return kevent(queue, NULL, 0, &got, 1, &(struct timespec){0}) == 0; }

static int arrives(uintptr_t ident, int filter) {
    return kevent(queue, NULL, 0, &got, 1, &(struct timespec){30}) == 1 && got.ident == ident && got.filter == filter && got.udata == &queue;
}

static volatile int ticks, spare;

static void close_spare(int signal) { close(spare), ticks++; }

// A handler may close a watched descriptor at any moment. Only a handler interrupts a wait.
static void interruptions(void) {
    signal(SIGALRM, SIG_IGN), change(SIGALRM, EVFILT_SIGNAL, EV_ADD, 0, 0), ualarm(20000, 0);
    CHECK(arrives(SIGALRM, EVFILT_SIGNAL));
    ualarm(1000, 1000);
    CHECK(usleep(5000) == 0 && poll(NULL, 0, 5) == 0 && select(0, NULL, NULL, NULL, &(struct timeval){0, 5000}) == 0);
    ualarm(0, 0), change(SIGALRM, EVFILT_SIGNAL, EV_DELETE, 0, 0);
    CHECK(IN_CHILD(queue = kqueue(); change(SIGALRM, EVFILT_SIGNAL, EV_ADD, 0, 0); execl("/bin/sh", "sh", "-c", "kill -ALRM $$", NULL)) == 0);
    spare = -1, signal(SIGALRM, close_spare), ualarm(1000, 1000);
    FAILS(kevent(queue, NULL, 0, &got, 1, NULL), EINTR);
    CHECK(sleep(30) > 20);
    int ends[2];
    pipe(ends), spare = 100;
    while (ticks < 50) dup2(ends[0], spare), change(spare, EVFILT_READ, EV_ADD, 0, 0), is_quiet();
    ualarm(0, 0);
}

static void counts(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), ends[2];
    CHECK(bind(listener, (void *)&address, size) == 0 && listen(listener, 5) == 0 && getsockname(listener, (void *)&address, &size) == 0);
    for (int count = 0; count < 2; count++) connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, size);
    // The structure needs only four-byte alignment.
    _Alignas(8) struct { int before; struct kevent event; } odd = {0, {listener, EVFILT_READ, EV_ADD}};
    for (int tries = 0; tries < 1000 && got.data != 2; tries++) kevent(queue, &odd.event, 1, &got, 1, NULL), usleep(1000);
    CHECK(got.ident == listener && got.data == 2 && close(listener) == 0);
    FAILS(listen(socket(AF_INET, SOCK_DGRAM, 0), 1), EOPNOTSUPP);

    struct stat pipe_state;
    pipe(ends), write(ends[1], "abc", 3), close(ends[1]);
    CHECK(fstat(ends[0], &pipe_state) == 0 && pipe_state.st_size == 3 && *read_text(ends[0]));
    struct pollfd ended = {ends[0], POLLIN};
    CHECK(poll(&ended, 1, 0) == 1 && ended.revents == (POLLIN | POLLHUP));
}

int main(void) {
    int ends[2];
    queue = kqueue();
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    CHECK(change(ends[0], EVFILT_READ, EV_ADD, 0, 0) == 0 && change(ends[0], EVFILT_WRITE, EV_ADD | EV_CLEAR, 0, 0) == 0);
    CHECK(arrives(ends[0], EVFILT_WRITE) && got.data > 1000 && is_quiet() && change(ends[0], EVFILT_WRITE, EV_DELETE, 0, 0) == 0);
    write(ends[1], "abc", 3);
    CHECK(arrives(ends[0], EVFILT_READ) && arrives(ends[0], EVFILT_READ) && got.data == 3);
    CHECK(change(ends[0], EVFILT_READ, EV_DISABLE, 0, 0) == 0 && is_quiet() && change(ends[0], EVFILT_READ, EV_ENABLE, 0, 0) == 0);
    close(ends[1]);
    CHECK(arrives(ends[0], EVFILT_READ) && got.flags & EV_EOF);
    // Closing a descriptor drops its events, even while a duplicate is open.
    CHECK(dup(ends[0]) >= 0 && close(ends[0]) == 0 && is_quiet());
    FAILS(change(ends[0], EVFILT_READ, EV_DELETE, 0, 0), ENOENT);
    CHECK(kevent(queue, &(struct kevent){900, EVFILT_READ, EV_ADD}, 1, &got, 1, NULL) == 1 && got.flags & EV_ERROR && got.data == EBADF);

    CHECK(change(1, EVFILT_USER, EV_ADD | EV_CLEAR, 0, 0) == 0 && is_quiet());
    CHECK(change(1, EVFILT_USER, 0, NOTE_TRIGGER | NOTE_FFOR | 5, 0) == 0 && arrives(1, EVFILT_USER) && got.fflags == 5 && is_quiet());
    struct kevent64_s trigger = {1, EVFILT_USER, 0, NOTE_TRIGGER, .udata = 64}, long_event;
    CHECK(kevent64(queue, &trigger, 1, &long_event, 1, KEVENT_FLAG_IMMEDIATE, NULL) == 1 && long_event.udata == 64);
    CHECK(change(2, EVFILT_TIMER, EV_ADD | EV_ONESHOT, NOTE_USECONDS, 500) == 0 && arrives(2, EVFILT_TIMER) && got.data == 1);
    FAILS(change(2, EVFILT_TIMER, EV_DELETE, 0, 0), ENOENT);

    CHECK(change(SIGUSR1, EVFILT_SIGNAL, EV_ADD, 0, 0) == 0 && signal(SIGUSR1, SIG_IGN) == SIG_DFL);
    raise(SIGUSR1), raise(SIGUSR1);
    CHECK(arrives(SIGUSR1, EVFILT_SIGNAL) && got.data == 2 && is_quiet());

    pid_t child = fork();
    if (child == 0) _exit(is_quiet() ? 1 : 5);
    CHECK(change(child, EVFILT_PROC, EV_ADD, NOTE_EXIT | NOTE_EXITSTATUS, 0) == 0 && arrives(child, EVFILT_PROC));
    CHECK(got.data == 5 << 8 && status_of(child) == 5 << 8 && is_quiet());

    int writer = open("file", O_WRONLY | O_CREAT, 0600), reader = open("file", O_RDONLY);
    CHECK(change(reader, EVFILT_READ, EV_ADD, 0, 0) == 0 && is_quiet() && write(writer, "ab", 2) == 2);
    CHECK(arrives(reader, EVFILT_READ) && got.data == 2 && *read_text(reader) && is_quiet() && close(reader) == 0);
    CHECK(change(writer, EVFILT_VNODE, EV_ADD | EV_CLEAR, NOTE_WRITE | NOTE_EXTEND | NOTE_DELETE, 0) == 0 && is_quiet());
    CHECK(write(writer, "c", 1) == 1 && arrives(writer, EVFILT_VNODE) && got.fflags == (NOTE_WRITE | NOTE_EXTEND));
    CHECK(unlink("file") == 0 && arrives(writer, EVFILT_VNODE) && got.fflags == NOTE_DELETE);
    counts(), interruptions();
    puts("done"); //> done
}
