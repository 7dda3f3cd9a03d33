// What the unwinder has learnt about an address does not outlive the code there.
//# build: $CC -O2 -fomit-frame-pointer -bundle -DSIZE=200 plugin.c -o small.bundle
//# build: $CC -O2 -fomit-frame-pointer -bundle -DSIZE=900 plugin.c -o large.bundle
//# build: $CC main.m -o main
#include <dlfcn.h>

#include "errors.h"

static void throw_nil(void) {
    throw_object(nil);
}

int main(void) {
    int caught = 0;
    for (int round = 0; round < 200; round++) {
        void *plugin = dlopen(round % 2 ? "./small.bundle" : "./large.bundle", RTLD_NOW);
        void (*call)(void (*)(void)) = dlsym(plugin, "call");
        @try {
            call(throw_nil);
        } @catch (id nothing) {
            caught++;
        }
        dlclose(plugin);
    }
    printf("%d\n", caught); //> 200
}
