// The child of a fork can release the locks that its thread held, and has none of the waiters.
//# variants: macho
#include "libsystem/check.h"
#include "asleep.h"
#include <os/lock.h>

static pthread_mutex_t mutexes[] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_RECURSIVE_MUTEX_INITIALIZER, PTHREAD_ERRORCHECK_MUTEX_INITIALIZER};
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;

static void *lock(void *mutex) { return (void *)(long)(pthread_mutex_lock(mutex) || pthread_mutex_unlock(mutex)); }

static void *wait_for_ever(void *unused) {
    pthread_mutex_lock(&guard);
    for (;;) pthread_cond_wait(&never, &guard);
}

int main(void) {
    for (int i = 0; i < 3; i++) pthread_mutex_lock(&mutexes[i]), start_asleep(lock, &mutexes[i]);
    os_unfair_lock_lock(&unfair);
    start_asleep(wait_for_ever, NULL);
    CHECK(IN_CHILD({
        for (int i = 0; i < 3; i++) CHECK(!pthread_mutex_unlock(&mutexes[i]) && !joined(start_asleep(lock, &mutexes[i])));
        os_unfair_lock_unlock(&unfair);
        CHECK(os_unfair_lock_trylock(&unfair) && pthread_cond_destroy(&never) == 0);
        puts("released"); //> released
    }) == 0);
}
