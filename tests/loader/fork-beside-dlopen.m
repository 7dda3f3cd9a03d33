// The child of a fork never has a bundle half loaded or half unloaded. The program's own fork
// handlers run before the loader's lock is taken, so they may wait for a thread that calls dlopen.
//# variants: chained
//# build: $CC -bundle $SOURCE -DBUNDLE -o plugin.bundle
//# build: $CC $SOURCE -o main
#include <assert.h>
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef BUNDLE
static int progress;
@interface Plugin : NSObject
@end
@implementation Plugin
+ (void)load { usleep(200), progress++; }
+ (int)progress { return progress; }
@end
__attribute__((constructor)) static void begin(void) { usleep(200), progress++; }
__attribute__((destructor)) static void end(void) { progress = 0, usleep(200); }
int is_whole(void) { return [Plugin progress] == 2; }
#else
static atomic_int is_done;
static char order[20];

static void *use(void *unused) {
    void *bundle = dlopen("./plugin.bundle", 0);
    assert(((int (*)(void))dlsym(bundle, "is_whole"))() && dlclose(bundle) == 0);
    return NULL;
}

static void *repeat(void *unused) {
    while (!is_done)
        use(NULL), usleep(100);
    return NULL;
}

static void prepare(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, use, NULL), pthread_join(thread, NULL);
    strcat(order, "a");
}
static void parent(void) { strcat(order, "A"); }
static void later_prepare(void) { strcat(order, "b"); }
static void later_parent(void) { strcat(order, "B"); }
static void child(void) { use(NULL); }

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, repeat, NULL);
    for (int round = 0, status; round < 40; round++) {
        if (round == 38)
            pthread_atfork(prepare, parent, child), pthread_atfork(later_prepare, later_parent, NULL);
        if (fork() == 0)
            use(NULL), _exit(0);
        assert(wait(&status) > 0 && status == 0);
    }
    is_done = 1, pthread_join(thread, NULL);
    puts(order); //> baABbaAB
}
#endif
