// Threads open, use and close one library at once, while the process forks. Nothing is left mapped.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -o libbusy.dylib
//# build: $CC $SOURCE -o main
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef LIBRARY
static int constructed;
__attribute__((constructor)) static void construct(void) { constructed += atoi("1"); }
int constructions(void) { return constructed; }
#else
static void *churn(void *unused) {
    for (int i = 0; i < 100; i++) {
        void *library = dlopen("libbusy.dylib", RTLD_LAZY);
        int (*constructions)(void) = dlsym(library, "constructions");
        Dl_info info;
        assert(constructions() == 1 && dladdr(constructions, &info) && strcmp(info.dli_sname, "constructions") == 0);
        assert(dlclose(library) == 0 && !dlerror());
    }
    return NULL;
}

int main(void) {
    unsigned images = _dyld_image_count();
    pthread_t threads[6];
    for (int i = 0; i < 6; i++)
        pthread_create(&threads[i], NULL, churn, NULL);
    for (int i = 0, status; i < 10; i++) {
        if (fork() == 0)
            _exit(!dlopen("/usr/lib/libobjc.dylib", RTLD_LAZY));
        assert(wait(&status) > 0 && status == 0);
    }
    for (int i = 0; i < 6; i++)
        pthread_join(threads[i], NULL);
    assert(_dyld_image_count() == images);

    char line[4096];
    for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);)
        assert(!strstr(line, "libbusy"));
    puts("done"); //> done
}
#endif
