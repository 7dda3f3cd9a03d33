// Closing or replacing a descriptor ends the calls that wait on it, and no others.
//# variants: macho
#include "libsystem/check.h"
#include "asleep.h"
#include <netinet/in.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/event.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/uio.h>

static int fd, ends[2];
static char buffer[4096];
static struct iovec piece = {buffer, sizeof buffer};
static struct msghdr message = {.msg_iov = &piece, .msg_iovlen = 1};
static struct pollfd watched;
static fd_set set;
static sigjmp_buf escape;

// Each gives its call's result, or the negated error.
#define CALL(name, call) \
    static void *name(void *unused) { long result = call; return (void *)(result < 0 ? -(long)errno : result); }
CALL(in_read, read(fd, buffer, 1))
CALL(in_readv, readv(fd, &piece, 1))
CALL(in_recv, recv(fd, buffer, 1, 0))
CALL(in_recvfrom, recvfrom(fd, buffer, 1, 0, NULL, NULL))
CALL(in_recvmsg, recvmsg(fd, &message, 0))
CALL(in_write, write(fd, buffer, sizeof buffer))
CALL(in_writev, writev(fd, &piece, 1))
CALL(in_send, send(fd, buffer, sizeof buffer, 0))
CALL(in_sendmsg, sendmsg(fd, &message, 0))
CALL(in_accept, accept(fd, NULL, NULL))
CALL(in_kevent, kevent(fd, NULL, 0, &(struct kevent){0}, 1, NULL))
CALL(in_select, (FD_ZERO(&set), FD_SET(fd, &set), select(fd + 1, &set, NULL, NULL, NULL)))
CALL(in_poll, (watched = (struct pollfd){fd, POLLIN}, poll(&watched, 1, -1)))

static void fill(int fd) {
    fcntl(fd, F_SETFL, O_NONBLOCK);
    while (write(fd, buffer, sizeof buffer) > 0) continue;
    fcntl(fd, F_SETFL, 0);
}

static long when_closed(int target, void *(*call)(void *)) {
    fd = target;
    pthread_t thread = start_asleep(call, NULL);
    CHECK(close(target) == 0);
    return joined(thread);
}

static long on_socket(void *(*call)(void *), int is_full) {
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    if (is_full) fill(ends[0]);
    long result = when_closed(ends[0], call);
    close(ends[1]);
    return result;
}

static void jump(int signal) { siglongjmp(escape, 1); }

static void *leave_by_jump(void *unused) {
    if (!sigsetjmp(escape, 1)) read(fd, buffer, 1);
    return (void *)(long)usleep(100000);
}

int main(void) {
    void *(*readers[])(void *) = {in_read, in_readv, in_recv, in_recvfrom, in_recvmsg, in_select};
    void *(*writers[])(void *) = {in_write, in_writev, in_send, in_sendmsg};
    for (int i = 0; i < 6; i++) CHECK(on_socket(readers[i], 0) == -EBADF);
    for (int i = 0; i < 4; i++) CHECK(on_socket(writers[i], 1) == -EBADF);
    CHECK(on_socket(in_poll, 0) == 1 && watched.revents == POLLNVAL);
    CHECK(when_closed(kqueue(), in_kevent) == -EBADF);
    pipe(ends);
    CHECK(when_closed(ends[0], in_read) == 0);
    close(ends[1]);

    // Every acceptor has left when close returns, so the address is free.
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    fd = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(bind(fd, (void *)&address, sizeof address) == 0 && listen(fd, 1) == 0);
    getsockname(fd, (void *)&address, &(socklen_t){sizeof address});
    pthread_t acceptors[3];
    for (int i = 0; i < 3; i++) acceptors[i] = start_asleep(in_accept, NULL);
    close(fd);
    CHECK(bind(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0);
    for (int i = 0; i < 3; i++) CHECK(joined(acceptors[i]) == -ECONNABORTED);

    // dup2 closes too. Closing a duplicate, or another descriptor, disturbs nobody.
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    fd = ends[0];
    pthread_t thread = start_asleep(in_read, NULL);
    close(dup(fd));
    write(ends[1], "x", 1);
    CHECK(joined(thread) == 1);
    thread = start_asleep(in_read, NULL);
    dup2(ends[1], fd);
    CHECK(joined(thread) == -EBADF);

    // A call that a handler has jumped out of is over.
    signal(SIGUSR1, jump);
    pipe(ends);
    fd = ends[0];
    thread = start_asleep(leave_by_jump, NULL);
    pthread_kill(thread, SIGUSR1);
    await_sleep(thread);
    close(fd);
    CHECK(joined(thread) == 0);

    // However the two race, the reader does not stay asleep.
    for (int round = 0; round < 300; round++) {
        socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
        fd = ends[0];
        pthread_create(&thread, NULL, readers[round % 5], NULL);
        for (volatile int spin = 0; spin < round * 100; spin++) continue;
        close(fd);
        CHECK(joined(thread) == -EBADF);
        close(ends[1]);
    }
    puts("done"); //> done
}
