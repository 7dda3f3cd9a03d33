// What sources report, and when they are silent.
//# variants: chained native-O0
#include "support.h"
#ifdef __APPLE__
#include <mach/mach.h>
#include <sys/event.h>
#endif

static int open_count(void) {
    int count = 0;
    for (int fd = 0; fd < 512; fd++) count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void growing_file(void) {
    int writer = open("log", O_WRONLY | O_CREAT, 0600), reader = open("log", O_RDONLY);
    Watch *follow = watch(DISPATCH_SOURCE_TYPE_READ, reader, 0, ^{ CHECK(read(reader, (char[4]){0}, 4) > 0); });
    CHECK(is_silent(follow) && write(writer, "abc", 3) == 3 && next_event(follow) == 3);
    CHECK(is_silent(follow) && write(writer, "de", 2) == 2 && next_event(follow) == 2);
    end_watch(follow);
}

static void many_files(void) {
    enum { COUNT = 150 };
    int files[COUNT], before = open_count();
    Watch *watches[COUNT];
    for (int index = 0; index < COUNT; index++) {
        char name[16];
        snprintf(name, sizeof name, "file%d", index);
        files[index] = open(name, O_WRONLY | O_CREAT, 0600);
        watches[index] = watch(DISPATCH_SOURCE_TYPE_VNODE, files[index], DISPATCH_VNODE_WRITE, NULL);
    }
    CHECK(open_count() <= before + COUNT + 2);
    // A second watch on a file can end without ending the first.
    end_watch(watch(DISPATCH_SOURCE_TYPE_VNODE, files[0], DISPATCH_VNODE_WRITE, NULL));
    for (int index = 0; index < COUNT; index++) {
        CHECK(write(files[index], "x", 1) == 1 && next_event(watches[index]) == DISPATCH_VNODE_WRITE);
        end_watch(watches[index]), close(files[index]);
    }
    CHECK(dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, files[0], DISPATCH_VNODE_WRITE, NULL) == NULL);
}

static void folder(void) {
    mkdir("folder", 0700);
    Watch *changes = watch(DISPATCH_SOURCE_TYPE_VNODE, open("folder", O_RDONLY), DISPATCH_VNODE_WRITE | DISPATCH_VNODE_DELETE, NULL);
    int entry = open("folder/entry", O_WRONLY | O_CREAT, 0600);
    CHECK(next_event(changes) == DISPATCH_VNODE_WRITE && write(entry, "x", 1) == 1 && is_silent(changes));
    CHECK(unlink("folder/entry") == 0 && next_event(changes) == DISPATCH_VNODE_WRITE);
    CHECK(rmdir("folder") == 0 && next_event(changes) == DISPATCH_VNODE_DELETE);
}

static void both_directions(void) {
    static int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    Watch *reader = watch(DISPATCH_SOURCE_TYPE_READ, ends[0], 0, ^{ read(ends[0], (char[4]){0}, 4); });
    Watch *writer = watch(DISPATCH_SOURCE_TYPE_WRITE, ends[0], 0, NULL);
    CHECK(next_event(writer) > 4096);
    dispatch_source_cancel(writer->source);
    CHECK(is_silent(reader) && write(ends[1], "ab", 2) == 2 && next_event(reader) == 2);
}

static void finalize(void *semaphore) { dispatch_semaphore_signal(semaphore); }

static void released_without_cancelling(void) {
    dispatch_semaphore_t gone = dispatch_semaphore_create(0);
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, NULL);
    dispatch_source_set_cancel_handler(source, ^{ note("cancelled"); });
    dispatch_set_context(source, gone), dispatch_set_finalizer_f(source, finalize);
    dispatch_activate(source), dispatch_release(source);
    AWAIT(gone);
    CHECK_NOTES("");
}

static void timers(void) {
    Watch *timer = watch(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, NULL);
    dispatch_source_set_timer(timer->source, dispatch_walltime(NULL, 5 * NSEC_PER_MSEC), FOREVER, 0);
    CHECK(next_event(timer) == 1 && is_silent(timer));
    // Deadlines that were missed come as one event.
    dispatch_source_set_timer(timer->source, dispatch_walltime(NULL, -9000 * (int64_t)NSEC_PER_SEC), 3600 * NSEC_PER_SEC, 0);
    CHECK(next_event(timer) == 3 && is_silent(timer));
}

static void nested_kqueue(void) {
#ifdef __APPLE__
    int queue = kqueue();
    kevent(queue, &(struct kevent){1, EVFILT_USER, EV_ADD | EV_CLEAR}, 1, NULL, 0, NULL);
    Watch *events = watch(DISPATCH_SOURCE_TYPE_READ, queue, 0, ^{ CHECK(kevent(queue, NULL, 0, &(struct kevent){0}, 1, NULL) == 1); });
    CHECK(is_silent(events) && kevent(queue, &(struct kevent){1, EVFILT_USER, 0, NOTE_TRIGGER}, 1, NULL, 0, NULL) == 0);
    CHECK(next_event(events) == 1 && is_silent(events));
#endif
}

static void port(void) {
#ifdef __APPLE__
    static mach_port_t port;
    mach_port_allocate(mach_task_self(), MACH_PORT_RIGHT_RECEIVE, &port);
    Watch *messages = watch(DISPATCH_SOURCE_TYPE_MACH_RECV, port, 0, ^{
      mach_msg_empty_rcv_t message;
      CHECK(mach_msg(&message.header, MACH_RCV_MSG, 0, sizeof message, port, 0, 0) == 0 && message.header.msgh_id == 9);
    });
    mach_msg_header_t header = {MACH_MSG_TYPE_MAKE_SEND, sizeof header, port, .msgh_id = 9};
    CHECK(is_silent(messages) && mach_msg(&header, MACH_SEND_MSG, sizeof header, 0, 0, 0, 0) == 0);
    next_event(messages);
    CHECK(is_silent(messages));
#endif
}

int main(void) {
    growing_file(), many_files(), folder(), both_directions(), released_without_cancelling(), timers();
    nested_kqueue(), port();
    puts("done"); //> done
}
