// pthread_cancel ends a thread at a cancellation point, and nowhere else.
//# variants: macho
#include "runtime/check.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static volatile int started, cancelled;
static int empty_pipe[2];

static void say(void *word) { note(word); }
static void unlock(void *unused) { note(pthread_mutex_unlock(&mutex) ? "unowned" : "owned"); }

static void in_read(void) { read(empty_pipe[0], &(char){0}, 1); }
static void in_sleep(void) { sleep(100); }

static void in_poll(void) { poll(NULL, 0, -1); }
static void in_sigwait(void) { sigwait(&(sigset_t){sigmask(SIGUSR1)}, &(int){0}); }

// None of these ever blocks.
static int zeros;
static void reading(void) { for (;;) read(zeros, &(char){0}, 1); }
static void writing(void) { for (;;) write(zeros, "", 1); }
static void opening(void) { for (;;) open("missing", O_RDONLY); }
static void reaping(void) { for (;;) waitpid(-1, NULL, WNOHANG); }

static pthread_t reader;
static void *read_one(void *unused) { return (void *)read(empty_pipe[0], &(char){0}, 1); }
static void in_join(void) { pthread_join(reader, NULL); }

extern int usleep_to_the_end(useconds_t) __asm__("_usleep$NOCANCEL");
static void not_a_point(void) {
    while (!cancelled)
        CHECK(usleep_to_the_end(8000) == 0);
    note("slept");
    pthread_testcancel();
}

static void in_wait(void) {
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(unlock, NULL);
    for (;;)
        pthread_cond_wait(&never, &mutex);
    pthread_cleanup_pop(0);
}

static void busy_first(void) {
    while (!cancelled)
        continue;
    note("busy");
    in_read();
}

static void disabled_first(void) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    started = 2;
    while (!cancelled)
        CHECK(usleep(500) == 0);
    note("disabled");
    int old;
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &old);
    CHECK(old == PTHREAD_CANCEL_DISABLE);
    pthread_testcancel();
}

static void anywhere(void) {
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    while (started)
        continue;
}

static void *run(void *body) {
    pthread_cleanup_push(say, "cleanup");
    started = 1;
    ((void (*)(void))body)();
    pthread_cleanup_pop(0);
    return NULL;
}

static void cancel(void (*body)(void)) {
    started = cancelled = notes[0] = 0;
    pthread_t thread = start_thread(run, body);
    do
        usleep(2000);
    while (started < (body == disabled_first ? 2 : 1));
    pthread_cancel(thread);
    usleep(2000);
    cancelled = 1;
    CHECK(finish_thread(thread) == PTHREAD_CANCELED);
    puts(notes);
}

int main(void) {
    pipe(empty_pipe);
    cancel(in_read);        //> cleanup
    cancel(in_sleep);       //> cleanup
    cancel(in_wait);        //> owned cleanup
    cancel(busy_first);     //> busy cleanup
    cancel(disabled_first); //> disabled cleanup
    cancel(anywhere);       //> cleanup
    cancel(in_poll);        //> cleanup
    cancel(in_sigwait);     //> cleanup
    cancel(not_a_point);    //> slept cleanup

    zeros = open("/dev/zero", O_RDWR);
    cancel(reading); //> cleanup
    cancel(writing); //> cleanup
    cancel(opening); //> cleanup
    cancel(reaping); //> cleanup

    // The thread that it waited for can still be joined.
    reader = start_thread(read_one, NULL);
    cancel(in_join); //> cleanup
    write(empty_pipe[1], "", 1);
    CHECK(finish_thread(reader) == (void *)1);
}
