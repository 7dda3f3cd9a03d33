// `close` and `dup` are safe in a signal handler, even for a kqueue and what it watches. Here the
// handler interrupts malloc, so one that allocated or freed would wait for malloc's lock for good.
//# variants: chained
//# timeout: 20
#include "check.h"
#include <pthread.h>
#include <signal.h>
#include <sys/event.h>
#include <sys/time.h>

enum { WATCHED = 150 };
static int queue, watched[WATCHED];
static volatile sig_atomic_t is_closed, keeps_queue;

static void close_all(int signal) {
    for (int index = 0; index < WATCHED / 2; index++) close(watched[index]);
    int copy = dup(queue);
    close(queue);
    if (keeps_queue) queue = copy;
    else close(copy);
    for (int index = WATCHED / 2; index < WATCHED; index++) close(watched[index]);
    is_closed = 1;
}

static void *nothing(void *unused) { return NULL; }

static int open_count(void) {
    int count = 0;
    for (int fd = 0; fd < 2 * WATCHED; fd++) count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

int main(void) {
    // malloc takes no lock until there has been a second thread.
    pthread_t thread;
    int ends[2];
    CHECK(pthread_create(&thread, NULL, nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(pipe(ends) == 0 && write(ends[1], "x", 1) == 1 && signal(SIGALRM, close_all) != SIG_ERR);
    int before = open_count();
    for (int round = 0; round < 60; round++) {
        keeps_queue = round % 2, is_closed = 0, queue = kqueue();
        struct kevent event = {1, EVFILT_TIMER, EV_ADD, NOTE_SECONDS, 1000};
        CHECK(kevent(queue, &event, 1, NULL, 0, NULL) == 0);
        for (int index = 0; index < WATCHED; index++) {
            event = (struct kevent){watched[index] = dup(ends[0]), EVFILT_READ, EV_ADD};
            CHECK(kevent(queue, &event, 1, NULL, 0, NULL) == 0);
        }
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 300}}, NULL);
        for (void *volatile block; !is_closed; free(block)) block = calloc(1, 5000);
        if (keeps_queue) CHECK(kevent(queue, NULL, 0, &event, 1, &(struct timespec){0}) == 0 && close(queue) == 0);
        CHECK(open_count() == before);
    }
    puts("done"); //> done
}
