// Each thread has its own variables, aligned as declared, with destructors that run when it ends.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -o liblocal.dylib
//# build: $CC $SOURCE liblocal.dylib -o main
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

#ifdef LIBRARY
__thread int shared = 10;
#else
extern __thread int shared;
void _tlv_atexit(void (*)(void *), void *);

static __thread char small = 1;
static __thread _Alignas(1024) char aligned[3];
static __thread const char *slid = "text";
static pthread_key_t key;

static void finish(void *name) { printf("%s ends with %d\n", (char *)name, shared); }

// The compiler keeps these in registers across the first access, which calls into the loader.
__attribute__((noinline)) static double first_access(long a, long b, long c, long d, long e, double f) {
    return small++ + a * b + c * d + e * f;
}

static void *work(void *name) {
    assert(first_access(2, 3, 4, 5, 6, 0.5) == 30);
    char *volatile address = aligned;
    assert((uintptr_t)address % 1024 == 0 && address[2]++ == 0 && *slid++ == 't');
    assert(dlsym(RTLD_DEFAULT, "shared") == &shared);
    shared++;
    _tlv_atexit(finish, name);
    pthread_setspecific(key, "its key");
    return NULL;
}

int main(void) {
    pthread_key_create(&key, finish);
    work("main");
    shared = 99;
    pthread_t thread;
    pthread_create(&thread, NULL, work, "the thread");
    pthread_join(thread, NULL);
    //> the thread ends with 11
    //> its key ends with 11
    //> main ends with 99
}
#endif
