// Sockets, on the loopback interface and in the current folder.
//# variants: chained
#include "check.h"
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

static void streams(void) {
    struct addrinfo *found, hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    CHECK(getaddrinfo("not numeric", "0", &hints, &found) == EAI_NONAME);
    CHECK(getaddrinfo("127.0.0.1", "0", &hints, &found) == 0 && found->ai_addr->sa_family == AF_INET && !found->ai_next);
    int listener = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0), value = 1;
    struct sockaddr_in address;
    socklen_t length = sizeof address;
    CHECK(bind(listener, found->ai_addr, found->ai_addrlen) == 0 && getsockname(listener, (void *)&address, &length) == 0);
    CHECK(address.sin_len == sizeof address && address.sin_family == AF_INET);
    freeaddrinfo(found);

    int refused = socket(AF_INET, SOCK_STREAM, 0);
    fcntl(refused, F_SETFL, O_NONBLOCK);
    FAILS(connect(refused, (void *)&address, length), EINPROGRESS);
    CHECK(poll(&(struct pollfd){refused, POLLOUT}, 1, -1) == 1);
    CHECK(getsockopt(refused, SOL_SOCKET, SO_ERROR, &value, &(socklen_t){4}) == 0 && value == ECONNREFUSED);

    CHECK(listen(listener, 1) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0 && connect(client, (void *)&address, length) == 0);
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(listener, &ready);
    struct timeval time = {30, 0};
    CHECK(select(listener + 1, &ready, NULL, NULL, &time) == 1 && time.tv_sec == 30);
    int server = accept(listener, NULL, NULL);
    FAILS(recv(server, &value, 1, 0), EAGAIN);
    CHECK(setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &value, 4) == 0);
    FAILS(setsockopt(client, SOL_SOCKET, SO_USELOOPBACK, &value, 4), ENOPROTOOPT);

    put_file("body", "0123456789");
    off_t sent = 5;
    char text[8] = "";
    struct sf_hdtr around = {&(struct iovec){"<", 1}, 1, &(struct iovec){">", 1}, 1};
    CHECK(sendfile(open("body", O_RDONLY), server, 2, &sent, &around, 0) == 0 && sent == 6);
    CHECK(recv(client, text, 6, MSG_WAITALL) == 6);
    SAME(text, "<2345>");

    memset(&time, 0xff, sizeof time);
    time.tv_sec = 0, time.tv_usec = 1000;
    CHECK(setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &time, sizeof time) == 0);
    FAILS(read(client, text, 1), EAGAIN);
}

static void local(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "socket"}, name;
    int receiver = socket(AF_UNIX, SOCK_DGRAM, 0), sender = socket(AF_UNIX, SOCK_DGRAM, 0);
    CHECK(bind(receiver, (void *)&address, sizeof address) == 0 && getsockname(receiver, (void *)&name, &(socklen_t){sizeof name}) == 0);
    SAME(name.sun_path, "socket");

    int passed[2] = {open("body", O_RDONLY), 0};
    union { struct cmsghdr header; char bytes[CMSG_SPACE(sizeof passed)]; } control = {{CMSG_LEN(sizeof passed), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), passed, sizeof passed);
    struct msghdr message = {&address, sizeof address, &(struct iovec){(char[]){"ab"}, 2}, 1, &control, sizeof control};
    CHECK(sendmsg(sender, &message, 0) == 2);
    memset(&control, 0, sizeof control);
    message.msg_iov->iov_len = 1, message.msg_controllen = CMSG_SPACE(sizeof(int));
    CHECK(recvmsg(receiver, &message, 0) == 1 && message.msg_flags == (MSG_TRUNC | MSG_CTRUNC));
    CHECK(control.header.cmsg_level == SOL_SOCKET && control.header.cmsg_len == CMSG_LEN(sizeof(int)));
    int received = *(int *)CMSG_DATA(&control.header);
    SAME(read_text(received), "0123456789");
    FAILS(fcntl(received + 1, F_GETFD), EBADF);

    int ends[2];
    uid_t user, group;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    CHECK(getpeereid(ends[0], &user, &group) == 0 && user == geteuid());
    CHECK(setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, 4) == 0 && close(ends[1]) == 0);
    FAILS(write(ends[0], "x", 1), EPIPE);
    FAILS(send(dup(ends[0]), "x", 1, 0), EPIPE);
    CHECK(pipe(ends) == 0 && fcntl(ends[1], F_SETNOSIGPIPE, 1) == 0 && close(ends[0]) == 0);
    FAILS(write(ends[1], "x", 1), EPIPE);
}

static void names(void) {
    struct sockaddr_in6 address = {sizeof address, AF_INET6, htons(80)};
    char host[64], service[8];
    CHECK(inet_pton(AF_INET6, "::1", &address.sin6_addr) == 1 && IN6_ARE_ADDR_EQUAL(&address.sin6_addr, &in6addr_loopback));
    CHECK(getnameinfo((void *)&address, sizeof address, host, 64, service, 8, NI_NUMERICHOST | NI_NUMERICSERV) == 0);
    CHECK(!strcmp(host, "::1") && !strcmp(service, "80") && gethostbyname("127.0.0.1")->h_addrtype == AF_INET);
    struct ifaddrs *all;
    int families = 0;
    CHECK(getifaddrs(&all) == 0);
    for (struct ifaddrs *one = all; one; one = one->ifa_next)
        if (one->ifa_flags & IFF_LOOPBACK) families |= 1 << one->ifa_addr->sa_family;
    CHECK(families & 1 << AF_INET && families & 1 << AF_LINK);
    freeifaddrs(all);
}

int main(void) {
    streams(), local(), names();
    puts("done"); //> done
}
