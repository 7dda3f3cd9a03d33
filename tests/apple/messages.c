// Mach messages between threads, received by mach_msg and through a kqueue.
//# variants: macho
#include "runtime/check.h"
#include <mach/mach.h>
#include <sys/event.h>

static mach_port_t port;
static struct { mach_msg_header_t header; int value; mach_msg_trailer_t trailer; } received;

static kern_return_t post(int value, mach_msg_option_t options) {
    __typeof__(received) message = {{MACH_MSGH_BITS(MACH_MSG_TYPE_COPY_SEND, 0), .msgh_remote_port = port, .msgh_id = 7}, value};
    return mach_msg(&message.header, MACH_SEND_MSG | options, sizeof message - sizeof message.trailer, 0, 0, 0, 0);
}

static kern_return_t take(mach_msg_option_t options, int room) {
    return mach_msg(&received.header, MACH_RCV_MSG | options, 0, room, port, 0, 0);
}

static void *count(void *unused) {
    for (int value = 0; value < 100; value++)
        CHECK(post(value, 0) == MACH_MSG_SUCCESS);
    return NULL;
}

int main(void) {
    task_t self = mach_task_self();
    mach_port_limits_t limits = {1};
    CHECK(mach_port_allocate(self, MACH_PORT_RIGHT_RECEIVE, &port) == KERN_SUCCESS);
    CHECK(mach_port_insert_right(self, port, port, MACH_MSG_TYPE_MAKE_SEND) == KERN_SUCCESS);
    CHECK(mach_port_set_attributes(self, port, MACH_PORT_LIMITS_INFO, (void *)&limits, 1) == KERN_SUCCESS);

    pthread_t sender = start_thread(count, NULL);
    for (int value = 0; value < 100; value++)
        CHECK(take(0, sizeof received) == MACH_MSG_SUCCESS && received.value == value);
    finish_thread(sender);
    CHECK(received.header.msgh_local_port == port && received.header.msgh_id == 7);
    CHECK(take(MACH_RCV_TIMEOUT, sizeof received) == MACH_RCV_TIMED_OUT);
    CHECK(post(42, 0) == MACH_MSG_SUCCESS && post(43, MACH_SEND_TIMEOUT) == MACH_SEND_TIMED_OUT);
    CHECK(take(MACH_RCV_LARGE, sizeof received.header) == MACH_RCV_TOO_LARGE);

    int queue = kqueue();
    struct kevent64_s event = {port, EVFILT_MACHPORT, EV_ADD, MACH_RCV_MSG, .ext = {(uint64_t)&received, sizeof received}};
    CHECK(kevent64(queue, &event, 1, &event, 1, 0, NULL) == 1 && event.fflags == MACH_MSG_SUCCESS);
    printf("%d\n", received.value); //> 42
    CHECK(kevent64(queue, NULL, 0, &event, 1, KEVENT_FLAG_IMMEDIATE, NULL) == 0);

    struct { mach_msg_header_t header; mach_msg_body_t body; mach_msg_port_descriptor_t carried; mach_msg_trailer_t trailer; } complex = {
        {MACH_MSGH_BITS_COMPLEX | MACH_MSG_TYPE_COPY_SEND, .msgh_remote_port = port}, {1}, {port, .disposition = MACH_MSG_TYPE_MAKE_SEND}};
    CHECK(mach_msg(&complex.header, MACH_SEND_MSG | MACH_RCV_MSG, sizeof complex - 8, sizeof complex, port, 0, 0) == MACH_MSG_SUCCESS);
    CHECK(complex.carried.name == port && complex.carried.disposition == MACH_MSG_TYPE_PORT_SEND);

    CHECK(mach_port_mod_refs(self, port, MACH_PORT_RIGHT_RECEIVE, -1) == KERN_SUCCESS);
    CHECK(post(0, 0) == MACH_SEND_INVALID_DEST && take(0, sizeof received) == MACH_RCV_INVALID_NAME);
}
