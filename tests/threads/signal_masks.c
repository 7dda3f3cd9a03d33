// sigprocmask changes every thread, and a kqueue sees a blocked signal, which stays pending.
//# variants: macho
//# timeout: 20
//# no-valgrind: it faults on purpose, and starts objrun again
#include "libsystem/check.h"
#include "asleep.h"
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/event.h>
#include <sys/mman.h>
#include <sys/select.h>

static atomic_int handled, sender;
static _Atomic(pthread_t) handler_thread;
static int ends[2];

static void count(int signal, siginfo_t *information, void *context) {
    sender = information->si_pid, handler_thread = pthread_self();
    handled++;
}

static void handle(int signal) { sigaction(signal, &(struct sigaction){.sa_sigaction = count, .sa_flags = SA_SIGINFO}, NULL); }
static void await_handled(int total) { while (handled < total) usleep(500); }
#define ONLY(signal) (&(sigset_t){sigmask(signal)})

static int is_blocked(int signal) {
    sigset_t set;
    pthread_sigmask(SIG_BLOCK, NULL, &set);
    return sigismember(&set, signal);
}

static int is_pending(int signal) {
    sigset_t set;
    sigpending(&set);
    return sigismember(&set, signal);
}

// Sleeps until told, and gives whether it then blocks the signal, or -1 if it was interrupted.
static void *report(void *signal) { return (void *)(read(ends[0], &(char){0}, 1) == 1 ? is_blocked((long)signal) : -1L); }
static long ask(pthread_t thread) { return write(ends[1], "x", 1), joined(thread); }

static void *take(void *signal) {
    int taken = 0;
    sigwait(ONLY((long)signal), &taken);
    return (void *)(long)taken;
}

static void *unblock_and_wait(void *signal) {
    int before = handled;
    pthread_sigmask(SIG_UNBLOCK, ONLY((long)signal), NULL);
    await_handled(before + 1);
    return NULL;
}

static void *await_first(void *unused) { return await_handled(1), NULL; }

static char *page;
static void allow(int signal) { mprotect(page, 4096, PROT_READ); }
static void *touch(void *unused) { return report((void *)SIGHUP), (void *)(long)*(volatile char *)page; }

static char large[1 << 20];
static void *write_large(void *fd) { return (void *)write((long)fd, large, sizeof large); }

static void every_thread(void) {
    pthread_t thread = start_asleep(report, (void *)SIGTERM);
    sigprocmask(SIG_BLOCK, ONLY(SIGTERM), NULL);
    kill(getpid(), SIGTERM);
    CHECK(joined(start_asleep(take, (void *)SIGTERM)) == SIGTERM);
    CHECK(ask(thread) == 1);

    // This thread was born with the signal blocked.
    handle(SIGTERM);
    thread = start_asleep(await_first, NULL);
    pthread_kill(thread, SIGTERM);
    await_sleep(thread);
    CHECK(handled == 0);
    sigprocmask(SIG_UNBLOCK, ONLY(SIGTERM), NULL);
    await_handled(1);
    CHECK(handler_thread == thread && joined(thread) == 0);

    thread = start_asleep(report, (void *)SIGHUP);
    pthread_sigmask(SIG_BLOCK, ONLY(SIGHUP), NULL);
    CHECK(ask(thread) == 0);

    // A moment with everything blocked does not kill a thread that handles its own faults.
    sigset_t old;
    page = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    signal(SIGSEGV, allow), signal(SIGBUS, allow);
    thread = start_asleep(touch, NULL);
    sigprocmask(SIG_BLOCK, &(sigset_t){~0u}, &old);
    write(ends[1], "x", 1);
    usleep(20000);
    sigprocmask(SIG_SETMASK, &old, NULL);
    CHECK(joined(thread) == 0);

    int status = IN_CHILD({
        start_asleep(report, NULL);
        sigprocmask(SIG_BLOCK, ONLY(SIGINT), NULL);
        kill(getpid(), SIGINT);
        while (!is_pending(SIGINT)) usleep(500);
        write(1, "survived\n", 9); //> survived
        sigprocmask(SIG_UNBLOCK, ONLY(SIGINT), NULL);
        for (;;) pause();
    });
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static int watch(int signal) {
    int queue = kqueue();
    kevent(queue, &(struct kevent){signal, EVFILT_SIGNAL, EV_ADD}, 1, NULL, 0, NULL);
    return queue;
}

static long arrivals(int queue, int seconds) {
    struct kevent event;
    return kevent(queue, NULL, 0, &event, 1, &(struct timespec){seconds}) == 1 ? event.data : 0;
}

static void watched(char *program) {
    handled = 0;
    handle(SIGUSR1);
    sigprocmask(SIG_BLOCK, ONLY(SIGUSR1), NULL);
    kill(getpid(), SIGUSR1);
    int queue = watch(SIGUSR1);
    CHECK(arrivals(queue, 0) == 0 && is_pending(SIGUSR1) && is_blocked(SIGUSR1));
    for (int round = 0; round < 3; round++) {
        kill(getpid(), SIGUSR1);
        CHECK(arrivals(queue, 30) == 1 && handled == 0);
    }
    CHECK(IN_CHILD(exit(is_pending(SIGUSR1) || !is_blocked(SIGUSR1))) == 0);

    // It is delivered once when it is let in, by any means, and is not counted again.
    sigprocmask(SIG_UNBLOCK, ONLY(SIGUSR1), NULL);
    CHECK(handled == 1 && sender == getpid() && !is_pending(SIGUSR1) && arrivals(queue, 0) == 0);
    sigprocmask(SIG_BLOCK, ONLY(SIGUSR1), NULL);
    raise(SIGUSR1);
    FAILS(sigsuspend(&(sigset_t){0}), EINTR);
    raise(SIGUSR1);
    FAILS(pselect(0, NULL, NULL, NULL, NULL, &(sigset_t){0}), EINTR);
    raise(SIGUSR1);
    CHECK(take((void *)SIGUSR1) == (void *)SIGUSR1);
    CHECK(handled == 3 && is_blocked(SIGUSR1) && arrivals(queue, 0) == 3);

    // A thread that waits for it, or has it unblocked, gets it.
    pthread_t thread = start_asleep(take, (void *)SIGUSR1);
    kill(getpid(), SIGUSR1);
    CHECK(joined(thread) == SIGUSR1 && arrivals(queue, 30) == 1);
    thread = start_asleep(unblock_and_wait, (void *)SIGUSR1);
    kill(getpid(), SIGUSR1);
    joined(thread);
    CHECK(handler_thread == thread && arrivals(queue, 30) == 1);

    // A new thread inherits the mask, and its sleep is not cut short.
    thread = start_asleep(report, (void *)SIGUSR1);
    pthread_kill(thread, SIGUSR1);
    CHECK(arrivals(queue, 30) == 1 && ask(thread) == 1 && handled == 4);

    int wide[2];
    pipe(wide);
    thread = start_asleep(write_large, (void *)(long)wide[1]);
    pthread_kill(thread, SIGUSR1);
    CHECK(arrivals(queue, 30) == 1);
    for (long left = sizeof large; left > 0;) left -= read(wide[0], (char[4096]){0}, 4096);
    CHECK(joined(thread) == sizeof large);

    // An ignored signal is counted and dropped.
    signal(SIGUSR1, SIG_IGN);
    raise(SIGUSR1);
    CHECK(arrivals(queue, 0) == 1 && !is_pending(SIGUSR1));

    pid_t child;
    handle(SIGUSR1);
    raise(SIGUSR1);
    posix_spawn(&child, program, NULL, NULL, (char *[]){program, "spawned", NULL}, NULL);
    CHECK(status_of(child) == 0); //> spawned: blocked 1, pending 0
    fflush(stdout);
    execl(program, program, "executed", NULL); //> executed: blocked 1, pending 1
}

int main(int count, char **words) {
    if (count > 1) return printf("%s: blocked %d, pending %d\n", words[1], is_blocked(SIGUSR1), is_pending(SIGUSR1)), 0;
    // A shell has its background jobs ignore it.
    signal(SIGINT, SIG_DFL);
    pipe(ends);
    every_thread();
    watched(words[0]);
}
