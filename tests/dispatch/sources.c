// Each kind of source.
#include "runtime/check.h"
#include <dispatch/dispatch.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static dispatch_queue_t queue;
static dispatch_semaphore_t ended;

// Starts a source that is cancelled once `handler` returns true.
static dispatch_source_t watch(dispatch_source_type_t type, long handle, long mask, bool (^handler)(long data)) {
    dispatch_source_t source = dispatch_source_create(type, handle, mask, queue);
    dispatch_source_set_event_handler(source, ^{
      if (handler(dispatch_source_get_data(source)))
          dispatch_source_cancel(source);
    });
    dispatch_source_set_cancel_handler(source, ^{ dispatch_release(source), dispatch_semaphore_signal(ended); });
    dispatch_source_set_registration_handler(source, ^{ dispatch_semaphore_signal(ended); });
    dispatch_resume(source);
    dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
    return source;
}

static void finish(const char *what) {
    printf("%s%s\n", what, dispatch_semaphore_wait(ended, dispatch_walltime(NULL, 30 * NSEC_PER_SEC)) ? " timed out" : "");
}

int main(void) {
    queue = dispatch_queue_create("events", NULL);
    ended = dispatch_semaphore_create(0);

    __block long ticks = 0;
    dispatch_time_t start = dispatch_time(DISPATCH_TIME_NOW, 0);
    dispatch_source_t source = watch(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, ^bool(long data) { return (ticks += data) >= 5; });
    dispatch_source_set_timer(source, start, 2 * NSEC_PER_MSEC, 0);
    finish("timer"); //> timer
    CHECK(dispatch_time(DISPATCH_TIME_NOW, 0) >= start + 8 * NSEC_PER_MSEC);

    source = watch(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, ^bool(long data) { return printf("merged %ld\n", data); });
    dispatch_suspend(source);
    dispatch_source_merge_data(source, 3), dispatch_source_merge_data(source, 4);
    dispatch_resume(source); //> merged 7
    finish("add");           //> add

    static int ends[2];
    pipe(ends);
    watch(DISPATCH_SOURCE_TYPE_WRITE, ends[1], 0, ^bool(long room) { return write(ends[1], "hello", 5); });
    finish("write"); //> write
    close(ends[1]);
    watch(DISPATCH_SOURCE_TYPE_READ, ends[0], 0, ^bool(long waiting) {
      printf("%ld waiting\n", waiting); //> 5 waiting
      return read(ends[0], (char[8]){0}, 8) == 0; //> 0 waiting
    });
    finish("read"); //> read

    signal(SIGUSR1, SIG_IGN);
    watch(DISPATCH_SOURCE_TYPE_SIGNAL, SIGUSR1, 0, ^bool(long count) { return count == 1; });
    kill(getpid(), SIGUSR1);
    finish("signal"); //> signal

    int file = open("watched", O_CREAT | O_WRONLY, 0600);
    watch(DISPATCH_SOURCE_TYPE_VNODE, file, DISPATCH_VNODE_EXTEND | DISPATCH_VNODE_DELETE, ^bool(long change) {
      if (change == DISPATCH_VNODE_EXTEND)
          unlink("watched");
      return change == DISPATCH_VNODE_DELETE;
    });
    write(file, "x", 1);
    finish("file"); //> file

    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        execl("/bin/sleep", "sleep", "0.01", NULL);
    watch(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, ^bool(long event) { return waitpid(child, NULL, 0) == child; });
    finish("process"); //> process
}
