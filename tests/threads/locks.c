// Mutexes, conditions, rwlocks and once, from Darwin's static initializers and from attributes.
//# variants: macho
#include "runtime/check.h"
#include <errno.h>
#include <libkern/OSAtomic.h>
#include <os/lock.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

enum { THREADS = 4, ROUNDS = 20000 };

static pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
static pthread_mutex_t checking = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t turned = PTHREAD_COND_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;
static OSSpinLock spin = OS_SPINLOCK_INIT;
static volatile long counts[5], initialized, turn;

static void initialize(void) {
    usleep(1000);
    initialized++;
}

// Yields now and then inside the lock, so that the others find it taken.
static void bump(int which, int round) {
    long seen = counts[which];
    if (round % 1000 == 0)
        sched_yield();
    counts[which] = seen + 1;
}

static void *contend(void *number) {
    pthread_once(&once, initialize);
    CHECK(initialized == 1);
    errno = 1234;
    for (int i = 0; i < ROUNDS; i++) {
        pthread_mutex_lock(&plain), bump(0, i), pthread_mutex_unlock(&plain);
        pthread_mutex_lock(&recursive), bump(1, i), pthread_mutex_unlock(&recursive);
        pthread_rwlock_wrlock(&shared), bump(2, i), pthread_rwlock_unlock(&shared);
        os_unfair_lock_lock(&unfair), bump(3, i), os_unfair_lock_unlock(&unfair);
        OSSpinLockLock(&spin), bump(4, i), OSSpinLockUnlock(&spin);
    }
    for (int i = 0; i < 200; i++) {
        pthread_mutex_lock(&plain);
        while (turn % THREADS != (long)number)
            pthread_cond_wait(&turned, &plain);
        turn++;
        pthread_cond_broadcast(&turned);
        pthread_mutex_unlock(&plain);
    }
    CHECK(errno == 1234);
    return NULL;
}

static void *intrude(void *unused) {
    CHECK(pthread_mutex_trylock(&recursive) == EBUSY);
    CHECK(pthread_mutex_unlock(&recursive) == EPERM);
    CHECK(pthread_mutex_unlock(&checking) == EPERM);
    CHECK(!os_unfair_lock_trylock(&unfair));
    return NULL;
}

static void kinds(void) {
    CHECK(pthread_mutex_lock(&recursive) == 0 && pthread_mutex_trylock(&recursive) == 0);
    CHECK(pthread_mutex_lock(&checking) == 0 && pthread_mutex_lock(&checking) == EDEADLK);
    os_unfair_lock_lock(&unfair);
    on_another_thread(intrude, NULL);
    os_unfair_lock_unlock(&unfair);
    CHECK(pthread_mutex_destroy(&checking) == EBUSY);
    CHECK(pthread_mutex_unlock(&recursive) == 0 && pthread_mutex_unlock(&recursive) == 0);
    CHECK(pthread_mutex_unlock(&recursive) == EPERM);
    CHECK(pthread_mutex_unlock(&checking) == 0 && pthread_mutex_destroy(&checking) == 0);
    CHECK(pthread_mutex_lock(&checking) == EINVAL);

    CHECK(pthread_rwlock_rdlock(&shared) == 0 && pthread_rwlock_tryrdlock(&shared) == 0);
    CHECK(pthread_rwlock_trywrlock(&shared) == EBUSY);
    pthread_rwlock_unlock(&shared), pthread_rwlock_unlock(&shared);
    CHECK(pthread_rwlock_wrlock(&shared) == 0 && pthread_rwlock_rdlock(&shared) == EDEADLK);
    pthread_rwlock_unlock(&shared);
}

static void timeouts(void) {
    struct timespec past = {1, 0}, brief = {0, 2000000}, malformed = {0, 1000000000};
    pthread_mutex_lock(&plain);
    CHECK(pthread_cond_timedwait(&turned, &plain, &past) == ETIMEDOUT);
    CHECK(pthread_cond_timedwait_relative_np(&turned, &plain, &brief) == ETIMEDOUT);
    CHECK(pthread_cond_timedwait(&turned, &plain, &malformed) == EINVAL);
    CHECK(pthread_mutex_trylock(&plain) == EBUSY);
    pthread_mutex_unlock(&plain);
}

static void between_processes(void) {
    struct { pthread_mutex_t mutex; pthread_cond_t changed; int stage; } *page =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    pthread_mutexattr_t for_mutex;
    pthread_condattr_t for_condition;
    int kind;
    pthread_mutexattr_init(&for_mutex), pthread_condattr_init(&for_condition);
    CHECK(pthread_mutexattr_settype(&for_mutex, 9) == EINVAL);
    pthread_mutexattr_settype(&for_mutex, PTHREAD_MUTEX_ERRORCHECK);
    CHECK(pthread_mutexattr_gettype(&for_mutex, &kind) == 0 && kind == PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutexattr_setpshared(&for_mutex, PTHREAD_PROCESS_SHARED);
    pthread_condattr_setpshared(&for_condition, PTHREAD_PROCESS_SHARED);
    pthread_mutex_init(&page->mutex, &for_mutex), pthread_cond_init(&page->changed, &for_condition);

    pthread_mutex_lock(&page->mutex);
    if (fork() == 0) {
        CHECK(pthread_mutex_lock(&page->mutex) == 0);
        page->stage = 1;
        pthread_cond_signal(&page->changed);
        _exit(pthread_mutex_unlock(&page->mutex));
    }
    while (page->stage == 0)
        pthread_cond_wait(&page->changed, &page->mutex);
    int status;
    CHECK(wait(&status) > 0 && status == 0);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        os_unfair_lock_lock(&unfair);
        os_unfair_lock_lock(&unfair);
    }
    between_processes();
    timeouts();
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++)
        threads[i] = start_thread(contend, (void *)i);
    for (int i = 0; i < THREADS; i++)
        finish_thread(threads[i]);
    kinds();
    printf("%ld %ld %ld %ld %ld %ld\n", counts[0], counts[1], counts[2], counts[3], counts[4], turn);
}

//# run: $RUN ./main
//> 80000 80000 80000 80000 80000 800
//# run: $RUN ./main relock
//2> objrun: os_unfair_lock: this thread already holds the lock
//2> ...
//# signal: SIGABRT
