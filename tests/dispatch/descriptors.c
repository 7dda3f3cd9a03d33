// A Mac's libdispatch has no descriptors, so a program may close them all, or use them all up.
//# variants: chained native-O0
//# no-valgrind: lowers the limit on descriptors
#include "support.h"

static dispatch_semaphore_t done;

static void timer_fires(void) {
    dispatch_after(SOON(1), GLOBAL(DEFAULT), ^{ dispatch_semaphore_signal(done); });
    AWAIT(done);
}

static void source_reads(int from, int to) {
    Watch *reader = watch(DISPATCH_SOURCE_TYPE_READ, from, 0, ^{ read(from, (char[1]){0}, 1); });
    CHECK(is_silent(reader) && write(to, "x", 1) == 1 && next_event(reader) == 1);
    end_watch(reader);
}

static void exit_is_seen(Watch *exits, pid_t child) {
    CHECK(is_silent(exits) && kill(child, SIGKILL) == 0 && next_event(exits) == DISPATCH_PROC_EXIT);
    CHECK(waitpid(child, NULL, 0) == child);
}

static void none_free(pid_t child) {
    int ends[2];
    CHECK(pipe(ends) == 0 && setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}) == 0);
    while (dup(0) >= 0) {}
    timer_fires();
    source_reads(ends[0], ends[1]);
    exit_is_seen(watch(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, NULL), child);
}

static void all_closed(pid_t child) {
    int ends[2], kept = open("kept", O_WRONLY | O_CREAT, 0600), others[12];
    pipe(ends), source_reads(ends[0], ends[1]), timer_fires();
    Watch *changes = watch(DISPATCH_SOURCE_TYPE_VNODE, kept, DISPATCH_VNODE_WRITE, NULL);
    Watch *exits = watch(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, NULL);
    int _dispatch_get_main_queue_handle_4CF(void);
    CHECK(_dispatch_get_main_queue_handle_4CF() > 0);
    for (int fd = ends[1] + 1; fd < 64; fd++) close(fd);
    for (int index = 0; index < 12; index++) others[index] = open("other", O_RDWR | O_CREAT, 0600);
    CHECK(pwrite(others[0], "0123456789", 10, 0) == 10);

    dispatch_async(dispatch_get_main_queue(), ^{});
    timer_fires(), source_reads(ends[0], ends[1]);
    CHECK(write(kept, "x", 1) == 1 && next_event(changes) == DISPATCH_VNODE_WRITE);
    exit_is_seen(exits, child);
    // Nothing read, wrote or closed the files that took its numbers.
    for (int index = 0; index < 12; index++) CHECK(lseek(others[index], 0, SEEK_CUR) == 0);
}

int main(int argc, char **argv) {
    pid_t child = fork();
    if (child == 0) sleep(60), _exit(0);
    done = dispatch_semaphore_create(0);
    (argv[1][0] == 'n' ? none_free : all_closed)(child);
    dispatch_async(dispatch_get_main_queue(), ^{ puts("done"), exit(0); });
    dispatch_main();
}

//# run: $RUN ./main none
//> done
//# run: $RUN ./main closed
//> done
