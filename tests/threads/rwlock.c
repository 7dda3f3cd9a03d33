// Readers and writers take turns, a reader may lock again, and a fork leaves the waiters behind.
//# variants: macho
#include "libsystem/check.h"
#include "asleep.h"
#include <stdatomic.h>
#include <sys/mman.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static char order[8];
static atomic_int turns, readers, writers;

static void *pass(void *letter) {
    CHECK((*(char *)letter == 'w' ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&lock) == 0);
    order[turns++] = *(char *)letter;
    pthread_rwlock_unlock(&lock);
    return NULL;
}

static void *try_read(void *unused) { return (void *)(long)pthread_rwlock_tryrdlock(&lock); }

static void *mix(void *seed) {
    unsigned state = (long)seed;
    for (int round = 0; round < 5000; round++) {
        int choice = rand_r(&state) % 8, depth = choice < 2 ? 1 : choice == 2 ? 20 : 2;
        atomic_int *mine = choice < 2 ? &writers : &readers;
        for (int i = 0; i < depth; i++) CHECK((choice < 2 ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&lock) == 0);
        ++*mine;
        if (round % 256 == 0) sched_yield();
        CHECK(choice < 2 ? writers == 1 && readers == 0 : writers == 0);
        --*mine;
        while (depth--) pthread_rwlock_unlock(&lock);
    }
    return NULL;
}

int main(void) {
    pthread_rwlock_rdlock(&lock);
    pthread_t writer = start_asleep(pass, "w"), reader = start_asleep(pass, "r");
    CHECK(joined(start_asleep(try_read, NULL)) == EBUSY);
    CHECK(pthread_rwlock_rdlock(&lock) == 0 && pthread_rwlock_destroy(&lock) == EBUSY);
    pthread_rwlock_unlock(&lock), pthread_rwlock_unlock(&lock);
    joined(writer), joined(reader);

    pthread_rwlock_wrlock(&lock);
    CHECK(pthread_rwlock_wrlock(&lock) == EDEADLK && pthread_rwlock_tryrdlock(&lock) == EBUSY);
    reader = start_asleep(pass, "r"), writer = start_asleep(pass, "w");
    CHECK(IN_CHILD(exit(pthread_rwlock_unlock(&lock) || pthread_rwlock_tryrdlock(&lock) || pthread_rwlock_unlock(&lock) ||
                        pthread_rwlock_trywrlock(&lock))) == 0);
    pthread_rwlock_unlock(&lock);
    joined(writer), joined(reader);
    puts(order); //> wrrw

    pthread_t threads[4];
    for (long i = 0; i < 4; i++) pthread_create(&threads[i], NULL, mix, (void *)i);
    for (int i = 0; i < 4; i++) joined(threads[i]);
    CHECK(pthread_rwlock_destroy(&lock) == 0 && pthread_rwlock_rdlock(&lock) == EINVAL);

    struct { pthread_rwlock_t lock; int value; } *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    pthread_rwlockattr_t attributes;
    pthread_rwlockattr_init(&attributes);
    pthread_rwlockattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_rwlock_init(&page->lock, &attributes);
    pthread_rwlock_wrlock(&page->lock);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) _exit(pthread_rwlock_rdlock(&page->lock) || page->value != 1);
    usleep(20000);
    page->value = 1;
    pthread_rwlock_unlock(&page->lock);
    CHECK(status_of(child) == 0);
}
