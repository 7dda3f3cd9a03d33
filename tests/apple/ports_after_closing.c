// Ports are no descriptors. Closing every descriptor loses none, and none touches a later file.
//# variants: chained
#include <fcntl.h>
#include <mach/mach.h>
#include <stdio.h>
#include <sys/event.h>
#include <unistd.h>

static int events_on(mach_port_t port) {
    struct kevent event;
    EV_SET(&event, port, EVFILT_MACHPORT, EV_ADD, 0, 0, NULL);
    int count = kevent(kqueue(), &event, 1, &event, 1, &(struct timespec){0});
    return count == 1 && event.flags & EV_ERROR ? -1 : count;
}

int main(void) {
    mach_port_t port, set;
    mach_port_allocate(mach_task_self(), MACH_PORT_RIGHT_RECEIVE, &port);
    mach_port_allocate(mach_task_self(), MACH_PORT_RIGHT_PORT_SET, &set);
    mach_port_insert_member(mach_task_self(), port, set);
    printf("%d before\n", events_on(set)); //> 0 before

    for (int fd = 3; fd < 64; fd++)
        close(fd);
    int file = -1;
    for (int i = 0; i < 32; i++)
        file = open("file", O_WRONLY | O_CREAT | O_APPEND, 0600);
    mach_msg_header_t message = {MACH_MSGH_BITS(MACH_MSG_TYPE_MAKE_SEND, 0), sizeof message, port};
    printf("sent: %d\n", mach_msg(&message, MACH_SEND_MSG, sizeof message, 0, 0, 0, 0)); //> sent: 0
    printf("%d bytes\n", (int)lseek(file, 0, SEEK_END));                                 //> 0 bytes
    printf("%d after\n", events_on(set));                                                //> 1 after
}
