// Signals, jumps and contexts.
//# variants: macho
//# flags: -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Wno-deprecated-declarations
//# no-valgrind: it faults on purpose
#include "check.h"
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>

static volatile int seen, was_on_stack;
static siginfo_t told;
static sigjmp_buf recovery;
static char stack[SIGSTKSZ];
static ucontext_t outer, inner;

static void note(int signal) { seen = signal; }

static void leave(int signal, siginfo_t *information, void *context) {
    told = *information;
    was_on_stack = (size_t)((char *)&signal - stack) < sizeof stack;
    siglongjmp(recovery, signal);
}

static void step_over(int signal, siginfo_t *information, void *context) {
    mcontext_t machine = ((ucontext_t *)context)->uc_mcontext;
    machine->__ss.__rip += 2;
    machine->__ss.__rax = machine->__ss.__rdx + 1;
}

static int is_blocked(int signal) {
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    return sigismember(&mask, signal);
}

static void coroutine(int a, int b, int c, int d, int e, int f, int g) {
    printf("%.1f\n", a + b + c + d + e + f + g / 2.0);
    swapcontext(&inner, &outer);
    seen = 99;
}

int main(void) {
    struct sigaction action;
    for (int number = 1; number < NSIG; number++) {
        if (number == SIGKILL || number == SIGSTOP) continue;
        void (*before)(int) = signal(number, note);
        CHECK((before == SIG_DFL || before == SIG_IGN) && raise(number) == 0 && seen == number);
        CHECK(signal(number, SIG_DFL) == note);
    }
    CHECK(raise(SIGINFO) == 0 && raise(SIGIO) == 0);
    FAILS(signal(SIGSTOP, note), EINVAL);

    sigset_t set = sigmask(SIGUSR1), pending;
    sigprocmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), SIGUSR1);
    int taken;
    CHECK(sigpending(&pending) == 0 && pending == set && sigwait(&set, &taken) == 0 && taken == SIGUSR1);

    jmp_buf plain;
    if (!setjmp(plain)) sigprocmask(SIG_UNBLOCK, &set, NULL), longjmp(plain, 0);
    CHECK(is_blocked(SIGUSR1));
    if (!_setjmp(plain)) sigprocmask(SIG_UNBLOCK, &set, NULL), _longjmp(plain, 1);
    CHECK(!is_blocked(SIGUSR1));

    // Without SA_RESTART a wait is interrupted, and SA_RESETHAND leaves the default behind.
    int ends[2];
    pipe(ends);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESETHAND}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200000}, NULL);
    FAILS(read(ends[0], &taken, 1), EINTR);
    CHECK(sigaction(SIGALRM, NULL, &action) == 0 && action.sa_handler == SIG_DFL);

    stack_t old;
    CHECK(sigaltstack(&(stack_t){stack, sizeof stack}, &old) == 0 && old.ss_flags == SS_DISABLE);
    action = (struct sigaction){.sa_sigaction = leave, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL), sigaction(SIGFPE, &action, NULL), sigaction(SIGCHLD, &action, NULL);
    if (!sigsetjmp(recovery, 1)) *(volatile int *)24 = 1;
    CHECK(told.si_signo == SIGSEGV && told.si_code == SEGV_MAPERR && told.si_addr == (void *)24 && was_on_stack && !is_blocked(SIGSEGV));
    if (!sigsetjmp(recovery, 1)) __asm__ volatile("div %0" : : "c"(0) : "eax", "edx");
    CHECK(told.si_signo == SIGFPE && told.si_code == FPE_INTDIV);
    if (!sigsetjmp(recovery, 1)) fork() ? pause() : raise(SIGUSR2);
    CHECK(told.si_signo == SIGCHLD && told.si_code == CLD_KILLED && told.si_status == SIGUSR2);

    long result;
    sigaction(SIGILL, &(struct sigaction){.sa_sigaction = step_over, .sa_flags = SA_SIGINFO}, NULL);
    __asm__ volatile("ud2" : "=a"(result) : "d"(41L));
    CHECK(result == 42);

    getcontext(&inner);
    inner.uc_stack = (stack_t){malloc(1 << 17), 1 << 17};
    inner.uc_link = &outer;
    makecontext(&inner, (void (*)(void))coroutine, 7, 1, 2, 3, 4, 5, 6, 7);
    swapcontext(&outer, &inner); //> 24.5
    swapcontext(&outer, &inner);
    CHECK(seen == 99);

    signal(SIGHUP, SIG_IGN);
    CHECK(sigset(SIGHUP, SIG_HOLD) != SIG_ERR && is_blocked(SIGHUP));
    CHECK(sigset(SIGHUP, SIG_DFL) == SIG_HOLD && !is_blocked(SIGHUP) && sigset(SIGHUP, SIG_IGN) == SIG_DFL);
}
