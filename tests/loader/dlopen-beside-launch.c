// While another thread calls dlopen, neither it nor the launch goes past a library whose constructor
// is still running. The sleeps only widen the races: no result depends on them.
//# variants: macho
//# no-explain: initializers call dlopen
//# build: $CC -dynamiclib $SOURCE -DSLOW -o libslow.dylib
//# build: $CC -dynamiclib $SOURCE -DSTARTER -o libstarter.dylib
//# build: $CC -dynamiclib $SOURCE -DCLIENT libstarter.dylib -o libclient.dylib
//# build: $CC $SOURCE libstarter.dylib libslow.dylib -o main
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern atomic_int slow_is_ready, starter_is_ready;
extern pthread_t threads[2];

#if defined SLOW
atomic_int slow_is_ready;
__attribute__((constructor)) static void construct(void) {
    *(atomic_int *)dlsym(RTLD_DEFAULT, "slow_has_begun") = 1;
    usleep(200000);
    slow_is_ready = 1;
}
#elif defined STARTER
atomic_int slow_has_begun, starter_is_ready;
pthread_t threads[2];
static void *open_library(void *path) { return dlopen(path, 0); }

// The child has no launch to wait for.
static void *fork_and_open(void *unused) {
    int status;
    if (fork() == 0)
        _exit(!dlopen("libstarter.dylib", 0));
    assert(wait(&status) > 0 && status == 0);
    return NULL;
}

__attribute__((constructor)) static void construct(void) {
    pthread_create(&threads[0], NULL, fork_and_open, NULL);
    pthread_join(threads[0], NULL);
    pthread_create(&threads[0], NULL, open_library, "libclient.dylib");
    usleep(100000);
    // The waiting thread does not hold up this one. A probe initializes nothing.
    assert(dlopen("libslow.dylib", RTLD_NOLOAD) && !slow_has_begun);
    pthread_create(&threads[1], NULL, open_library, "libslow.dylib");
    while (!slow_has_begun)
        usleep(1000);
    starter_is_ready = 1;
}
#elif defined CLIENT
__attribute__((constructor)) static void construct(void) { printf("starter %d\n", starter_is_ready); }
#else
static int slow_was_ready;
__attribute__((constructor)) static void construct(void) { slow_was_ready = slow_is_ready; }

int main(void) {
    pthread_join(threads[0], NULL), pthread_join(threads[1], NULL); //> starter 1
    printf("slow %d\n", slow_was_ready);                            //> slow 1
}
#endif
