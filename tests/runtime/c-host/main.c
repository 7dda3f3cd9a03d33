// A C program that knows nothing of Objective-C loads a native library that uses it, and calls it
// from threads older and newer than the runtime.
//# variants: native-O2
//# build: $CC -dynamiclib plugin.m -o plugin.so
//# build: gcc main.c -pthread -o main
//> worked
//> worked
//> worked
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static void *(*work)(void *);
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void *work_once_loaded(void *unused) {
    pthread_mutex_lock(&loading);
    return work(NULL);
}

int main(void) {
    pthread_t thread;
    void *result;
    pthread_mutex_lock(&loading);
    pthread_create(&thread, NULL, work_once_loaded, NULL);

    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    if (!plugin)
        return fputs(dlerror(), stderr);
    work = (void *(*)(void *))dlsym(plugin, "work");
    puts(work(NULL));

    pthread_mutex_unlock(&loading);
    pthread_join(thread, &result);
    puts(result);

    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, &result);
    puts(result);
    return dlclose(plugin);
}
