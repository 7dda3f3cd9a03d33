// Named semaphores, Mach semaphores and ulock.
//# variants: macho
#include "runtime/check.h"
#include <errno.h>
#include <fcntl.h>
#include <mach/mach.h>
#include <semaphore.h>
#include <unistd.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

int __ulock_wait(uint32_t operation, void *address, uint64_t value, uint32_t microseconds);
int __ulock_wake(uint32_t operation, void *address, uint64_t value);
enum { COMPARE_32 = 1, COMPARE_64 = 5, NO_ERRNO = 0x1000000 };

static semaphore_t mach;
static _Atomic uint64_t wide;

static void *wait_on_mach(void *unused) { return (void *)(long)semaphore_wait(mach); }

static void *wait_on_wide(void *unused) {
    while (wide == 0)
        __ulock_wait(COMPARE_64, &wide, 0, 0);
    return NULL;
}

int main(void) {
    char name[32];
    snprintf(name, sizeof name, "/objrun/test.%d", getpid());
    sem_t *named = sem_open(name, O_CREAT | O_EXCL, 0600, 1), unnamed;
    CHECK(sem_open(name, O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED && errno == EEXIST);
    CHECK(sem_unlink(name) == 0 && sem_open(name, 0) == SEM_FAILED && errno == ENOENT);
    CHECK(sem_wait(named) == 0 && sem_trywait(named) == -1 && errno == EAGAIN);
    CHECK(sem_post(named) == 0 && sem_trywait(named) == 0 && sem_close(named) == 0);
    CHECK(sem_init(&unnamed, 0, 0) == -1 && errno == ENOSYS);

    mach_timespec_t brief = {0, 1000000};
    CHECK(semaphore_create(mach_task_self(), &mach, SYNC_POLICY_FIFO, 1) == KERN_SUCCESS);
    CHECK(semaphore_timedwait(mach, brief) == KERN_SUCCESS);
    CHECK(semaphore_timedwait(mach, brief) == KERN_OPERATION_TIMED_OUT);
    pthread_t waiter = start_thread(wait_on_mach, NULL);
    CHECK(semaphore_signal(mach) == KERN_SUCCESS && finish_thread(waiter) == KERN_SUCCESS);
    CHECK(semaphore_destroy(mach_task_self(), mach) == KERN_SUCCESS);
    CHECK(semaphore_signal(mach) == KERN_INVALID_NAME);

    uint32_t narrow = 1;
    CHECK(__ulock_wait(COMPARE_32, &narrow, 0, 0) == 0);
    CHECK(__ulock_wait(COMPARE_32 | NO_ERRNO, &narrow, 1, 1000) == -ETIMEDOUT);
    CHECK(__ulock_wake(COMPARE_32, &narrow, 0) == -1 && errno == ENOENT);
    waiter = start_thread(wait_on_wide, NULL);
    usleep(1000);
    wide = 1ull << 32;
    __ulock_wake(COMPARE_64, &wide, 0);
    finish_thread(waiter);
    puts("done"); //> done
}
