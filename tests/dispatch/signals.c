// A source sees a signal whatever the program does with it, and takes nothing from the program.
//# variants: chained native-O0
#include "support.h"

static _Atomic int handled;
static void handle(int number) { handled++; }

static void await_handled(int count) {
    while (handled < count) usleep(1000);
    CHECK(handled == count);
}

int main(void) {
    Watch *arrivals = watch(DISPATCH_SOURCE_TYPE_SIGNAL, SIGHUP, 0, NULL);
    CHECK(signal(SIGHUP, SIG_IGN) == SIG_DFL && kill(getpid(), SIGHUP) == 0 && next_event(arrivals) == 1);
    struct sigaction action = {.sa_handler = handle}, old;
    CHECK(sigaction(SIGHUP, &action, &old) == 0 && old.sa_handler == SIG_IGN);
    CHECK(kill(getpid(), SIGHUP) == 0 && next_event(arrivals) == 1);
    await_handled(1);

    // While it is blocked it is an event, and stays pending for the handler.
    sigset_t set;
    sigemptyset(&set), sigaddset(&set, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    CHECK(kill(getpid(), SIGHUP) == 0 && next_event(arrivals) == 1 && handled == 1);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    await_handled(2);
    CHECK(is_silent(arrivals));

    end_watch(arrivals);
    raise(SIGHUP);
    CHECK(handled == 3 && signal(SIGHUP, SIG_DFL) == handle);
    CHECK(dispatch_allow_send_signals(SIGUSR1) == 0 && dispatch_allow_send_signals(SIGKILL) == -1 && errno == EINVAL);

    watch(DISPATCH_SOURCE_TYPE_SIGNAL, SIGTERM, 0, NULL);
    raise(SIGTERM); //# signal: SIGTERM
}
